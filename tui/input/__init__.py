"""What keys, clicks and commands do on screen."""
