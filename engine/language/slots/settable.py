"""FIELD VALUE pairs: what can be set on a creature, a bestiary entry, an encounter and the rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.common.errors import BadValue
from engine.common.text import fold
from engine.dice.rona import OUTCOMES
from engine.editing.settings import ADJUSTABLE_RULES
from engine.language.grammar import Args, Context, Param, Slot
from engine.language.slots import gear, lists, naming, new_things, numbers, rooms, tables, things
from engine.language.words import Phrase
from engine.model.house_rules import TABLE_EFFECTS, TableRow, faces_of
from engine.model.lore import WEAPON_KINDS
from engine.model.state import SHELVES, USUAL
from engine.schema import entries, values
from engine.schema import lists as typed_lists

Fields = dict[str, Slot]
SYNONYMS = {"armour": "armor", "helmet": "helm", "tricks": "spells", "armour_bonus": "armor_bonus"}
SYNONYMS |= {"maxhp": "max_hp", "maxsp": "max_sp", "spell_points": "sp", "hit_points": "hp", "lvl": "level"}
SYNONYMS |= {
    "weak": "weak_to",
    "resist": "resists",
    "note": "notes",
    "dmg": "damage",
    "p.r.": "pr",
    "text": "read_aloud",
}


def _keywords(phrase: Phrase, context: Context, _: Args) -> tuple[str, ...]:
    names: list[str] = []
    for part in filter(None, phrase.parts()):
        words = [part] if part.quoted else map(Phrase, typed_lists.words(part.raw))
        names += (naming.new_name(one, context) for one in words if one.text)
    return values.keywords(names)


def _class(phrase: Phrase, context: Context, args: Args) -> str:
    return new_things.CLASS.read(phrase, context, args) if phrase.text else ""


def _renaming(slot: Slot) -> Slot:
    """Quotes inside it are part of the name."""

    def read(phrase: Phrase, context: Context, args: Args) -> str:
        slot.read(phrase, context, args)
        return values.name(phrase.raw)

    return replace(slot, read=read)


_FLAG = things.plain("yes|no", values.flag, ("yes", "no"))
_PR = numbers.adjustable(numbers.RONA)
KEYWORDS = things.or_word(
    Slot("LIST", _keywords, lambda *_: WEAPON_KINDS, sorts=("weapon", "element"), is_list=True), (), "none"
)
_DICE = things.or_word(
    numbers.adjustable(things.plain("AMOUNT", values.amount_or_blank, sorts=numbers.DICE.sorts)), "", "auto", USUAL
)

CREATURE: Fields = {
    "name": _renaming(new_things.NAME),
    "class": replace(new_things.CLASS, read=_class),
    "level": numbers.adjustable(numbers.LEVEL),
    "hp": numbers.adjustable(numbers.POINTS),
    "max_hp": numbers.adjustable(numbers.POSITIVE),
    "sp": numbers.adjustable(numbers.POINTS),
    "max_sp": numbers.adjustable(numbers.POINTS),
    "xp": numbers.adjustable(numbers.POINTS),
    "pr": things.or_word(_PR, None, "auto"),
    "armor": _FLAG,
    "helm": _FLAG,
    "shield": _FLAG,
    "damage": _DICE,
    "resists": KEYWORDS,
    "weak_to": KEYWORDS,
    **{shelf: lists.gear_for(shelf) for shelf in SHELVES},
    "notes": things.TEXT,
}
KIND: Fields = {
    "name": CREATURE["name"],
    "level": CREATURE["level"],
    "pr": _PR,
    "max_hp": things.or_word(numbers.adjustable(numbers.HIT_POINTS), "", "auto"),
    **{key: CREATURE[key] for key in ("damage", "resists", "weak_to", "weapons", "spells")},
    "conditions": lists.CONDITIONS,
    "notes": things.TEXT,
}
ENCOUNTER: Fields = {"name": _renaming(new_things.PLACE), "monsters": lists.SQUADS, "notes": things.TEXT}
ROOM: Fields = ENCOUNTER | {
    "quest": things.or_word(rooms.QUEST, "", "none"),
    "read_aloud": things.TEXT,
    "exits": rooms.EXITS,
    "treasure": gear.TREASURE,
    "boss": _FLAG,
    "xp": CREATURE["xp"],
}
CHALLENGE: Fields = {
    "name": _renaming(new_things.NAME),
    "room": rooms.ROOM,
    "rona": numbers.adjustable(numbers.RONA),
    "trait": things.or_word(new_things.TRAIT, "", "none"),
    "trap": _FLAG,
    **dict.fromkeys(OUTCOMES, rooms.RESULT),
    "notes": things.TEXT,
}
TABLE: Fields = {key: ROOM[key] for key in ("name", "quest", "notes")}
TABLE_OR_NONE = things.or_word(tables.TABLE, "", "none")
BY_BOOK = {"monster": KIND, "encounter": ROOM, "challenge": CHALLENGE, "table": TABLE}
CAMPAIGN: Fields = {
    "name": Slot("NAME", lambda phrase, *_: values.name(phrase.raw), reach="text"),
    "notes": things.TEXT,
}


def _row(table: str) -> Slot:
    def read(phrase: Phrase, *_: object) -> TableRow:
        if len(phrase) < 3:
            raise BadValue(phrase.raw, "RANGE EFFECT TEXT, such as 9-11 none a bruise")
        effect = values.one_of(*TABLE_EFFECTS[table])(phrase.words[1].text)
        return TableRow(faces_of(phrase.words[0].text), values.name(phrase[2:].raw), effect)

    return Slot("RANGE EFFECT TEXT", read)


def _hit_dice(phrase: Phrase, *_: object) -> tuple[tuple[str, str], ...]:
    """A list of CLASS DICE. Dice with no class are for every class not named."""
    given = {}
    for part in filter(None, phrase.parts()):
        hero_class = entries.hero_class(part[:-1].text) if len(part) > 1 else "other"
        given[fold(hero_class)] = entries.per_level(part[-1:].text)
    return tuple(given.items())


_RULE_CHOICES = {
    "at_zero_hp": ("dead", "down"),
    "initiative": ("roll", "seats"),
    "real_dice": ("yes", "no"),
    "illusions": ("direct", "aimed"),
}
_rules = {one.key: things.plain("VALUE", one.read, _RULE_CHOICES.get(one.key, ())) for one in entries.RULES.fields}
_rules |= {key: numbers.adjustable(_rules[key]) for key in ADJUSTABLE_RULES}
_rules |= {"hp_dice": Slot("CLASS DICE", _hit_dice), "maiming": _row("maiming"), "fumbles": _row("fumbles")}
RULES: Fields = {key: things.or_word(slot, None, "default") for key, slot in _rules.items()}


def pair(fields_for: Callable[[Args], Fields], name: str = "field", usual: str = "") -> tuple[Param, Param]:
    """The two parameters of a setting. What the value may be depends on the field."""
    label = name.upper()

    def read_field(phrase: Phrase, context: Context, args: Args) -> Any:
        fields = fields_for(args)
        synonyms = SYNONYMS if "hp" in fields else SYNONYMS | {"hp": "max_hp"}
        return things.among(list(fields), label, **synonyms).read(phrase, context, args)

    def value_slot(args: Args) -> Slot:
        slot = fields_for(args)[args[name]]
        if slot.reach == "text":
            return slot
        return replace(slot, reach="rest", read=lambda phrase, *rest: slot.read(phrase.without(("to", "=")), *rest))

    field = Slot(label, read_field, lambda _, args: fields_for(args), sorts=("field",), most_words=3)
    return Param(name, field, usual=usual), Param("value", replace(things.TEXT, label="VALUE", depends=value_slot))
