import pytest

from engine.common.errors import Ambiguous, Illegal, Malformed, Unknown
from engine.language.declarations import COMMANDS
from engine.language.grammar import Context
from engine.language.parser import parse
from engine.language.slots import lists


@pytest.fixture
def crowd(fight):
    return fight.do("add maze mummy hp 9", "hero Zoë fighter", 'hero "Will with Wisp" fighter', "hero D'Arcy fighter")


@pytest.mark.parametrize(
    ("line", "attacker", "target"),
    [
        ("a2", "Ann", "Orc 2"),
        ("A 02", "Ann", "Orc 2"),
        ("attack maze mummy", "Ann", "Maze Mummy 4"),
        ("attack orc 2", "Ann", "Orc 2"),
        ("attack 1 2", "Orc 1", "Orc 2"),
        ("attack maze mummy orc 1", "Maze Mummy 4", "Orc 1"),
        ("ATTACK zoe MUM", "Zoë", "Maze Mummy 4"),
        ('attack "will with wisp" d\'a', "Will with Wisp", "D'Arcy"),
        ("attack", "Ann", "Orc 1"),
        ("attack with bow", "Ann", "Orc 1"),
    ],
)
def test_who_attacks_whom(crowd, line, attacker, target):
    roll = crowd.do(f"{line} dice 2", selected=crowd["bob"].id).roll
    assert (roll.who.name, roll.target.name) == (attacker, target)


@pytest.mark.parametrize(
    ("line", "hurt"),
    [
        ("d1", ["Bob"]),
        ("damage 2 1", ["Orc 2"]),
        ("damage orc 2 1", ["Orc 2"]),
        ("damage mummy 4 1", ["Maze Mummy 4"]),
        ("damage 1-9 1", ["Orc 2", "Maze Mummy 4"]),
        ("damage 1, 3,maze mummy,ann 1d4 + 1", ["Maze Mummy 4", "Ann"]),
        ("damage monsters 1", ["Orc 2", "Maze Mummy 4"]),
        ("damage " + "2," * 40 + "ann 1", ["Orc 2", "Ann"]),
    ],
)
def test_targets_skip_gaps_and_the_dead(crowd, line, hurt):
    crowd.do("damage 1 50", "remove 3").do(line, selected=crowd["bob"].id)
    assert [event.who.name for event in crowd.events if hasattr(event, "amount")] == hurt


@pytest.mark.parametrize(
    ("line", "error", "causes"),
    [
        ("atack 1", Unknown, ["atack", "no command"]),
        ("attack orc", Ambiguous, ["Orc 1 or Orc 2"]),
        ("attack gost", Unknown, ["gost", "Ghost 3"]),
        ("attack anne 1", Unknown, ["anne", "Ann"]),
        ("attack 9", Unknown, ["9", "Maze Mummy 4"]),
        ("attack 1 with mase", Unknown, ["mace"]),
        ("attack 1 with", Malformed, ["with WEAPON"]),
        ("attack 1 vs 3 vs 4", Malformed, ["twice"]),
        ('attack "orc', Malformed, ["quote"]),
        ("damage 7", Malformed, ["TARGETS"]),
        ("damage bob", Malformed, ["AMOUNT"]),
        ("damage 1 -5", Malformed, ["-5"]),
        ("damage 1,9 5", Unknown, ["9"]),
        ("damage 7-9 5", Illegal, ["nobody alive"]),
        ("check ann tricky", Unknown, ["tricky", "hard"]),
        ("cast bob flme on 1", Unknown, ["spell", "Flame"]),
        ("damage 1,bobby 5", Unknown, ["bobby", "Bob"]),
        ("damage orc 2", Malformed, ["AMOUNT"]),
        ("rule hp_dice 1000d1000", Malformed, ["100 dice a level"]),
        ("add 0 orc", Malformed, ["from 1"]),
        ("next please", Malformed, ["please"]),
        ("start surprised both", Unknown, ["party"]),
        ("rule armor 3", Unknown, ["armor_bonus"]),
        ("note " + "x" * 20_000, Malformed, ["20,000"]),
    ],
)
def test_a_refusal_names_the_cause_and_the_nearest_choices(crowd, line, error, causes):
    with pytest.raises(error) as refusal:
        crowd.do(line)
    assert [cause for cause in causes if cause not in str(refusal.value)] == []


@pytest.mark.parametrize(
    "line", ["condition bobb Slow", "condition bob", "condition gho", "clear bob", "damage 1 -5", "damage 1-2"]
)
def test_a_slip_never_lands_on_the_selected_row(crowd, line):
    crowd.refuses(line, selected=crowd["ann"].id)


@pytest.mark.parametrize("text", ['he said "hi', "rolled dice 3", "a,b  [/] with trait", "龍"])
def test_prose_is_kept_as_typed(table, text):
    assert table.do(f"note {text}").events[0].text == text
    assert table.do(f"set ann notes {text}")["ann"].notes == text


def test_control_characters_are_dropped_on_entry(table):
    assert table.do("set ann name A\x1b[2J\x07n\u202en\x9b").campaign.party[0].name == "A[2Jnn"


@pytest.mark.parametrize("name", ["[/]", "Orc [boss]", "D'Arcy", "龍", "7", "party", 'the "Kid"', "a,b"])
def test_any_name_can_be_typed_in_quotes(fight, name):
    quoted = '"' + name.replace('"', '""') + '"'
    fight.do(f"set bob name {quoted}", f"damage {quoted} 1")
    assert (fight.campaign.party[1].name, fight.campaign.party[1].hp) == (name, 39)


def test_lists_can_be_spelled_out_and_read_back(table):
    table.do('set ann spells Instant Heal, "Dust, for eyes" level 2 mazes -1 tags charm,x, 2nd Wind heals cost 0')
    table.do('prepare Mix with 2 orc hidden, "hp thief" level 3 pr 9 hp 2d6 named Bo')
    before = table.campaign
    table.do(f"set ann spells {lists.spell_gear('spells', table['ann'].spells)}")
    table.do(f"amend encounter mix monsters {lists.spell_squads(before.encounters[-1].monsters)}")
    assert table.campaign == before


@pytest.mark.parametrize("command", [one for one in COMMANDS.values() if one.example], ids=lambda one: one.name)
def test_every_example_parses_on_the_sample(command, sample, open_session):
    session = open_session(sample)
    session.type("go obsidian door")
    session.type("start crypt")
    session.type("condition igl Fallen")
    assert parse(command.example, Context(session.campaign)).command is command


def test_a_list_that_ends_in_a_comma_is_refused(table):
    table.refuses("check ann,", '"ann," is not expected')
