"""Each table of the campaign file, declared once."""
