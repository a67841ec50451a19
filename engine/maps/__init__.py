"""Laying a maze out, and drawing it."""
