"""Many fights played through the real rules, to see how one is likely to go."""
