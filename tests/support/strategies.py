"""Lines that a Maze Controller might type, sensible and otherwise."""

from hypothesis import strategies as st

from engine.language.declarations import COMMANDS

WHO = st.sampled_from(["ann", "bob", "cy", "1", "2", "3", "h1", "orc", "ghost"])
TARGETS = WHO | st.sampled_from(["party", "monsters", "1-3", "ann,2"])
NAME = st.sampled_from(["Hex", "Fallen", "Mazed", '"[/]"', "龍", "D'Arcy", '"a, ""b"" # c"', "\\", "axe"])
NUMBER = st.integers(0, 14)
DICE = st.sampled_from(["", "", " dice 12 9", " dice 12 12 9", " dice 11 11 1"]) | st.builds(
    " dice 11 1 {}".format, st.integers(1, 12)
)


def _line(template, *parts):
    return st.builds(template.format, *parts)


SENSIBLE = st.one_of(
    st.sampled_from(["next", "next", "next group", "delay", "start", "start cellar", "end", "rest", "choose nobody"]),
    st.sampled_from(
        ["add 2 orc", "add ghost hidden", "add cellar", "start surprised party", "end keep Rest", "add rest"]
    ),
    st.sampled_from(
        [
            "rule at_zero_hp down",
            "rule at_zero_hp dead",
            "rule initiative seats",
            "rule hp_dice fighter 1d4, other 5",
            "rule spell_points_per_level 3",
            "rule maiming 3-8 disfigure a burn",
            "rule maiming default",
            "amend monster orc weapons bow, club damage 2d6",
            "amend monster sprite level 3",
            "amend encounter cellar monsters 2 rat, Thug level 2",
            "forget encounter cellar",
            "forget monster ghost",
        ]
    ),
    _line("attack {} {}{}", TARGETS, WHO, DICE),
    _line("attack {}{}", WHO, DICE),
    _line(
        "{} {}", st.sampled_from(["choose", "turn", "join", "revive", "retrieve", "repair", "escape", "levelup"]), WHO
    ),
    _line("{} {}", st.sampled_from(["remove", "hide", "reveal"]), TARGETS),
    _line("{} {} {}", st.sampled_from(["damage", "heal", "init", "maze", "check"]), TARGETS, NUMBER | st.just(200)),
    _line("cast bob {} on {}{}", st.sampled_from(["flame", "daze", "instant"]), TARGETS, DICE),
    _line(
        "condition {} {}{}", TARGETS, NAME, st.sampled_from(["", " turns 2", " until start bob", " until end 1 pr 2"])
    ),
    _line("clear {} {}", TARGETS, NAME),
    _line("move {} before {}", WHO, WHO),
    _line(
        "{} {} {} {}",
        st.sampled_from(["give", "take"]),
        WHO,
        st.sampled_from(["weapon", "spell", "item", "trait"]),
        NAME,
    ),
    _line("set {} {} {}", WHO, st.sampled_from(["hp", "max_hp", "sp", "max_sp", "pr", "level"]), NUMBER),
    _line("set {} {} {}", WHO, st.sampled_from(["name", "notes", "class", "resists", "weapons"]), NAME),
    _line("set {} armor {}", WHO, st.sampled_from(["yes", "no"])),
    _line("{} {}", st.sampled_from(["note", "monster", "prepare", "campaign name", "campaign notes"]), NAME),
    _line("hero {} frenetic", NAME),
    st.sampled_from(
        [
            "room Den with 2 orc, ghost hidden treasure 5 gold, axe xp 9 text Dark.",
            "room Nook quest Deep boss treasure spell Web",
            'challenge Gap trap failure "Ow" damage 1d6 mazes 6 monsters orc gives 2 teeth',
            *("link den to cellar", "link nook to den needs gap", "unlink den from cellar", "forget room den"),
            *("go den anyway", "go nook anyway", "go cellar", "try party gap", "loot ann", "loot purse", "reset den"),
            *("amend room den name Lair", "amend challenge gap name Hole", "pass 2 gold to bob", "award party 9"),
            *(
                "give cy item Harp trait Wit",
                "use cy harp",
                "stow cy harp",
                "give bob sleep, kindle",
                "rule illusions direct",
            ),
            *(
                "cast bob sleep on 1",
                "cast bob kindle on 2",
                "add bog troll",
                "condition ann Hex skips damage 1d6 rona 6",
            ),
        ]
    ),
    _line("{} {}", st.sampled_from(["kill", "maim", "drop", "break", "check", "forget hero"]), WHO),
    _line("condition {} {} for 2 rounds secret", TARGETS, NAME),
    st.sampled_from(
        ["damage failed 2d6 half", "heal passed full", "add 1d3 orc named Bo", "rest 2", "give cy helm, bow"]
    ),
)
EVENINGS = st.lists(SENSIBLE, min_size=8, max_size=30)

_KEYWORDS = sorted({param.keyword for command in COMMANDS.values() for param in command.params})
_ODD = ["dice", '"', '""', ",", "-", "0", "-1", "9" * 40, "1001d6", "1-", "²", "٣", "\x1b[2J", "\u0301", "\u0e33", "hp"]
_WORD = TARGETS | NAME | NUMBER.map(str) | st.sampled_from(_KEYWORDS + _ODD) | st.text(max_size=6)
SALAD = _line("{} {}", st.sampled_from(sorted(COMMANDS)), st.lists(_WORD, max_size=6).map(" ".join))
ANY_LINE = SENSIBLE | SALAD | _line("{} {}", SENSIBLE, _WORD) | st.text(max_size=30)
