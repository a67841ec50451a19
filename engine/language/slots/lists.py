"""Lists of gear and of monsters, from a typed line and back to one."""

import re
from collections.abc import Iterable
from dataclasses import replace as replace_slot

from msgspec.structs import replace

from engine.common.errors import Malformed
from engine.common.names import FILLERS, exactly
from engine.common.text import fold, in_quotes
from engine.language.grammar import Args, Context, Grammar, Param, Slot
from engine.language.known import known
from engine.language.matching import only_reading
from engine.language.slots import books, effects, naming, numbers
from engine.language.slots import gear as gear_slots
from engine.language.words import ARTICLES, SHELTERS, Phrase, safely
from engine.model.state import Condition, Gear, Shelf, Squad
from engine.rules.belongings import new_gear, shelf_for
from engine.schema.gear import with_known_effects

LEVEL = Param("level", numbers.LEVEL, "level", also=("lvl", "lv"))
PR = Param("pr", numbers.RONA, "pr", label="N", also=("p.r.",))
HP = Param("hp", numbers.HIT_POINTS, "hp", bare=numbers.only_in_units(numbers.HIT_POINTS, "hp", "hit points"))
SQUAD_DETAILS = (
    LEVEL,
    PR,
    HP,
    Param("hidden", keyword="hidden", also=("secret", "secretly")),
    Param("ally", keyword="ally", also=("allies",), in_names=True, cues="friendly allied side help"),
    Param("name", naming.slot(), "named", also=("called",), in_names=True),
)
_COUNT = Param("count", numbers.PREPARED_COUNT, optional=True)
_SQUAD = Grammar("each entry", (_COUNT, Param("kind", books.KIND), *SQUAD_DETAILS))
# Within a list or an outcome, these may begin or divide something.
_LIST_WORDS = frozenset(
    (*gear_slots.ENTRY.keywords, *_SQUAD.keywords, "and", "&", "+", "takes", "gives", "monsters", "escape", "roll_on")
)
_A_COUNT = re.compile(r"[1-9][0-9]*(?: [a-z]+)+")


def gear_for(shelf: Shelf) -> Slot:
    def read(phrase: Phrase, context: Context, _: Args) -> tuple[Gear, ...]:
        parts = [] if _is_empty(phrase) else gear_slots.entries(phrase, context)
        return tuple(
            gear_slots.gear_of(only_reading(gear_slots.ENTRY, part, context, {"shelf": shelf}).args) for part in parts
        )

    return Slot("LIST", read, lambda *_: gear_slots.known_names(shelf), reach="rest", is_list=True, is_new=True)


def _squads(phrase: Phrase, context: Context, args: Args) -> tuple[Squad, ...]:
    """When an encounter is retyped, `kept NAME` holds on to a survivor that it has."""
    entry = exactly(args.get("name", ""), context.campaign.encounters) if "field" in args else None
    earlier = entry.monsters if entry else ()
    kept = [squad for squad in earlier if squad.survivor]
    unknown_keys = {fold(squad.kind): squad.extra for squad in earlier if squad.extra}
    squads = []
    for part in _entries(phrase, context):
        if part.words[0].bare == "kept" and kept:
            survivors = [squad.survivor for squad in kept if squad.survivor]
            if (survivor := exactly(part[1:].text, survivors)) is None:
                raise Malformed(f"{part[1:].text} is not one of this encounter's survivors.")
            squads.append(kept.pop(survivors.index(survivor)))
        else:
            squad = Squad(**only_reading(_SQUAD, part, context).args)
            squads.append(replace(squad, extra=unknown_keys.pop(fold(squad.kind), "")))
    return tuple(squads)


SQUADS = Slot("MONSTERS", _squads, sorts=("squad",), is_list=True, is_new=True, reach="rest", entry=_SQUAD)
SQUADS_AHEAD = replace_slot(SQUADS, reach="keyword")  # of other options
COUNTED_SQUADS = replace_slot(SQUADS, starts=numbers.is_numeric)


def _conditions(phrase: Phrase, context: Context, _: Args) -> tuple[Condition, ...]:
    parts = () if _is_empty(phrase) else gear_slots.few_enough(phrase.parts())
    fitted = (dict(only_reading(_CONDITION, part, context).args) for part in parts)
    return tuple(effects.condition_of(args.pop("name"), args) for args in fitted)


_CONDITION = Grammar("each entry", (Param("name", naming.slot()), *effects.OF_A_CONDITION))
_IN_A_LIST = naming.by_itself(_LIST_WORDS | _CONDITION.option_words)
CONDITIONS = Slot("LIST", _conditions, reach="rest", entry=_CONDITION)


def spell_gear(shelf: Shelf, held: Iterable[Gear]) -> str:
    return ", ".join(_spelled(gear.name, gear, _usual(shelf, gear), gear_slots.DETAILS) for gear in held)


def _usual(shelf: Shelf, gear: Gear) -> Gear:
    """What its name alone stands for, unless saying how it differs from that would bring back something else."""
    usual, blank = new_gear(shelf, gear.name), Gear(gear.name)
    differences = {key: own for key in gear.__struct_fields__ if (own := getattr(gear, key)) != getattr(usual, key)}
    sayable = {key: own for key, own in differences.items() if own != getattr(blank, key)}
    is_enough = shelf == "spells" and sayable == differences and with_known_effects(replace(blank, **sayable)) == gear
    return usual if is_enough else blank


def spell_treasure(treasure: Iterable[Gear]) -> str:
    """Each after the word for its shelf, which only a count such as 30 gold can do without."""
    entries, follows_tags = [], False
    for gear in treasure:
        shelf, name = shelf_for(gear), gear.name
        text = spell_gear(shelf, [with_known_effects(gear) if shelf == "spells" else gear])
        if shelf == "items" and not (gear.shelf or follows_tags) and _is_a_plain_count(name):
            entries.append(name + text.removeprefix(in_quotes(name)))
        else:
            entries.append(f"{shelf[:-1]} {text}")
        follows_tags = bool(gear.tags)
    return ", ".join(entries)


def _is_a_plain_count(name: str) -> bool:
    is_stray = any(naming.strays(Phrase(name), _IN_A_LIST, "item"))
    return bool(_A_COUNT.fullmatch(name)) and not is_stray and _as_new(noun := name.partition(" ")[2]) == noun


def spell_conditions(held: Iterable[Condition]) -> str:
    return ", ".join(_spelled(one.name, one, Condition(""), effects.OF_A_CONDITION) for one in held)


def spell_options(thing: object, usual: object, details: Iterable[Param]) -> list[str]:
    """Each option in which it differs from the usual, as it would be typed."""
    condition = getattr(thing, "condition", None)
    of_its_condition = effects.options_of(condition) if condition != getattr(usual, "condition", None) else {}
    words = []
    for param in details:
        if hasattr(thing, "condition") and param in (effects.CONDITION, *effects.OF_ITS_CONDITION):
            value, is_usual = of_its_condition.get(param.name), param.name not in of_its_condition
        else:
            value, is_usual = getattr(thing, param.name), getattr(thing, param.name) == getattr(usual, param.name)
        if not is_usual:
            text = " ".join(value) if isinstance(value, tuple) else str(value)
            is_number = param.slot is not None and "number" in param.slot.sorts
            words += [param.keyword] if value is True else [param.keyword, text if is_number else _as_new(text)]
    return words


def spell_squads(squads: Iterable[Squad]) -> str:
    return ", ".join(
        f"kept {safely(squad.survivor.name, _LIST_WORDS)}"
        if squad.survivor
        else (f"{squad.count} " if squad.count != 1 else "")
        + _spelled(squad.kind, squad, Squad(squad.kind), _SQUAD.params[2:])
        for squad in squads
    )


def spell_keywords(words: Iterable[str]) -> str:
    return ", ".join(safely(word, _LIST_WORDS) for word in words)


def _as_new(name: str) -> str:
    """As `safely`, for a name that the campaign need not know, and that must not be completed to one of the game's."""
    phrase = Phrase(text := safely(name, _LIST_WORDS))
    if phrase.quoted:
        return text
    would_be_completed = any(gear_slots.stock_name(phrase, shelf) != name for shelf in ("traits", "spells"))
    is_stray = any(naming.strays(phrase, _IN_A_LIST, "none"))
    is_reworded = phrase.words[-1].bare in SHELTERS | FILLERS or (len(phrase) == 2 and phrase.words[0].bare in ARTICLES)
    return in_quotes(name) if would_be_completed or is_stray or is_reworded else name


def _is_empty(phrase: Phrase) -> bool:
    return phrase.bare == "none" or not phrase.text


def _entries(phrase: Phrase, context: Context) -> list[Phrase]:
    """An "and" divides them too, unless it is in a name."""
    if _is_empty(phrase):
        return []
    in_a_name = known(context.campaign).whole_names(phrase, ("kind",))
    cuts = [at for at, word in enumerate(phrase.words) if word.bare in (",", "and", "+") and at not in in_a_name]
    return gear_slots.few_enough(phrase.cut_at(cuts))


def _spelled(name: str, thing: object, usual: object, details: Iterable[Param]) -> str:
    return " ".join([_as_new(name), *spell_options(thing, usual, details)])
