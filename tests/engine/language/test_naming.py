"""A stray option, number or dice is used or refused. It never lands in a name, and never vanishes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.common.errors import Refusal
from engine.language.declarations import COMMANDS
from engine.language.parser import parse
from tests.support.scene import reading, scene

FIGHT = scene("fight", "room Attic", "challenge Gap", "go attic", "stock item Balm price 3", "give purse 40 gold")
# A line for each command. Free text, where anything goes, is in quotes.
LINES = {
    "attack": ["attack pip 3 with dagger"],
    "choose": [],
    "check": ["check odo hard serenity", "check odo serenity"],
    "cast": ["cast odo flame on 3"],
    "damage": ["damage odo 4 from Spikes"],
    "heal": ["heal pip 4"],
    "roll": ['roll 3d4 "Luck"'],
    "start": ["start crypt"],
    "turn": ["turn pip"],
    "init": ["init pip 4"],
    "move": ["move pip before odo"],
    "end": ["end keep Stragglers"],
    "add": ["add Zorn level 2", "add goblin named Zorn"],
    "remove": ["remove pip"],
    "join": ["join wolf"],
    **{name: [f"{name} wolf"] for name in ("ally", "foe", "flee", "surrender")},
    "hide": ["hide wolf"],
    "reveal": ["reveal mummy"],
    "kill": ["kill wolf"],
    "maim": ["maim wolf"],
    "revive": ["revive 5"],
    "condition": ["condition pip Hexed", "condition pip Hexed trait Luck"],
    "clear": ["clear pip poisoned"],
    "maze": ["maze odo hard"],
    "escape": ["escape wren"],
    "wield": ["wield brunna axe"],
    "drop": ["drop brunna axe"],
    "break": ["break brunna axe"],
    "retrieve": ["retrieve pip sling"],
    "repair": ["repair pip sling"],
    "hero": ["hero Zorn fighter", "hero Zorn ranger trait Luck"],
    "outfit": ["outfit pip"],
    "levelup": ["levelup pip trait Luck"],
    "give": [f"give pip {shelf} Zorn" for shelf in ("weapon", "spell", "trait")]
    + ["give pip weapon Zorn kind flail element smoke", "give pip dagger"],
    "take": ["take pip dagger"],
    "set": [f"set pip {field} Zorn" for field in ("name", "class", "resists", "weapons", "spells")] + ["set pip hp 4"],
    "pass": ["pass rope from brunna to pip"],
    "buy": ["buy pip weapon Zorn for 4"],
    "sell": ["sell pip dagger for 4"],
    "split": ["split gold"],
    "stock": ["stock weapon Zorn price 4"],
    "unstock": ["unstock balm"],
    "table": ['table Zorn 1-3 "Quiet"'],
    "befall": ["befall pip"],
    "use": ["use pip lute"],
    "stow": ["stow pip lute"],
    "award": ["award pip 4"],
    "go": ["go crypt"],
    "try": ["try odo gap"],
    "loot": ["loot odo"],
    "reset": ["reset crypt"],
    "map": ["map crypt"],
    "room": ["room Den with Zorn level 2", 'room Den text "Dark"', "room Den treasure weapon Zorn"],
    "challenge": ["challenge Zorn in crypt", "challenge Zorn", 'challenge Zorn success "Done"'],
    "link": ["link crypt to wolf den"],
    "unlink": ["unlink crypt from wolf den"],
    "rest": ["rest 4"],
    "select": ["select pip"],
    "sheet": ["sheet pip"],
    "edit": ["edit pip"],
    "monster": ["monster Zorn", "monster Zorn resists smoke"],
    "prepare": ["prepare Den with Zorn level 2", "prepare Den with goblin named Zorn"],
    "amend": ["amend troll name Zorn", "amend troll spells Zorn", "amend crypt monsters Zorn level 2"],
    "forget": ["forget encounter crypt"],
    "export": ["export party to heroes.csv", "export quest crypt to crypt.html replace"],
    "import": ["import monsters.csv", "import monsters.csv skip"],
    "copy": ["copy monster troll to Zorn"],
    "rule": ["rule armor_bonus 4"],
    "odds": ["odds hard"],
    "forecast": ["forecast crypt", "forecast quest crypt simple"],
    "balance": ["balance crypt fair"],
    "wander": ["wander fair"],
    "generate": ["generate Zorn rooms 5 hard"],
    "recap": ["recap players"],
    "restore": ["restore 4"],
    "serve": ["serve lan", "serve lan new link port 8000"],
    "theme": ["theme dark"],
    "symbols": ["symbols ascii"],
    **{name: [f"{name} 4"] for name in ("undo", "redo", "history")},
}
FREE_TEXT = {
    "note",
    "share",
    "find",
    "help",
    "bestiary",
    "encounters",
    "rules",
    "shop",
    "tables",
    "campaign",
    "open",
    "new",
    "save",
    "fix",
}
NUMBERED = {"end": "keep", "prepare": "name", "room": "name", "generate": "name"}  # as in "Ambush 2"
STRAYS = [
    *("7", "2d8", "d6", "7 rounds", "for 7 rounds", "7 hp", "level 7", "lvl 7", "levle 7", "hp 7", "pr 7", "cost 7"),
    *("rona 7", "vs 7", "turns 7", "damage 2d8", "hidden", "secret", "hiden", "trait Wit", "until end odo"),
    *("element fog", "weak to fog", "hp=7", "lvl7", "(hidden)"),
]
WITH_STRAYS = [(line, stray) for lines in LINES.values() for line in lines for stray in STRAYS]


def names_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        yield from (name for one in (value.values() if isinstance(value, dict) else value) for name in names_in(one))
    elif hasattr(value, "__struct_fields__"):
        yield from names_in(tuple(getattr(value, field) for field in value.__struct_fields__))


def assert_used_or_refused(line, at, stray):
    words = line.split()
    strayed = " ".join([*words[:at], stray, *words[at:]])
    try:
        call = parse(strayed, FIGHT)
    except Refusal:
        return
    assert call[:3] != parse(line, FIGHT)[:3], f"it vanished: {strayed}"
    for name in names_in(call.args):
        if " " in name and not (name.endswith(" 7") and name == call.args.get(NUMBERED.get(call.command.name))):
            assert set(stray.split()).isdisjoint(name.split()), f"{strayed}: {name}"


def test_every_command_that_takes_arguments_has_a_line_here():
    assert {name for name, one in COMMANDS.items() if one.places} - FREE_TEXT - set(LINES) == set()


@pytest.mark.parametrize("line", [line for lines in LINES.values() for line in lines])
def test_a_stray_at_the_end(line):
    for stray in STRAYS:
        assert_used_or_refused(line, len(line.split()), stray)


@pytest.mark.parametrize("line", [line for name, lines in LINES.items() if COMMANDS[name].is_rule for line in lines])
def test_real_dice_are_all_dice_and_change_nothing_else(line):
    assert parse(f"{line} dice 3 7 9", FIGHT)[1:3] == (parse(line, FIGHT).args, (3, 7, 9))


@given(st.sampled_from(WITH_STRAYS), st.data())
def test_a_stray_after_any_name(pair, data):
    line, stray = pair
    places = [at for at, word in enumerate(line.split(), 1) if word.istitle()]
    assert_used_or_refused(line, data.draw(st.sampled_from(places or [len(line.split())])), stray)


ORDINARY = ["Will with Wisp", "Hear through walls", "Room 12", "The Hidden One", "the hidden one", "Kind Word"]
ORDINARY += ["Brain Damage", "hell hounds", "Big Weak Goblin", "2nd Wind", "Thirst for Blood", "R2D2"]


@pytest.mark.parametrize("name", ORDINARY)
@pytest.mark.parametrize(
    "line", ["hero {} fighter", "monster {} level 2", "add {} level 2", "condition pip {}", "give pip spell {}"]
)
def test_ordinary_names_need_no_quotes(line, name):
    assert name in names_in(parse(line.format(name), FIGHT).args)


@pytest.mark.parametrize("name", ["1,000 gold", "rope 50 ft", "poisoned apple", "vial of poison", "Key to Room 12"])
def test_nor_do_ordinary_items(name):
    assert reading(f"give pip item {name}", FIGHT) == f"give gifts=items:{name} owner=Pip"


@pytest.mark.parametrize("name", ["Haste for 3 rounds", "bow, dagger", "2d4 wolves", "Wren fighter", "Al with axe"])
def test_whatever_a_campaign_already_calls_things_still_matches(fight, name):
    quoted = f'"{name}"'
    fight.do(
        f"condition ann {quoted}", f"clear ann {name}", f"give ann weapon {quoted}", f"attack 1 with {name} dice 2"
    )
    assert (fight.conditions("ann"), fight.roll.using) == ([], name)
    assert len(fight.do(f"take ann weapon {name}")["ann"].weapons) == 3
    fight.do(
        f"monster {quoted}", f"add {name}", f"amend monster {name} pr 9", "remove 4", f"hero {quoted} frenetic hp 9"
    )
    assert fight.do(f"attack 1 {name} dice 2", f"damage {name} 2")[quoted].hp == 7


def test_a_trait_that_holds_a_keyword_is_not_cut_in_two(table):
    roll = table.do("give ann trait Hand to Hand", "check ann 6 trait Hand to Hand dice 3 4").roll
    assert (roll.trait, roll.label) == ("Hand to Hand", "")
