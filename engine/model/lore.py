"""The classes, weapons, traits and spells that the game names, and its guide to monsters' RONAs."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.common.names import exactly
from engine.common.text import fold, one_slip_apart, singulars
from engine.model.state import FALLEN, MAZED, Gear, Shelf

CLASSES = ("fighter", "holy man", "frenetic")
WEAPON_KINDS = ("sword", "mace", "axe", "spear", "dagger", "bow", "staff")
OTHER_WORDS = {
    "sword": "longsword shortsword broadsword greatsword sabre saber scimitar rapier cutlass claymore falchion katana",
    "mace": "morningstar",
    "axe": "ax battleaxe greataxe handaxe poleaxe pickaxe hatchet",
    "spear": "longspear shortspear javelin lance pike",
    "dagger": "knife dirk stiletto",
    "bow": "longbow shortbow crossbow arrow",
    "staff": "quarterstaff",
}
KIND_BY_WORD = {word: kind for kind, words in OTHER_WORDS.items() for word in (kind, *words.split())}
USUAL_ESCAPE_RONA = 6

STRENGTH, QUICKNESS, ATHLETIC = "Strength", "Quickness", "Athletic skill"
SPELLCRAFT, WEAPON_SKILL = "Spellcraft", "Weapon skill"
TRAITS = {
    STRENGTH: "a trait die on melee and unarmed damage (house rule: one more die, lowest dropped)",
    QUICKNESS: "+1 P.R. while wearing no armor",
    ATHLETIC: "+10 maximum HP when gained",
    SPELLCRAFT: "one chosen spell costs half and has a trait die",
    WEAPON_SKILL: "a trait die with one chosen weapon kind, or unarmed, if the target fights that way too",
    "Throwing": "thrown daggers",
    "Stealth": "sneaking and stealing",
    "Cleverness": "wit and trickery",
    "Serenity": "resisting emotional attacks",
    "Courage": "resisting fear",
}

SPELLS = (
    Gear("Instant Heal", heals=True),
    Gear("Read Strange Languages", cost=20, harmless=True),
    Gear("Lock Portal", harmless=True),
    Gear("Thought Labyrinth", mazes=3),
    Gear("Cage of Illusion", mazes=9),
)

# Words with no rule behind them. They only help the prompt to tell one sort of name from another.
COMMON_ITEMS = (
    "amulet", "antidote", "arrow", "bag", "bandage", "book", "boot", "bottle", "candle", "chalk", "cloak", "coin",
    "copper", "crowbar", "crown", "flask", "flute", "food", "gem", "gold", "herb", "key", "lantern", "letter",
    "lockpick", "lute", "map", "mirror", "oil", "potion", "ration", "ring", "rope", "scroll", "silver", "tent", "torch",
    "wand",
)  # fmt: skip
COMMON_WEAPONS = ("club", "flail", "halberd", "hammer", "javelin", "knife", "lance", "rapier", "sling", "whip")
COMMON_ELEMENTS = ("acid", "cold", "fall", "falling", "fire", "frost", "holy", "ice", "lightning", "magic", "poison")
GAME_NOUNS = frozenset((
    "campaign", "challenge", "character", "combat", "condition", "day", "encounter", "enemy", "fight", "file", "game",
    "hero", "item", "kind", "monster", "note", "npc", "pc", "player", "quest", "room", "round", "rule", "spell",
    "trait", "trap", "turn", "weapon",
))  # fmt: skip
NUMBERED_NOUNS = (
    "act", "agent", "area", "catch", "cell", "chapter", "door", "experiment", "floor", "formula", "gate", "guard",
    "hall", "key", "mark", "mk", "model", "no", "number", "page", "part", "phase", "prisoner", "rank", "room", "sector",
    "stage", "subject", "tier", "tower", "type", "unit", "vault", "volume", "ward", "wave",
)  # fmt: skip
COMMON_CONDITIONS = (
    "asleep", "bleeding", "blessed", "blind", "blinded", "burning", "charmed", "confused", "cursed", "dazed", "deaf",
    "entangled", "fallen", "frightened", "frozen", "grappled", "haste", "hasted", "invisible", "mazed", "paralysed",
    "paralyzed", "poisoned", "prone", "restrained", "silenced", "slow", "slowed", "stunned", "unconscious", "webbed",
    "disarmed", "exhausted", "inspired", "petrified", "scared", "stuck", "weakened",
)  # fmt: skip
RESISTIBLE = frozenset((*WEAPON_KINDS, *COMMON_ELEMENTS, "arrow"))

_SPELLINGS = {fold(word): word for word in (*CLASSES, *WEAPON_KINDS, *TRAITS, *(spell.name for spell in SPELLS))}
_WORN = {"armor": "armor", "armour": "armor", "helm": "helm", "helmet": "helm", "shield": "shield"}
_RONAS_BY_TIER = ((3, 3), (3, 6), (6, 6), (6, 9), (9, 9))


def usual_spelling(name: str) -> str:
    """The game's own words have one spelling, so SWORD is sword. All others stay as typed."""
    return _SPELLINGS.get(fold(name), name)


def is_the_games(name: str) -> bool:
    return fold(name) in _SPELLINGS


def condition_spelling(name: str) -> str:
    return next((known for known in (MAZED, FALLEN) if fold(known) == fold(name)), name)


def head_noun(name: str) -> frozenset[str]:
    """The forms of the word that says what a thing is: the last, or the last before "of"."""
    return singulars(fold(name).partition(" of ")[0].rpartition(" ")[2])


def worn_piece(name: str) -> str:
    """Which of armor, helm and shield it is, if any."""
    return next((_WORN[form] for form in head_noun(name) if form in _WORN), "")


def completed(spell: Gear) -> Gear:
    """A spell that the game names, with what its owner left unsaid filled in."""
    known = exactly(spell.name, SPELLS)
    if known is None:
        return spell
    cost = known.cost if spell.cost is None else spell.cost
    mazes = known.mazes if spell.mazes is None else spell.mazes
    harmless = spell.harmless or (known.harmless and not states_an_effect(spell))
    return replace(spell, cost=cost, mazes=mazes, heals=spell.heals or known.heals, harmless=harmless)


def states_an_effect(spell: Gear) -> bool:
    does = (spell.damage, spell.element, spell.heal, spell.heals, spell.condition, spell.harmless, spell.poisoned)
    return any(does) or spell.mazes is not None


def slips(typed: Iterable[str], known: Iterable[str]) -> list[str]:
    """Any words may be used, but one that is nearly one of the game's was probably meant to be it."""
    words = {fold(word): word for word in known}
    unknown = [one for one in typed if one and words.keys().isdisjoint(singulars(one))]
    near = [(one, word) for one in unknown for word in words if len(word) > 4 and one_slip_apart(fold(one), word)]
    return [f'"{one}" is kept as it is, with no effect of its own. Did you mean {words[word]}?' for one, word in near]


def slips_in(shelf: Shelf, gear: Gear) -> list[str]:
    own_name = slips([gear.name], TRAITS) if shelf == "traits" else []
    return own_name + (slips([gear.kind], WEAPON_KINDS) if shelf == "weapons" else [])


def guideline(level: int) -> tuple[int, int]:
    """The usual RONA of a monster's tricks, and that of its one best trick."""
    return _RONAS_BY_TIER[(level - 1) // 2]


def traits_due(level: int) -> int:
    return (level + 1) // 2
