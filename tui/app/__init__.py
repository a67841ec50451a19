"""The thin Textual layer."""
