"""The parts of the table, each with its own drawing, clicks and scrolling."""
