"""The options that say what something does. Conditions, gear and a challenge's outcomes all take these."""

from dataclasses import replace

from engine.common.errors import Malformed
from engine.common.text import listed
from engine.language.grammar import Args, Param
from engine.language.slots import naming, new_things, numbers
from engine.model.lore import USUAL_ESCAPE_RONA, condition_spelling
from engine.model.state import MAZED, Condition

# With no number after them, these words are likelier to be part of a name, as in "Instant Heal".
_DICE = replace(numbers.DICE, starts=numbers.is_numeric)

RESISTED_BY = Param("resisted_by", new_things.TRAIT, "resisted_by", also=("resisted by",))
HEAL = Param("heal", _DICE, "heal", in_names=True)
RONA = Param("rona", numbers.LONE_RONA, "rona", also=("escape",))
SKIPS = Param("skips", keyword="skips", in_names=True)
EACH_TURN = (Param("damage", _DICE, "damage", also=("dmg", "burns")), replace(HEAL, also=("heals", "regenerates")))

CONDITION = Param("condition", naming.slot(), "condition", in_names=True)
# They describe that condition. Where its holder has a damage, a heal or a trait of its own, the words differ.
_ITS = {"burns": "damage", "regenerates": "heal", "lends": "trait"}
OF_ITS_CONDITION = (
    Param(
        "turns",
        numbers.TURNS,
        "turns",
        also=("rounds",),
        bare=numbers.only_in_units(numbers.POSITIVE, *numbers.TURN_UNITS),
    ),
    replace(RONA, also=()),
    SKIPS,
    Param("secret", keyword="secret", in_names=True),
    Param("pr", replace(numbers.SHIFT, starts=numbers.is_numeric), "pr"),
    Param("burns", _DICE, "burns", in_names=True),
    Param("regenerates", _DICE, "regenerates", in_names=True),
    Param("lends", new_things.TRAIT, "lends", in_names=True),
)
LASTING = (HEAL, CONDITION, *OF_ITS_CONDITION, RESISTED_BY)


def with_its_condition(args: Args) -> Args:
    """With the options that describe a condition gathered into one."""
    own = {param.name: args[param.name] for param in OF_ITS_CONDITION if param.name in args}
    rest = {name: value for name, value in args.items() if name not in own}
    if "condition" not in rest:
        if own:
            raise Malformed(f"{listed(own)} can only describe a condition, so name one first: condition NAME.")
        return rest
    return rest | {
        "condition": condition_of(rest["condition"], {_ITS.get(name, name): one for name, one in own.items()})
    }


def condition_of(name: str, fields: Args) -> Condition:
    name = condition_spelling(name)
    usual: Args = {"rona": USUAL_ESCAPE_RONA} if name == MAZED else {}
    return Condition(name, **usual | fields)


def options_of(condition: Condition | None) -> Args:
    """The reverse of `with_its_condition`."""
    if condition is None:
        return {}
    usual = Condition("")
    fields = ((param.name, _ITS.get(param.name, param.name)) for param in OF_ITS_CONDITION)
    return {"condition": condition.name} | {
        name: getattr(condition, field) for name, field in fields if getattr(condition, field) != getattr(usual, field)
    }


OF_A_CONDITION = (
    Param(
        "turns",
        numbers.TURNS,
        "turns",
        also=("for", "rounds"),
        bare=numbers.only_in_units(numbers.POSITIVE, *numbers.TURN_UNITS),
    ),
    Param("trait", new_things.TRAIT, "trait"),
    Param("pr", numbers.SHIFT, "pr", bare=numbers.only_in_units(numbers.SHIFT, "pr")),
    *EACH_TURN,
    SKIPS,
    RONA,
    RESISTED_BY,
    Param("secret", keyword="secret", also=("hidden", "secretly"), in_names=True),
)
