"""For the search, until it asks the tactics."""

from engine.tactics.room_offers import offers

__all__ = ["offers"]
