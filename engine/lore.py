"""The classes, weapons, traits and spells that the game names, and its guide to monsters' RONAs."""

from msgspec.structs import replace

from engine.model import FALLEN, MAZED, Asset
from engine.names import exactly
from engine.text import fold

CLASSES = ("fighter", "holy man", "frenetic")
WEAPON_KINDS = ("sword", "mace", "axe", "spear", "dagger", "bow", "staff")
USUAL_ESCAPE_RONA = 6

STRENGTH, QUICKNESS, ATHLETIC = "Strength", "Quickness", "Athletic skill"
SPELLCRAFT, WEAPON_SKILL = "Spellcraft", "Weapon skill"
TRAITS = {
    STRENGTH: "a trait die on melee and unarmed damage (house rule: one more die, lowest dropped)",
    QUICKNESS: "+1 P.R. while wearing no armor",
    ATHLETIC: "+10 maximum HP when gained",
    SPELLCRAFT: "one chosen spell costs half and has a trait die",
    WEAPON_SKILL: "a trait die with one chosen weapon kind, if the target wields it too",
    "Throwing": "thrown daggers",
    "Stealth": "sneaking and stealing",
    "Cleverness": "wit and trickery",
    "Serenity": "resisting emotional attacks",
    "Courage": "resisting fear",
}

SPELLS = (
    Asset("Instant Heal", heals=True),
    Asset("Read Strange Languages", cost=20),
    Asset("Lock Portal"),
    Asset("Thought Labyrinth", mazes=3),
    Asset("Cage of Illusion", mazes=9),
)

_SPELLINGS = {fold(word): word for word in (*CLASSES, *WEAPON_KINDS, *TRAITS, *(spell.name for spell in SPELLS))}
_RONAS_BY_TIER = ((3, 3), (3, 6), (6, 6), (6, 9), (9, 9))


def usual_spelling(name: str) -> str:
    """The game's own words have one spelling, so SWORD is sword. All others stay as typed."""
    return _SPELLINGS.get(fold(name), name)


def condition_spelling(name: str) -> str:
    return next((known for known in (MAZED, FALLEN) if fold(known) == fold(name)), name)


def completed(spell: Asset) -> Asset:
    """A spell that the game names, with what its owner left unsaid filled in."""
    known = exactly(spell.name, SPELLS)
    if known is None:
        return spell
    cost = known.cost if spell.cost is None else spell.cost
    mazes = known.mazes if spell.mazes is None else spell.mazes
    return replace(spell, cost=cost, mazes=mazes, heals=spell.heals or known.heals)


def guideline(level: int) -> tuple[int, int]:
    """The usual RONA of a monster's tricks, and that of its one best trick."""
    return _RONAS_BY_TIER[(level - 1) // 2]


def traits_due(level: int) -> int:
    return (level + 1) // 2
