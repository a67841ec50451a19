"""The rules of play, a topic to a file. Each rule takes a Step and moves it on."""
