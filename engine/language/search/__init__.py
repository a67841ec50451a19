"""For a line that does not run, the lines that its words could be about."""
