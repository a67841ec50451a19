"""The fields that forms are made of: each holds a value, takes keys and clicks, and draws itself."""
