"""New names. Any words will do, except those that look like an argument which went astray.

Double quotes keep anything, and so does a name that the campaign has already.
"""

from collections.abc import Iterator

from engine.commands.grammar import Context, Slot
from engine.commands.slots.strays import Sort, Stray, stray_in
from engine.commands.words import Phrase
from engine.common.errors import Malformed
from engine.common.text import brief, fold
from engine.dice.rona import OUTCOMES
from engine.model.state import SHELVES, Campaign
from engine.schema import values

_GEAR_OPTIONS = ("kind", "damage", "element", "trait", "level", "cost", "mazes", "rona", "tags")
HERO = Sort("hero", ("level", "hp", "class", "trait"), precedes_a_name=True)
CLASS = Sort("class", HERO.options, ("hidden", "secret"), follows_a_name=True)
KIND = Sort("monster", ("level", "pr", "hp", "damage", "named", "resists", "weak_to"), ("hidden", "regenerates"))
ENCOUNTER = Sort("encounter", is_numbered=True)
ROOM = Sort(
    "room",
    ("xp", "read_aloud"),
    everyday_options=("with", "text", "treasure", "quest", "boss", "exits"),
    is_numbered=True,
)
QUEST = Sort("quest", ("rooms",), ("trivial", "easy", "fair", "hard", "deadly"), is_numbered=True)
CHALLENGE = Sort("challenge", ("rona", "trait", "vs"), ("trap",), everyday_options=("in", *OUTCOMES), is_rated=True)
CONDITION = Sort(
    "condition",
    ("turns", "rounds", "until", "trait", "pr"),
    ("secret", "hidden", "skips"),
    may_be_a_flag=True,
    is_rated=True,
)
KEYWORD = Sort("word", _GEAR_OPTIONS, ("poisoned", "heals"), may_be_poisoned=True)
FILE = Sort("file", is_numbered=True)
ON_SHELF = {
    "weapons": Sort("weapon", _GEAR_OPTIONS, ("poisoned",), is_gear=True, may_be_poisoned=True),
    "spells": Sort("spell", _GEAR_OPTIONS, ("poisoned", "heals", "harmless", "skips")),
    "traits": Sort("trait", _GEAR_OPTIONS),
    "items": Sort("item", _GEAR_OPTIONS, is_gear=True, has_measures=True),
}


class Astray(Malformed):
    """Part of a new name looks like an argument."""

    def __init__(self, name: Phrase, stray: Stray | str) -> None:
        what, slip = Stray(stray) if isinstance(stray, str) else stray
        cause = f'"{brief(name.raw)}" holds {what}. If all of it is the name, put it in double quotes.'
        super().__init__(cause, replacements=[name.raw.replace(*slip)] if slip else [])
        self.span = name.span


def new_name(phrase: Phrase, context: Context, sort: Sort) -> str:
    name = values.name(phrase.text)
    if not phrase.quoted and (stray := stray_in(phrase, sort)):
        refuse_unless_known(phrase, context, stray)
    return name


def refuse_unless_known(phrase: Phrase, context: Context, stray: Stray | str) -> None:
    if not phrase.quoted and fold(phrase.text) not in map(fold, _names_in(context.campaign)):
        raise Astray(phrase, stray)


def slot(sort: Sort) -> Slot:
    return Slot("NAME", lambda phrase, context, _: new_name(phrase, context, sort), is_new_name=True)


def _names_in(campaign: Campaign) -> Iterator[str]:
    for creature in campaign.creatures.values():
        yield from (creature.name, creature.kind, creature.hero_class, *creature.resists, *creature.weak_to)
        yield from (name for one in creature.conditions for name in (one.name, one.trait))
        for asset in (one for shelf in SHELVES for one in creature.shelf(shelf)):
            yield from (asset.name, asset.kind, asset.element, asset.trait, asset.chosen)
    for kind in campaign.bestiary:
        yield from (kind.name, *kind.resists, *kind.weak_to, *(one.name for one in kind.weapons + kind.spells))
    for encounter in campaign.encounters:
        yield from (encounter.name, *(name for squad in encounter.monsters for name in (squad.kind, squad.name)))
        yield from (
            encounter.quest,
            *(one.name for one in encounter.challenges),
            *(one.name for one in encounter.treasure),
        )
    yield from (one.name for one in campaign.purse)
