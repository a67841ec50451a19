"""The `mazectl` program and its calls."""

from tui.cli.program import main

__all__ = ["main"]
