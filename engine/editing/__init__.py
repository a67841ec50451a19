"""Changing what is prepared: sheets, kinds, rooms and house rules, by command, by form and by import."""
