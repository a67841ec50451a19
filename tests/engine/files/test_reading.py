import tomllib
import unicodedata
from contextlib import suppress

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from engine.common.errors import FileProblem
from engine.files.document import Document
from tests.support.fixtures import FORMAT_1
from tests.support.table import CAMPAIGN

CLEAN = """\
format = 1
name = "Café"

[[party]]
name = "Zoë"
class = "holy man"
max_hp = 1200
armor = true
helm = false
weapons = ["sword"]
traits = ["Strength"]

[[bestiary]]
name = "Orc"
pr = 9
resists = ["bow"]
"""


def read(text):
    return Document(text if isinstance(text, bytes) else text.encode())


def problem(text):
    with pytest.raises(FileProblem) as caught:
        read(text)
    return str(caught.value)


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r\n", 3).replace("true\n", "true\r"),
        CLEAN.replace("party", "Party").replace("max_hp", "Max-HP").replace("name", "NAME"),
        CLEAN.replace("holy man", "Holy Man").replace("sword", "SWORD").replace("Strength", "strength"),
        CLEAN.replace("holy man", "holy\xa0man"),
        CLEAN.replace("armor", "armour").replace("helm", "helmet"),
        CLEAN.replace("1200", '"1,200"').replace("= 1\n", '= "1"\n'),
        CLEAN.replace("1200", "1200.0"),
        CLEAN.replace("true", '"Yes"').replace("false", '"no"'),
        CLEAN.replace("pr = 9", 'pr = "Hard"'),
        CLEAN.replace('["sword"]', '"sword"').replace('["bow"]', '"bow"'),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("Zoë", "Z\\u001bo\\u0007ë"),
        CLEAN.replace("format = 1\n", ""),
    ],
)
def test_these_read_the_same_as_a_clean_file(variant):
    assert (read(variant).campaign, read(variant).warnings) == (read(CLEAN).campaign, [])


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (CLEAN.replace('"Orc"', "“Orc”"), ["line 14", "curly quotes"]),
        (CLEAN.replace("pr = 9", "pr\xa0= 9"), ["line 15", "no-break"]),
        (f"```toml\n{CLEAN}```\n", ["line 1", "code fence"]),
        (CLEAN.replace("pr = 9", "damage = 2d12"), ["line 15", "need quotes"]),
        ("", ["empty"]),
        ("# only this\n", ["empty"]),
        ('[project]\nname = "x"\n', ["not a mazectl campaign"]),
        ("format = 2\nwhatever = 1\n", ["newer"]),
        ('format = "json"\n', ["format", "json"]),
        (CLEAN.replace("[[party]]", "[party]"), ["party", "[[double brackets]]"]),
        (CLEAN + "x = " + "[" * 5000, ["nests"]),
        (CLEAN + "x = " + "[" * 30 + "]" * 30, ["nests"]),
        (CLEAN + "x." * 100_000 + "x = 1", ["nests"]),
        (CLEAN + "x = " + "9" * 5000, ["too large"]),
        (CLEAN + "x = 0x" + "f" * 5000, ["too large"]),
        (CLEAN.replace("1200", "inf"), ["max_hp", "inf"]),
        (CLEAN.replace("Zoë", "z" * 201), ["200 characters"]),
        (CLEAN + 'damage = "1001d6"', ["1,000 dice"]),
        ("".join(f'[[party]]\nname = "h{n}"\n' for n in range(1001)), ["1,001", "1,000"]),
        (CLEAN.replace("helm = false", "armour = false"), ["twice"]),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_these_are_refused_with_the_cause(text, causes):
    assert [cause for cause in causes if cause not in problem(text)] == []


def test_every_problem_is_listed_at_once():
    text = CLEAN + 'damage = "2x6"\n[[party]]\nname = "zoe"\nhp = 9\nmax_hp = 5\n[[party]]\nlevel = true\n'
    found = problem(text + '[[encounters]]\nname = "Den"\nmonsters = ["Ork"]\n').splitlines()
    assert found == [
        "party 2 (zoe), hp: Found 9, expected at most max_hp, which is 5.",
        "party 3, level: Found true, expected a whole number from 1 to 10.",
        "party 3: The key name is missing.",
        'bestiary 1 (Orc), damage: Found "2x6", expected a number up to 1,000,000 or dice such as 2d12+3.',
        'party 2 (zoe), name: Duplicate name "zoe": it is used more than once. Each needs its own.',
        'encounters 1 (Den), monsters 1, kind: No kind of monster matches "Ork". Did you mean Orc? '
        "An unknown monster needs a [[bestiary]] entry, or a level here.",
    ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("1-6", "none"), ("6-12", "none")], "row 2 (6-12) overlapping row 1 (1-6)"),
        ([("1-4", "none"), ("7-12", "none")], "a gap after row 1, with no row for 5 or 6"),
        ([("1-13", "none")], "maiming 1 (1-13), range"),
        ([("1-12", "drop")], "kill, maim"),
    ],
)
def test_a_bad_table_is_refused_by_row(rows, cause):
    table = [{"range": span, "text": "x", "effect": effect} for span, effect in rows]
    assert cause in problem(tomli_w.dumps({"format": 1, "rules": {"maiming": table}}))


@pytest.mark.parametrize(("key", "meant"), [("hpp", "hp"), ("sheild", "shield"), ("wepons", "weapons")])
def test_an_unknown_key_is_never_silent(key, meant):
    [warning] = read(CLEAN.replace("helm = false", f"{key} = 3")).warnings
    assert warning == f'party 1 (Zoë): Unknown key "{key}" is kept but not used. Did you mean {meant}?'


@pytest.mark.parametrize(
    ("keys", "hp", "max_hp", "sp", "dead"),
    [
        ("", 13, 13, 0, False),
        ('class = "fighter"\nlevel = 3', 58, 58, 0, False),
        ('class = "frenetic"\nlevel = 2\nhp = 7', 7, 7, 40, False),
        ('max_hp = 9\ntraits = "Athletic skill"', 9, 9, 0, False),
        ("hp = 0", 0, 13, 0, True),
        ('hp = 0\n[rules]\nat_zero_hp = "down"\nhp_dice = "1d4"', 0, 2, 0, False),
    ],
)
def test_defaults(keys, hp, max_hp, sp, dead):
    [hero] = read(f'[[party]]\nname = "Di"\n{keys}\n').campaign.party
    assert (hero.hp, hero.max_hp, hero.sp, hero.dead) == (hp, max_hp, sp, dead)


@pytest.mark.parametrize(("word", "slip"), [("holy man", "holy mna"), ("Strength", "Strenght"), ("bow", "sowrd")])
def test_a_slip_for_one_of_the_games_words_gets_a_warning(word, slip):
    [warning] = read(CLEAN.replace(word, slip)).warnings
    assert f'"{slip}" is kept as it is' in warning


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(inner, (*path, key))


def reads_whole_or_is_refused(raw):
    document = None
    with suppress(FileProblem):
        document = read(raw)
    if document:
        assert read(document.bytes_for(document.campaign, document.stamp)).campaign == document.campaign


JUNK = st.recursive(
    st.integers(-2, 12) | st.booleans() | st.floats() | st.text(max_size=4) | st.dates() | st.just("2d12"),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "id", "x"]), inner, max_size=2)
    ),
    max_leaves=3,
)
SAVED = FORMAT_1.read_text(encoding="utf-8")


@given(st.sampled_from(list(places(tomllib.loads(SAVED)))[1:]), JUNK | st.none())
def test_any_value_anywhere(path, junk):
    data = parent = tomllib.loads(SAVED)
    for key in path[:-1]:
        parent = parent[key]
    if junk is None:
        del parent[path[-1]]
    else:
        parent[path[-1]] = junk
    reads_whole_or_is_refused(tomli_w.dumps(data))


@given(
    st.integers(0, len(CAMPAIGN)),
    st.integers(0, 30),
    st.binary(max_size=4) | st.text("[]\"'#\n=.", max_size=4).map(str.encode),
)
def test_any_damage_to_the_bytes(at, length, junk):
    reads_whole_or_is_refused(CAMPAIGN.encode()[:at] + junk + CAMPAIGN.encode()[at + length :])
