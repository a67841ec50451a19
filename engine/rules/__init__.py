"""The rules of play, a topic to a file. Each takes a Step and moves it on, and `apply` is the way in."""
