"""What each part of the screen shows, as lines of spans for a given size."""
