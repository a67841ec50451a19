"""Data that ships with mazectl. Play never writes here."""

from pathlib import Path

SAMPLE = Path(__file__).with_name("obsidian-door.toml")
BESTIARY = Path(__file__).with_name("bestiary.toml")
SPELLBOOK = Path(__file__).with_name("spellbook.toml")
SHOP = Path(__file__).with_name("shop.toml")
