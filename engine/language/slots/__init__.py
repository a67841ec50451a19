"""The sorts of thing that can be typed, each with its reader and its completions."""
