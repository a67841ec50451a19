"""A forecast on screen and in print."""
