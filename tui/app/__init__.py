"""The full screen: Textual, and the reading of a terminal's keys."""
