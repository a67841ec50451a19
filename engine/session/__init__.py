"""What a front end may call."""
