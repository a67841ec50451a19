"""The players' view for a browser: a server that only reads, and its page."""
