"""FIELD VALUE pairs: what can be set on a creature, a bestiary entry, an encounter and the rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.commands.grammar import Args, Param, Slot
from engine.commands.slots import lists, things
from engine.commands.words import Phrase
from engine.common.errors import BadValue
from engine.common.text import fold
from engine.model.house_rules import TABLE_EFFECTS, Row, faces_of
from engine.model.lore import CLASSES, WEAPON_KINDS
from engine.model.state import SHELVES
from engine.schema import tables, values

Fields = dict[str, Slot]
_SYNONYMS = {"armour": "armor", "helmet": "helm", "tricks": "spells", "armour_bonus": "armor_bonus"}


def _or_word(word: str, meaning: Any, slot: Slot) -> Slot:
    return replace(
        slot,
        read=lambda phrase, context, args: meaning if phrase.bare == word else slot.read(phrase, context, args),
        choices=lambda context, args: [*slot.choices(context, args), word],
    )


def _keywords(phrase: Phrase, *_: object) -> tuple[str, ...]:
    return tables.keywords([part.text for part in phrase.parts() if part.text])


_FLAG = things.plain("yes|no", values.flag, ("yes", "no"))
_NAME = Slot("NAME", lambda phrase, *_: values.name(phrase.raw))
_KEYWORDS = _or_word("none", (), Slot("LIST", _keywords, lambda *_: WEAPON_KINDS, is_list=True))
_DICE = _or_word("auto", "", things.plain("AMOUNT", values.amount_or_blank))

CREATURE: Fields = {
    "name": _NAME,
    "class": things.plain("CLASS", things.class_meant, CLASSES),
    "level": things.LEVEL,
    "hp": things.POINTS,
    "max_hp": things.POSITIVE,
    "sp": things.POINTS,
    "max_sp": things.POINTS,
    "pr": _or_word("auto", None, things.RONA),
    "armor": _FLAG,
    "helm": _FLAG,
    "shield": _FLAG,
    "damage": _DICE,
    "resists": _KEYWORDS,
    "weak_to": _KEYWORDS,
    **{shelf: lists.assets(shelf) for shelf in SHELVES},
    "notes": things.TEXT,
}
KIND: Fields = {
    "name": _NAME,
    "level": things.LEVEL,
    "pr": things.RONA,
    "max_hp": _or_word("auto", "", things.HIT_POINTS),
    **{key: CREATURE[key] for key in ("damage", "resists", "weak_to", "weapons", "spells", "notes")},
}
ENCOUNTER: Fields = {"name": _NAME, "monsters": lists.SQUADS, "notes": things.TEXT}
CAMPAIGN: Fields = {"name": replace(_NAME, reach="end"), "notes": things.TEXT}


def _row(table: str) -> Slot:
    def read(phrase: Phrase, *_: object) -> Row:
        if len(phrase) < 3:
            raise BadValue(phrase.raw, "RANGE EFFECT TEXT, such as 9-11 none a bruise")
        effect = values.one_of(*TABLE_EFFECTS[table])(phrase.words[1].text)
        return Row(faces_of(phrase.words[0].text), values.name(phrase[2:].raw), effect)

    return Slot("RANGE EFFECT TEXT", read)


def _hit_dice(phrase: Phrase, *_: object) -> tuple[tuple[str, str], ...]:
    """A list of CLASS DICE. Dice with no class are for every class not named."""
    given = {}
    for part in filter(None, phrase.parts()):
        hero_class = tables.hero_class(part[:-1].text) if len(part) > 1 else "other"
        given[fold(hero_class)] = tables.per_level(part[-1:].text)
    return tuple(given.items())


_RULE_CHOICES = {"at_zero_hp": ("dead", "down"), "initiative": ("roll", "seats"), "real_dice": ("yes", "no")}
_rules = {one.key: things.plain("VALUE", one.read, _RULE_CHOICES.get(one.key, ())) for one in tables.RULES.fields}
_rules |= {"hp_dice": Slot("CLASS DICE", _hit_dice), "maiming": _row("maiming"), "fumbles": _row("fumbles")}
RULES: Fields = {key: _or_word("default", None, slot) for key, slot in _rules.items()}


def pair(fields_for: Callable[[Args], Fields], name: str = "field") -> tuple[Param, Param]:
    """The two parameters of a setting. What the value may be depends on the field."""
    label = name.upper()
    field = Slot(
        label,
        lambda phrase, context, args: things.among(list(fields_for(args)), label, **_SYNONYMS).read(
            phrase, context, args
        ),
        lambda _, args: fields_for(args),
        most_words=1,
    )

    def value_slot(args: Args) -> Slot:
        slot = fields_for(args)[args[name]]
        return slot if slot.reach == "end" else replace(slot, reach="dice")

    return Param(name, field), Param("value", replace(things.TEXT, label="VALUE", depends=value_slot))
