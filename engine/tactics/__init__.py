"""What can be done, what it is worth, and what is on offer."""
