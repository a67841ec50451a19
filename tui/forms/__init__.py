"""The forms for a hero, a monster, an encounter, a room and a challenge."""
