"""The options of gear, of conditions and of a challenge's outcomes, each made from its property."""

from dataclasses import replace

from engine.common.errors import Malformed
from engine.common.text import listed
from engine.language.grammar import Args, Context, Param, Slot
from engine.language.slots import naming, new_things, numbers, things
from engine.language.words import Phrase
from engine.model.lore import USUAL_ESCAPE_RONA, condition_spelling
from engine.model.state import MAZED, USUAL, Condition
from engine.schema import properties, values
from engine.schema.properties import Property


def _tags(phrase: Phrase, context: Context, _: Args) -> tuple[str, ...]:
    words = [phrase[at : at + 1] for at, word in enumerate(phrase.words) if word.bare != ","]
    names = [naming.new_name(word, context) for word in words]
    return values.names(",".join(names).replace(" ", ","))


def _numeric(slot: Slot) -> Slot:
    """With no number after it, a keyword is likelier to be part of a name, as in "Instant Heal"."""
    return replace(slot, starts=numbers.is_numeric)


_SLOTS = {
    properties.FLAG: None,
    properties.DICE: _numeric(numbers.DICE),
    properties.DAMAGE: things.or_word(numbers.DICE, USUAL, USUAL),
    properties.TRAIT: new_things.TRAIT,
    properties.KIND: replace(new_things.KEYWORD, label="KIND"),
    properties.CHOICE: new_things.KEYWORD,
    properties.ELEMENT: naming.slot(),
    properties.TAGS: Slot("WORDS", _tags, reach="keyword"),
    properties.CONDITION: naming.slot(),
    properties.RONA: numbers.LONE_RONA,
    properties.SHIFT: numbers.SHIFT,
    properties.LEVEL: numbers.LEVEL,
    properties.HEADS: _numeric(things.plain("N", values.head_count, sorts=("number",), most_words=1)),
    properties.TIMES: _numeric(numbers.POINTS),
    properties.TURNS: numbers.TURNS,
    properties.POINTS: numbers.in_units(numbers.POINTS, "sp", "points"),
    properties.GOLD: numbers.GOLD,
}
# With its unit, a number needs no keyword.
_BARE = {
    properties.TURNS: numbers.only_in_units(numbers.POSITIVE, *numbers.TURN_UNITS),
    properties.SHIFT: numbers.only_in_units(numbers.SHIFT, "pr"),
}


def _option(one: Property) -> Param:
    slot, bare = _SLOTS[one.value], _BARE.get(one.value)
    return Param(one.attribute, slot, one.key, also=one.also, bare=bare, in_names=one.in_names)


def _in_gear(one: Property) -> Param:
    """After the condition that gear brings. It gives up any word that the gear or a list has a use for."""
    option, word = _option(one), one.in_gear or one.key
    also = tuple(other for other in one.also if other == "rounds" or " " in other)
    slot = _numeric(numbers.SHIFT) if one.value is properties.SHIFT else option.slot
    return replace(option, name=word, keyword=word, slot=slot, also=also, in_names=one.in_names or bool(one.in_gear))


# Its holder's resisted_by serves for both.
_ITS = {_in_gear(one): one for one in properties.OF_A_CONDITION if one.key != "resisted_by"}
OF_ITS_CONDITION = tuple(_ITS)
OF_A_CONDITION = tuple(map(_option, properties.OF_A_CONDITION))
_OPTIONS = {one.key: _option(one) for one in properties.OF_GEAR}
CONDITION, RESISTED_BY = _OPTIONS["condition"], _OPTIONS["resisted_by"]


def _with_those_of_a_condition(options: list[Param]) -> tuple[Param, ...]:
    return tuple(each for one in options for each in (one, *OF_ITS_CONDITION * (one is CONDITION)))


# Tags come last, since they run on over a comma.
OF_GEAR = _with_those_of_a_condition(sorted(_OPTIONS.values(), key=lambda one: one.name == "tags"))
LASTING = _with_those_of_a_condition([_OPTIONS["heal"], CONDITION, RESISTED_BY])


def with_its_condition(args: Args) -> Args:
    """With the options that describe a condition gathered into one."""
    own = {param.name: one.attribute for param, one in _ITS.items() if param.name in args}
    rest = {name: value for name, value in args.items() if name not in own}
    if "condition" not in rest:
        if own:
            raise Malformed(f"{listed(own)} can only describe a condition, so name one first: condition NAME.")
        return rest
    return rest | {"condition": condition_of(rest["condition"], {field: args[name] for name, field in own.items()})}


def condition_of(name: str, fields: Args) -> Condition:
    name = condition_spelling(name)
    usual: Args = {"rona": USUAL_ESCAPE_RONA} if name == MAZED else {}
    return Condition(name, **usual | fields)


def options_of(condition: Condition | None) -> Args:
    """The reverse of `with_its_condition`."""
    if condition is None:
        return {}
    said = {param.name: getattr(condition, one.attribute) for param, one in _ITS.items() if one.is_set(condition)}
    return {"condition": condition.name} | said
