import pytest

from engine.language.completion import completions
from engine.language.declarations import COMMANDS
from engine.language.grammar import Context
from engine.language.parser import parse
from engine.language.preview import preview
from engine.wording.spans import plain
from tests.support.scene import reading, scene


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("att", ["attack "]),
        ("attack gh", ["attack Ghost 3 "]),
        ("attack bob o", ["attack bob Orc 1 ", "attack bob Orc 2 "]),
        ("attack 1 wi", ["attack 1 with "]),
        (
            "attack 1 with ",
            [f"attack 1 with {one} " for one in ("mace", "bow", "Talker", "hands", "Courage")],
        ),
        ("attack bob 1 with s", ["attack bob 1 with staff "]),
        ("check cy 6 trait perfect p", ["check cy 6 trait Perfect Pitch "]),
        ("damage 1,b", ["damage 1,Bob "]),
        ("cast bob fl", ["cast bob Flame "]),
        ("m4 ske", ["m4 Mystic Skeleton "]),
        ("start cel", ["start Cellar "]),
        ("set ann max", ["set ann max_hp ", "set ann max_sp "]),
        ("rule initiative s", ["rule initiative seats "]),
        ("prepare Den with 2 orc, spr", ["prepare Den with 2 orc, Sprite "]),
        ("escape cy trait ", ["escape cy trait Perfect Pitch "]),
        ("nonsense x", []),
    ],
)
def test_completion(fight, typed, completed):
    assert [one.line for one in completions(typed, Context(fight.campaign))] == completed


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a1", "Ann → Orc 1, mace vs 6 · hit 50% for 2-24 · crit 4.2% · fumble 4.9%"),
        ("attack ghost with bow", "vs 9 · hit 25% for 2-24 · mace faces 6"),
        ("attack bob", "Attacks an ally! · Ann → Bob"),
        ("attack 1-2 ann", "Orc 1 and 1 more → Ann"),
        ("check cy hard trait pitch", "Cy, check, Perfect Pitch vs 9 · success 43%"),
        ("cast bob flame on ghost", "Bob → Ghost 3, Flame vs 3 · hit 75%"),
        ("damage 1 7", "Orc 1 takes 7 (50 → 43)"),
        ("damage 1 2d6", "damage Orc 1 · rolls 2d6"),
        ("m4 ske", "add 4 Mystic Skeleton"),
    ],
)
def test_preview(fight, typed, shown):
    assert shown in plain(preview(parse(typed, Context(fight.campaign)), fight.campaign))


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("hero Anne of the Hills fighter", ['"Anne of the Hills"']),
        ("condition 1 Off balance", ['"Off balance"']),
        ("give ann weapon Sting, bow, item red herring", ['"Sting"', '"red herring"']),
        ("add Thug level 2", ['"Thug"']),
        ("set ann name Annie", ['"Annie"']),
        ("condition 1 fallen", []),
        ("add orc", []),
    ],
)
def test_a_preview_sets_a_new_name_apart(fight, typed, names):
    line = preview(parse(typed, Context(fight.campaign)), fight.campaign)
    assert [text for text, role in line if role == "new"] == names


@pytest.mark.parametrize(
    "typed",
    [
        *(
            f"{verb} "
            for verb in ("attack", "turn", "revive", "join", "hide", "reveal", "escape", "retrieve", "repair")
        ),
        *(f"{verb} " for verb in ("kill", "maim", "levelup", "check", "remove", "choose", "forget hero", "take pip")),
        *("attack pip ", "attack 1 with ", "escape wren trait ", "clear pip ", "retrieve pip ", "cast odo flame on "),
        *("wield brunna ", "drop ", "add ", "forget encounter "),
    ],
)
def test_completion_offers_only_what_would_be_accepted(typed):
    context = scene("fight")
    keywords = {param.keyword for command in COMMANDS.values() for param in command.params}
    lines = [one.line for one in completions(typed, context) if one.choice not in keywords]
    unfinished = ("attack Brunna ", "attack party ", "attack monsters ")  # they may yet be the attackers
    assert [line for line in lines if reading(line, context) == "refused" and line not in unfinished] == []
    assert bool(lines) == (typed not in ("repair ", "choose "))
