"""Each property of gear and of a condition, declared once.

Its key in the file, its option at the prompt, its field in a form and its words on every sheet all follow from its row.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal, NamedTuple

from engine.common import limits
from engine.common.text import counted, fold
from engine.model.state import USUAL, Condition, Effect
from engine.schema import values
from engine.schema.fields import defaults_of


class Value(NamedTuple):
    """A sort of value. The prompt has a slot for each, and a form has a field."""

    name: str
    read: Callable[[Any], Any] = lambda found: found
    steps: range | None = None  # of a number, in a form. They stop at 0, since a number with a sign would adjust


FLAG = Value("flag", values.flag)
DICE = Value("dice", values.amount_or_blank)
DAMAGE = Value("damage", lambda found: USUAL if fold(str(found)) == USUAL else values.amount_or_blank(found))
TRAIT, KIND, CHOICE = (Value(name, values.keyword) for name in ("trait", "kind", "choice"))
ELEMENT, TAGS, CONDITION = Value("element", values.word), Value("tags", values.names), Value("condition")
RONA = Value("rona", values.rona, range(limits.RONA + 1))
SHIFT = Value("shift", values.shift, range(-limits.RONA, limits.RONA + 1))
LEVEL = Value("level", values.level, range(1, limits.LEVEL + 1))
HEADS = Value("heads", values.head_count, range(1, limits.COMBATANTS + 1))
TIMES = Value("times", values.points, range(limits.NUMBER + 1))
TURNS = Value("turns", values.points, range(limits.NUMBER + 1))
POINTS = Value("points", values.points, range(0, limits.NUMBER + 1, 5))
GOLD = Value("gold", values.gold, range(0, limits.NUMBER + 1, 5))


@dataclass(frozen=True, eq=False)
class Property:
    key: str  # in the file, and at the prompt
    value: Value
    says: str | Callable[[Any], str]  # with {} for its value
    label: str  # in a form
    hint: str
    _: KW_ONLY
    on: str = "weapon spell trick item outcome"  # what it does something on. On other gear it is only noted
    group: Literal["", "effect", "limit"] = ""
    unlike: dict[str, dict[str, str]] = field(default_factory=dict)  # its words, where they differ on one of those
    stored_as: str = ""  # its attribute in the model, if that is not its key
    also: tuple[str, ...] = ()  # other spellings of its option
    in_names: bool = False  # with a capital, its key is a word of a name
    in_gear: str = ""  # a condition's option, where the gear that brings it has that key itself
    is_known: bool = False  # to the players, of their own gear
    since: int = 1  # the release that brought it. A file that is older may have used its key for something else

    @property
    def attribute(self) -> str:
        return self.stored_as or self.key

    def as_on(self, noun: str) -> "Property":
        words: dict[str, Any] = self.unlike.get(noun, {})
        return replace(self, **words) if words else self

    def is_set(self, holder: Effect | Condition) -> bool:
        usual = defaults_of(type(holder))
        return self.attribute in usual and getattr(holder, self.attribute) != usual[self.attribute]


_ANY_DICE, _MAGIC = "a number, or dice such as 2d12+3", "spell trick"

# fmt: off
OF_GEAR = (
    Property("for", CHOICE, "for {}", "For", "a kind of weapon, or a spell", on="trait", stored_as="chosen"),
    Property("kind", KIND, "{}", "Kind", "for resistances and Weapon skill", on="weapon"),
    Property("damage", DAMAGE, "{} damage", "Damage", _ANY_DICE, group="effect", also=("dmg",), unlike={
        "weapon": {"hint": "dice; empty goes by level"},
        "spell": {"hint": "dice, or usual for the caster's own"},
        "trick": {"hint": "dice, or usual for the caster's own"},
    }),
    Property("element", ELEMENT, "{}", "Element", "for resistances and weaknesses", on=f"weapon {_MAGIC}",
             group="effect"),
    Property("poisoned", FLAG, "poisoned: a hit kills", "Poisoned", "a hit kills", on="weapon", group="effect"),
    Property("heal", DICE, "heals {}", "Heals", _ANY_DICE, group="effect", in_names=True, since=2),
    Property("mazes", RONA, "Mazes at RONA {}", "Mazes at", "the RONA to escape its illusion", group="effect"),
    Property("condition", CONDITION, lambda one: f"puts on {with_its_terms(one)}", "Condition",
             "put on whoever it reaches", group="effect", in_names=True, since=2),
    Property("resisted_by", TRAIT, "resisted by {}", "Resisted by", "the trait that helps the victim", group="effect",
             also=("resisted by",), since=2),
    Property("harmless", FLAG, "harmless", "Harmless", "it hurts nobody", on=_MAGIC, group="effect", in_names=True,
             since=2),
    Property("tags", TAGS, ", ".join, "Tags", "such as: charm, fear", on=_MAGIC, group="effect"),
    Property("level", LEVEL, "level {}", "Level", "1 to 10", on="spell", also=("lvl",)),
    Property("cost", POINTS, "", "Cost", "spell points; empty goes by level", on="spell", also=("costs",)),
    Property("trait", TRAIT, "{} helps", "Helped by", "a trait that gives a second die", on="weapon spell item",
             unlike={"item": {"says": "lends {}", "label": "Lends", "hint": "a trait, to the party, while in use"}}),
    Property("heals", FLAG, "heals 1 HP for each spell point", "Mends", "1 HP for each spell point", on="spell"),
    Property("per_level", FLAG, "dice for each level", "Per level", "its dice grow with its user's level",
             on=f"weapon {_MAGIC} item", group="limit", also=("per level",), in_names=True, since=3),
    Property("targets", HEADS, "reaches {}", "Targets", "for each casting; empty is any number", on=_MAGIC,
             group="limit", since=3),
    Property("uses", TIMES, lambda uses: counted(uses, "use") if uses else "no uses left", "Uses",
             "that are left; empty is no limit", on=f"{_MAGIC} item", group="limit", also=("charges",), in_names=True,
             is_known=True, since=3),
    Property("max_uses", TIMES, "{} after a rest", "After a rest", "the uses that it gets back; empty is as it began",
             on=_MAGIC, group="limit", since=3),
    Property("price", GOLD, "worth {:,} gold", "Price", "in gold, for one", on="weapon spell item", group="limit",
             since=3),
)

OF_A_CONDITION = (
    Property("rona", RONA, "escape {}", "Escape at", "the RONA that ends it, if any", also=("escape",)),
    Property("turns", TURNS, lambda turns: counted(turns, "turn"), "Turns", "0 lasts until it is cleared",
             also=("for", "rounds")),
    Property("until_hurt", FLAG, "until hurt", "Until hurt", "a wound ends it", also=("until hurt", "until wounded"),
             in_names=True, since=3),
    Property("resisted_by", TRAIT, "{} helps", "Resisted by", "the trait that helps an escape", also=("resisted by",),
             since=2),
    Property("skips", FLAG, "loses turns", "Skips", "the bearer loses their turns", group="effect", in_names=True,
             since=2),
    Property("damage", DICE, "{} damage a turn", "Damage", "dice, rolled as each turn begins", group="effect",
             also=("dmg", "burns"), in_gear="burns", since=2),
    Property("heal", DICE, "{} healing a turn", "Heals", "dice, rolled as each turn begins", group="effect",
             also=("heals", "regenerates"), in_names=True, in_gear="regenerates", since=2),
    Property("trait", TRAIT, "lends {}", "Lends", "a trait, to the bearer", group="effect", in_gear="lends"),
    Property("pr", SHIFT, "P.R. {:+}", "P.R.", "added to the bearer's, such as -2", group="effect"),
    Property("secret", FLAG, "secret", "Secret", "the players never see it", also=("hidden", "secretly"),
             in_names=True, since=2),
)
# fmt: on


def of(noun: str) -> list[Property]:
    """Those that do something on a weapon, a spell, a trick, an item, a trait or an outcome."""
    return [one.as_on(noun) for one in OF_GEAR if noun in one.on.split()]


def phrases(holder: Effect | Condition, noun: str = "", **instead: str) -> dict[str, str]:
    """By key, all that is set on it. A reader who knows better has its own words `instead`, or none."""
    said = {}
    for one in OF_A_CONDITION if isinstance(holder, Condition) else OF_GEAR:
        if one.key in instead:
            said[one.key] = instead[one.key]
        elif one.is_set(holder):
            says, value = one.as_on(noun).says, getattr(holder, one.attribute)
            said[one.key] = says.format(value) if isinstance(says, str) else says(value)
    return {key: words for key, words in said.items() if words}


def terms(condition: Condition, **instead: str) -> str:
    return ", ".join(phrases(condition, **instead).values())


def with_its_terms(condition: Condition) -> str:
    return f"{condition.name} ({said})" if (said := terms(condition)) else condition.name
