"""A bestiary is read as spreadsheets save it, and written so that it reads back the same."""

import csv
import io

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from engine.common.errors import MazeError
from engine.exchange import delimited, exported_rows, monster_sheet
from engine.files.document import Document
from engine.model.state import Gear, Kind
from engine.rules.bestiary import built_in

PLAIN = 'name,level,pr,max_hp,resists,notes\nFée,7,9,3d12,"bow, fire","Says ""no"".\n\nTwice."\nOgre,2,-2,1200,,\n'
KINDS = (Kind("Fée", 7, 9, "3d12", resists=("bow", "fire"), notes='Says "no".\n\nTwice.'), Kind("Ogre", 2, -2, "1200"))


def read(text):
    return monster_sheet.read(text if isinstance(text, bytes) else text.encode())[0]


def exported(kinds):
    return delimited.written(exported_rows.of_bestiary(kinds))


def saved(separator=",", **how):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **how).writerows(csv.reader(io.StringIO(PLAIN)))
    return out.getvalue()


def with_headings(headings):
    return headings + PLAIN[PLAIN.index("\n") :]


LAYOUTS = {
    "plain": PLAIN,
    "semicolons": saved(";"),
    "tabs": saved("\t"),
    "bars": saved("|"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "sep line": "sep=;\r\n" + saved(";"),
    "quoted sep line": '"sep=:"\n' + saved(":"),
    "title": 'Monsters, of the "Deep" maze\n\n' + saved(";"),
    "details above": "Name,My monsters\nSaved,today\n,,,,,\n" + PLAIN,
    "empty rows": PLAIN.replace("Ogre", ",,,,,\n\n  \nOgre") + ",,,,,\n\n",
    "trailing columns": saved(lineterminator="¶").replace("¶", ",,,\n"),
    "leading column": "," + saved(lineterminator="¶").replace("¶", "\r\n,"),
    "short rows": PLAIN.replace("1200,,", "1200"),
    "padded": PLAIN.replace(',"bow, fire",', ' ,  "bow, fire" , ').replace("Ogre,2", " Ogre\xa0,\xa02 "),
    "worded": with_headings("NAME,Lvl,P.R.,Hit\xa0Points,Resistances,Notes:"),
    "worded otherwise": with_headings('Monster,Level,Protection RONA,"HP\n(dice)",resists,note'),
    "headings again": PLAIN.replace("Ogre", "name,level,pr,max_hp,resists,notes\nOgre"),
    "second table": PLAIN.replace("Ogre,2,-2,1200,,", "HP,P.R.,Name,Level\n1200,-2,Ogre,2"),
    "points": PLAIN.replace(",7,9,", ",7.0,9.00,").replace("1200", '"1,200"'),
    "decimal commas": saved(";").replace(";7;9;", ";7,0;9,00;").replace("1200", "1.200"),
    "spaced thousands": saved(";").replace("1200", "1\u202f200"),
    "typeset numbers": PLAIN.replace("-2", "−２").replace("1200", "1.2E+03"),
    "dashes for nothing": PLAIN.replace("1200,,", "1200,—,"),
    "a list in words": PLAIN.replace('"bow, fire"', "BOW and fire."),
    "named RONA": PLAIN.replace(",9,", ",Hard,"),
    "comments": "```csv\n" + PLAIN + "# saved today\n```\n",
    "a row that is commented out": PLAIN + "# Imp,1,3\n",
    "plural headings": with_headings("Monsters,Levels,PR,HPs,Resists,Notes"),
    "thousands and a fraction": PLAIN.replace("1200", '"1,200.00"'),
    "no for nothing": PLAIN.replace("1200,,", "1200,FALSE,"),
    "None. for nothing": PLAIN.replace("1200,,", "1200,None.,"),
    "rows that are only numbered": PLAIN.replace("notes", "notes,#,Met") + ",,,,,,3,FALSE\n",
    "a line under the headings": PLAIN.replace("Fée", "---,---,---\nFée"),
    "MS-DOS": PLAIN + "\x1a",
    "text formulas": PLAIN.replace("Ogre", '"=""Ogre"""'),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout(layout):
    assert read(LAYOUTS[layout]) == KINDS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("layout", ["tabs", "sep line", "CR"])
def test_any_encoding(encoding, layout):
    assert read(LAYOUTS[layout].encode(encoding)) == KINDS


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (PLAIN + "Imp,eleven\n", ["line 6", "level", "eleven"]),
        (("Title\n\n" + PLAIN + "\n\nImp,11\n").replace("\n", "\r"), ["line 10", "from 1 to 10"]),
        (PLAIN + "Imp,2.5\n", ["line 6", "2.5"]),
        (PLAIN + "Imp,1,3,lots\nElf,0\n", ["line 6", "lots", "line 7"]),
        (PLAIN + "Imp,1,3,1.000\n", ["line 6", "thousands or a fraction"]),
        (PLAIN + "Imp,1,3,4,#REF!\n", ["line 6, resists", "spreadsheet's error"]),
        (PLAIN + "#N/A,1\n", ["line 6, name", "spreadsheet's error"]),
        (PLAIN + ",3\n", ["line 6", "no name"]),
        (PLAIN + "OGRE,3\n", ["line 6", "on line 5 too"]),
        (PLAIN + "Total,9,7,1200\n", ["line 6", "totals"]),
        (PLAIN + "Imp,1,3,4,bow,fire,Small\n", ["line 6", "7 cells, under 6 headings"]),
        (PLAIN + 'Imp,1,3,4,,"Small\nElf,1,3,4,,"Tall"\n', ["line 6", "double quote"]),
        ("name,hp,Hit Points\nImp,4,4\nElf,4,5\n", ["line 3, Hit Points", "another column"]),
        ("name,tricks\nImp,[{ name = Hex }]\n", ["line 2, tricks", "not valid TOML"]),
        ('name,conditions\nImp,"[{ name = ""Hex"", turns = -1 }]"\n', ["line 2", "turns"]),
        ("name,other_keys\nImp,{ level = 3 }\n", ["line 2", "no column"]),
        (PLAIN + "Imp,1,3,20-10\n", ["line 6", "one number"]),
        (PLAIN + "Imp,1,3,4,TRUE\n", ["line 6, resists", "names"]),
        (PLAIN + "Imp,1,3,4,Err:502\n", ["line 6", "spreadsheet's error"]),
        (PLAIN + "Imp,1,3,4,,#BEZUG!\n", ["line 6", "spreadsheet's error"]),
        (PLAIN + "Undead Total,9,7,1200\n", ["line 6", "totals"]),
        (PLAIN + "TOTAL (2),9,7,1200\n", ["line 6", "totals"]),
        ("Name,Hit Dice\nImp,3\n", ["line 2, Hit Dice", "3d12"]),
        ("name,weapons\nImp,bite (1d6 poison)\n", ["line 2, weapons", "and its damage"]),
        ("name,weapons\nImp,2d6\n", ["line 2, weapons", "and its damage"]),
        ("Name,Imp,Elf\nLevel,1,2\nHP,3,4\n", ["Transpose"]),
        ("Monsters,,\nImp,1,3\n", ["column called name"]),
        ("Imp,1,3\n", ["column called name"]),
        ("", ["column called name"]),
        ("name,level\n", ["no monsters"]),
        (b"PK\x03\x04\x00\x00", ["damaged"]),
        (b"\xd0\xcf\x11\xe0\x00", ["older workbook"]),
        ('"name,level"\n"Imp,3"\n', ["line 1", "in one cell"]),
        ('"name;level",,\n"Imp;3",,\n', ["line 1", "in one cell"]),
        ('name,level,resists\n"Imp,3,""bow, fire"""\n', ["line 2", "in one cell"]),
        ('name,level,resists\nElf,2,\n"Imp,3,""bow, fire"""\n', ["line 3", "in one cell"]),
        ("name,level\n" + "Imp,0\n" * 31, ["line 21", "20 of 31 errors"]),
    ],
)
def test_a_bad_row_refuses_them_all_and_names_its_line(text, causes):
    with pytest.raises(MazeError) as refusal:
        read(text)
    assert [cause for cause in causes if cause not in str(refusal.value)] == []


@pytest.mark.parametrize(
    "text", ["Name;;\nImp;;\n", "Monster\nName,Habitat\nImp,\n", "name\nImp", "Monster\nName\nImp", "Creature\t\nImp\t"]
)
def test_names_alone(text):
    assert read(text) == (Kind("Imp"),)


def test_unknown_columns_are_kept_in_the_notes():
    kinds, remarks = monster_sheet.read(b"Kind,Name,Levle,Notes,\nundead,Wight,3,Cold.,rare\n")
    assert kinds == (Kind("Wight", notes="Cold.\nKind: undead\nLevle: 3\ncolumn 5: rare"),)
    assert remarks[1:] == ["Kept in the notes: Kind, Levle (did you mean level?) and column 5"]


def test_what_was_left_to_its_default_is_said():
    _, remarks = monster_sheet.read(b"Name,HP,Damage,Weapons\nImp,3,-\nElf,,d6\nRat,2,,bite (d4)\n")
    assert remarks == [
        "Not given, so by default: all have level 1 and P.R. 6; hit points by level for Elf; damage by level for Imp"
    ]
    assert monster_sheet.read(b"Name,Level,PR,HP,Damage\nImp,1,6,3,d6\n")[1] == []


@pytest.mark.parametrize(
    ("heading", "cell", "values", "is_noted"),
    [
        ("HP", "115 (10d12+50)", {"max_hp": "10d12+50"}, False),
        ("HP", "7 (2d8 − 2)", {"max_hp": "2d8-2"}, False),
        ("HP", "2d6 (7)", {"max_hp": "2d6"}, False),
        ("HP", "30 (2d6)", {"max_hp": "30"}, True),
        ("HP", "12 hp", {"max_hp": "12"}, False),
        ("PR", "9 (thick hide)", {"pr": 9}, True),
        ("Damage", "2d6 Claws", {"damage": "2d6"}, True),
        ("Damage", "Claws (2d6)", {"damage": "2d6"}, True),
        ("Damage", "10 (2d6 + 3) slashing", {"damage": "2d6+3"}, True),
        (
            "Damage",
            "d4 Bite or 2d6 Claws",
            {"weapons": (Gear("Bite", damage="1d4"), Gear("Claws", damage="2d6"))},
            False,
        ),
    ],
)
def test_figures_as_monster_lists_print_them(heading, cell, values, is_noted):
    assert read(f"Name,{heading}\nImp,{cell}\n") == (Kind("Imp", **values, notes=f"{heading}: {cell}" * is_noted),)


def test_columns_of_one_list_are_joined_and_dice_after_a_name_are_its_damage():
    [kind] = read('name,Weapon 1,Weapon 2,tricks\nImp,SWORD,"claws (2d6 + 1); bite d4",Sleep\n')
    assert kind.weapons == (Gear("sword"), Gear("claws", damage="2d6+1"), Gear("bite", damage="1d4"))
    assert kind.spells[0].condition.name == "Asleep"


@pytest.mark.parametrize(
    ("cell", "weapons"),
    [
        *(
            (one, [("claws", "2d6")])
            for one in ("claws(2d6)", "claws [2d6]", "claws – 2d6", "claws (2d6 damage)", "2d6 claws", "2d6 (claws)")
        ),
        ("claws (2d6+1d4)", [("claws", "2d6+1d4")]),
        ("claws (1d6) and bite (2d6)", [("claws", "1d6"), ("bite", "2d6")]),
        ("sword/bow; axe; and club", [("sword", None), ("bow", None), ("axe", None), ("club", None)]),
        ("ball and chain", [("ball and chain", None)]),
    ],
)
def test_weapons_however_they_are_worded(cell, weapons):
    [kind] = read(f"name,weapons\nImp,{cell}\n")
    assert [(one.name, one.damage or None) for one in kind.weapons] == weapons


@pytest.mark.parametrize("lone", ["Winged Monkeys", "K9", "Undead", "Level 2", "Forest:", "Source: my notes"])
@pytest.mark.parametrize("rows", ["{},\nGhoul,2", "Ghoul,2\n\n{}", "Ghoul,2\n,\n{}\nWolf,1"])
def test_a_lone_name_among_fuller_rows_is_refused_until_it_is_settled(lone, rows):
    sheet = f"Name,Level\n{rows}\n"
    line = sheet[: sheet.index("{")].count("\n") + 1
    with pytest.raises(MazeError, match=f'^line {line}: "{lone}".*give it a level.*put # before it'):
        read(sheet.format(lone))
    assert lone in [kind.name for kind in read(sheet.format(f"{lone},1"))]
    assert {kind.name for kind in read(sheet.format(f"#{lone}"))} <= {"Ghoul", "Wolf"}


def test_titles_and_comments_are_named_as_they_are_passed_over():
    kinds, remarks = monster_sheet.read(b"Mine\nName,Level\nGhoul,2\n# old\n\nThe wood\nLevel,Name,HP\n1,Wolf,3\n")
    assert [kind.name for kind in kinds] == ["Ghoul", "Wolf"]
    assert remarks[-1] == "Passed over, as a title or a comment: Mine (line 1), # old (line 4) and The wood (line 6)"


def test_a_vaguer_heading_gives_way_to_a_plainer_one():
    kinds = read("Monster,Kind,Hit Dice,HP\nGhoul,undead,3,13\n")
    assert kinds == (Kind("Ghoul", max_hp="13", notes="Kind: undead\nHit Dice: 3"),)


def test_tabs_with_no_quoting_as_google_sheets_saves_them():
    assert read('name\tnotes\r\nImp\t"No," it says') == (Kind("Imp", notes='"No," it says'),)


@pytest.mark.parametrize("text", ["=1+1", "+1 imp", "-x", "@SUM(A1)", "'=1", "''+1", '="007"', "＝1"])
def test_a_formula_stays_text(text):
    kind = Kind(text, resists=(text,), weapons=(Gear(text),), notes=text, origin=text)
    raw = exported([kind])
    [_, row] = csv.reader(io.StringIO(raw.decode("utf-8-sig")))
    assert (row.count(f"'{text}"), read(raw)) == (5, (kind,))


def test_every_cell_is_quoted_so_that_no_other_separator_splits_one():
    [_, row] = exported([Kind("a;=1+1")]).decode().splitlines()
    assert row.startswith('"a;=1+1","1","6",""')


def test_the_built_in_bestiary_reads_back_the_same():
    raw = exported(built_in())
    assert read(raw) == built_in()
    assert b'"Night Hag","7","6","","","","","","Dread, Sleep",' in raw


_ODD = [
    "none",
    "-",
    "name",
    "level",
    "Total",
    "Rat total",
    "Undead",
    "Err:502",
    "no",
    "Sleep and Web",
    "'Total",
    "# x",
    "#N/A",
    "sep=;",
    "7.0",
    "[x",
    "{",
    "Bite 2d6",
    "a (b, c)",
]
_TEXT = st.text("ab ,;\t\n\"'=+-@#[](){}\\|é龍0", max_size=12) | st.sampled_from(_ODD) | st.text(max_size=6)
_NAME = st.builds("{}x{}".format, _TEXT, _TEXT) | st.sampled_from(
    [*_ODD, "Sleep", "Web", "Mazed", "Instant Heal", "bow"]
)
_DICE = st.sampled_from([1, 1000, "2d6+1", "5-1d4", "4d6kh3"])
_RONA = st.integers(-1000, 1000)


def _table(**optional):
    own = st.sampled_from([3, "=x", True, [1, {"a b": "\n"}], {"deep": {}}])
    return st.fixed_dictionaries({"name": _NAME}, optional=optional | {"my own": own})


_CONDITION = _NAME | _table(rona=_RONA, turns=st.integers(0, 9), secret=st.booleans(), damage=_DICE, trait=_NAME)
_GEAR = _NAME | _table(
    damage=_DICE,
    mazes=_RONA,
    cost=st.integers(0, 9),
    condition=_CONDITION,
    tags=st.lists(_NAME, max_size=2),
    notes=_TEXT,
)
_KIND = _table(
    level=st.integers(1, 10),
    pr=_RONA,
    **dict.fromkeys(["max_hp", "damage"], _DICE),
    **dict.fromkeys(["resists", "weak_to"], st.lists(_NAME, max_size=2)),
    **dict.fromkeys(["weapons", "tricks"], st.lists(_GEAR, max_size=2)),
    conditions=st.lists(_CONDITION, max_size=2) | st.just(5),  # as a file of the first release may have it
    **dict.fromkeys(["notes", "origin"], _TEXT),
)


@given(_KIND)
def test_any_bestiary_reads_back_the_same(entry):
    kinds = Document(tomli_w.dumps({"bestiary": [{"name": "First"}, entry]}).encode()).campaign.bestiary
    assert read(exported(kinds)) == kinds


@given(st.text('name,level;\t"\n\r 7x[=\0'), st.sampled_from(["", "name,level\n", "name;tricks\n", "sep="]))
def test_any_text_gives_monsters_or_our_own_error(text, start):
    try:
        assert read(start + text)
    except MazeError as refusal:
        assert str(refusal)
