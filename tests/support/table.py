"""A campaign in memory, played by typed lines."""

import re
from datetime import UTC, datetime
from functools import cache
from random import Random

import pytest

from engine.common.errors import Refusal
from engine.dice.source import Dice
from engine.files.document import Document
from engine.language import parser
from engine.language.grammar import Context
from engine.language.slots import creatures
from engine.language.words import Phrase
from engine.model.events import Entry, Roll
from engine.rules.apply import apply
from engine.wording import narration, summary
from engine.wording.spans import plain

EVENING = datetime(2026, 3, 6, 19, 30, tzinfo=UTC)
CAMPAIGN = """\
format = 1
name = "Test Maze"

[[party]]
name = "Ann"
class = "fighter"
level = 2
max_hp = 100
armor = true
helm = true
shield = true
traits = ["Courage"]
weapons = ["mace", "bow", { name = "Talker", kind = "sword" }]

[[party]]
name = "Bob"
class = "holy man"
max_hp = 40
max_sp = 60
weapons = ["staff"]
spells = [
    "Instant Heal",
    "Lock Portal",
    { name = "Flame", cost = 10, element = "fire", damage = "2d12" },
    { name = "Daze", cost = 5, mazes = 7, tags = ["charm"] },
]

[[party]]
name = "Cy"
class = "frenetic"
max_hp = 30
traits = ["Perfect Pitch"]

[[bestiary]]
name = "Orc"
max_hp = 50
weapons = ["axe"]

[[bestiary]]
name = "Ghost"
level = 2
max_hp = 60
resists = ["arrows", "Swords"]
weak_to = ["FIRE"]

[[encounters]]
name = "Cellar"
monsters = [{ kind = "Orc", count = 2 }, { kind = "Ghost", hidden = true }]
"""
# Any fight of theirs is over in a few blows, so a search that plays hundreds is quick.
LONE_HERO = re.sub(r'(?s)\[\[party]]\nname = "Bob".*?(?=\[\[bestiary]])', "", CAMPAIGN).replace(
    "max_hp = 100", "max_hp = 8"
)


@cache
def _campaign_in(text):
    return Document(text.encode()).campaign


class Table:
    def __init__(self, text=CAMPAIGN, seed=0):
        self.campaign = _campaign_in(text)
        self.chance = Random(seed)
        self.events = []
        self.entries = []

    def do(self, *lines, selected=None):
        for line in lines:
            call = parser.parse(line, Context(self.campaign, selected))
            step = apply(self.campaign, call.action, Dice(self.chance, call.faces))
            self.entries.append(
                Entry(len(self.entries) + 1, EVENING, line, self.round or 0, (), tuple(step.events), step.action)
            )
            self.campaign, self.events = step.campaign, step.events
        return self

    def refuses(self, line, *causes, selected=None):
        with pytest.raises(Refusal) as refusal:
            self.do(line, selected=selected)
        for cause in causes:
            assert cause in str(refusal.value)

    def __getitem__(self, who):
        return creatures.find(Phrase(str(who)), self.campaign)

    def turns(self, count):
        """Whose turn it is after each of so many more `next`."""
        return [self.do("next").turn for _ in range(count)]

    def conditions(self, who):
        return [condition.name for condition in self[who].conditions]

    @property
    def json(self):
        return summary.as_json(self.campaign)

    @property
    def turn(self):
        return self.json["turn"]

    @property
    def round(self):
        return self.campaign.fight and self.campaign.fight.round

    @property
    def order(self):
        return self.json["order"]

    @property
    def candidates(self):
        return self.json["pending"] and self.json["pending"]["candidates"]

    @property
    def rolls(self):
        return [event for event in self.events if isinstance(event, Roll)]

    @property
    def roll(self):
        [roll] = self.rolls
        return roll

    @property
    def told(self):
        return "\n".join(map(plain, narration.lines(self.events)))
