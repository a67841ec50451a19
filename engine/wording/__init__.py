"""State and events put into words. They carry roles, such as "dim", and no colours."""
