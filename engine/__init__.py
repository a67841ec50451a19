"""The game and its files. Nothing here draws, and nothing here is a public API."""

__version__ = "1.0.0"
