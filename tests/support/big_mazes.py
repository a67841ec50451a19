"""Mazes of any size, the same for the same seed."""

import json
from random import Random

from tests.support.table import CAMPAIGN

_PLACES = ["Hall", "Crypt", "Well", "Stair", "Vault", "Chapel", "Kennel", "Larder", "Forge", "Grotto", "Library"]


def maze_text(count, seed=0):
    """Each room is joined to a recent one. Some close a loop, and some exits are locked, secret or one way."""
    chance = Random(seed)
    names = [f"{_PLACES[at % len(_PLACES)]} {at + 1}" for at in range(count)]
    text = CAMPAIGN
    for at, name in enumerate(names):
        ahead = names[at + 1 : at + 6]
        exits = [f'"{names[chance.randrange(max(0, at - 3), at)]}"'] if at else []
        if ahead and chance.random() < 0.22:
            kind = chance.choice(["secret = true", "one_way = true", 'needs = "Lock"', "secret = false"])
            exits.append(f'{{ to = "{chance.choice(ahead)}", {kind} }}')
        text += f'\n[[encounters]]\nname = "{name}"\nquest = "Deep"\nread_aloud = "Dust lies thick in {name}."\n'
        text += f"boss = {json.dumps(at == count - 1)}\nexits = [{', '.join(exits)}]\n"
        text += '[[encounters.challenges]]\nname = "Lock"\n' * any("needs" in one for one in exits)
    return text
