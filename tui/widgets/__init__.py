"""What forms are made of: fields, lists and buttons, which know nothing of the game."""
