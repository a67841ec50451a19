"""The tables at which the corpus of typed lines was written, and what each line does there."""

from random import Random

import campaigns
from engine.common.errors import Refusal
from engine.dice.source import Dice
from engine.editing.fields import shown
from engine.language.grammar import Context
from engine.language.parser import parse
from engine.language.search.results import Search
from engine.rules.apply import apply
from tests.support.table import Table

CAMPAIGN = """\
format = 1
name = "Corpus"

[[party]]
name = "Brunna"
class = "fighter"
level = 3
hp = 50
max_hp = 60
armor = true
shield = true
traits = ["Strength", "Courage"]
weapons = ["mace", "axe", "bow"]
items = ["rope"]

[[party]]
name = "Odo"
class = "holy man"
level = 3
max_hp = 40
max_sp = 60
traits = ["Serenity", "Cleverness"]
weapons = ["staff"]
spells = ["Instant Heal", { name = "Flame", element = "fire" }, { name = "Kind Word", mazes = 6 }]

[[party]]
name = "Pip"
class = "frenetic"
level = 2
hp = 12
max_hp = 28
max_sp = 40
traits = ["Perfect Pitch"]
weapons = ["dagger", { name = "sling", state = "dropped" }]
items = ["lute"]
conditions = ["Poisoned"]

[[party]]
name = "Wren"
class = "fighter"
max_hp = 25
traits = ["Stealth"]
weapons = ["spear"]
conditions = [{ name = "Mazed", rona = 6 }]

[[bestiary]]
name = "Wolf"
max_hp = 25

[[bestiary]]
name = "Cave Troll"
level = 4
max_hp = 80

[[bestiary]]
name = "Goblin"
max_hp = 20

[[encounters]]
name = "Crypt"
monsters = [{ kind = "Mystic Skeleton", count = 3 }]

[[encounters]]
name = "Wolf Den"
monsters = [{ kind = "Wolf", count = 3 }]
"""
_FIGHT = ("add 2 goblin", "add wolf", "add troll", "add goblin", "add maze mummy hidden", "damage 3 10", "kill 5")


_IN_THE_GATEHOUSE = ("go music room anyway", "go gatehouse anyway", "start dice 12 3 2 5 4", "damage pardue 7")
_IN_THE_SAMPLE = {
    "start": (),
    "door": ("go obsidian door",),
    "gatehouse": _IN_THE_GATEHOUSE,
    "after": (*_IN_THE_GATEHOUSE, "kill monsters", "end"),
    "town": (
        *("go heart anyway", "start", "kill monsters", "end", "leave"),
        *("give purse 630 gold, 2 healing draughts", "damage pardue 7"),
    ),
}
SCENES = ("fight", "camp", *_IN_THE_SAMPLE)


def scene(name, *first):
    if name in _IN_THE_SAMPLE:
        return Context(Table(campaigns.SAMPLE.read_text(encoding="utf-8")).do(*_IN_THE_SAMPLE[name], *first).campaign)
    table = Table(CAMPAIGN).do(*first)
    if name == "fight":
        table.do(*_FIGHT, "start dice 10 9 8 7 6 5 4 3")
    return Context(table.campaign, table[1 if name == "fight" else "brunna"].id)


def listed(line, context):
    """The first three results, when the last command was the one that ends the Gatehouse's scene."""
    return Search(context).lines(line, lambda: _IN_THE_GATEHOUSE[-1])[:3]


def reading(line, context):
    """The call in words, with creatures by name; or "refused"."""
    try:
        call = parse(line, context)
        args = call.args
        if call.command.is_rule and not call.wants_form:
            step = apply(context.campaign, call.action, Dice(Random(0), call.faces))
            args = {key: value for key, value in step.action.args.items() if key not in _FOR_REPLAYS} | args
    except Refusal:
        return "refused"
    told = [f"{key}={_spelled(key, value, context.campaign)}" for key, value in sorted(args.items())]
    return " ".join([call.command.name, *told, *(["dice", *map(str, call.faces)] if call.faces else [])])


_FOR_REPLAYS = ("wielding", "mover", "in_round", "in_room", "as_stated")
_CREATURES = (
    "attackers",
    "target",
    "targets",
    "rollers",
    "caster",
    "owner",
    "mover",
    "other",
    "joiner",
    "hero",
    "receiver",
)


def _spelled(key, value, campaign):
    if key in _CREATURES:
        return ",".join(
            campaign.creatures[one].label if one else "purse"
            for one in (value if isinstance(value, tuple) else [value])
        )
    if key == "until":
        return f"{value[0]}:{campaign.creatures[value[1]].label}"
    if isinstance(value, tuple):
        return ",".join(
            ":".join(_spelled("", part, campaign) for part in one if part != "")
            if isinstance(one, tuple)
            else _spelled("", one, campaign)
            for one in value
        )
    if hasattr(value, "__struct_fields__") and key != "number" and not hasattr(value, "by"):
        first, *rest = value.__struct_fields__
        first = "name" if first == "noun" else first
        usual = type(value)(getattr(value, first))
        details = [f"{one} {shown(getattr(value, one))}" for one in rest if getattr(value, one) != getattr(usual, one)]
        return getattr(value, first) + (f"({', '.join(details)})" if details else "")
    return value if isinstance(value, str) else shown(value)
