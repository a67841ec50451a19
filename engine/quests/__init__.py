"""Drafting a whole quest from tables."""
