"""Campaigns as TOML text and back. Nothing here touches the disk."""
