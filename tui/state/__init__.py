"""What the screen holds. Nothing here waits or draws."""
