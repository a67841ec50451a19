"""Strings of several lines."""

import pytest

from engine.files.document import Document
from tests.support.saving import played
from tests.support.table import Table

PROSE = [
    '"""\nOwes the "Guild".\n\n  Fears fire.\n"""',
    "'''\nC:\\maps\nhp = 3\n[[party]]'''",
    '"""One long \\\n   line."""',
    '"""\nQuests:\n# 1 the door"""',
    "'''\n# Ann\n\n# more'''",
]


@pytest.mark.parametrize("comment", ["", " # ours"])
@pytest.mark.parametrize("line", ["damage ann 3", "damage ann 99", "condition ann Hex", "rule hp_dice 1d4"])
@pytest.mark.parametrize("key", ["notes", "story"])
@pytest.mark.parametrize("prose", PROSE, ids=range(len(PROSE)))
def test_prose_stays_as_it_was_written(prose, key, line, comment):
    entry = f'[[party]]\nname = "Ann"{comment}\narmour = "yes"\n{key} = {prose}\n'
    assert entry in played(f'{entry}\n[[party]]\nname = "Bob"\n', line)


@pytest.mark.parametrize("prose", PROSE, ids=range(len(PROSE)))
@pytest.mark.parametrize(
    ("frame", "line"),
    [
        ('name = "Ours"\nnotes = {}\n[[party]]\nName = "Ann"\n', "campaign name Theirs"),
        ('[[party]]\nname = "Ann"\n[[party.items]]\nName = "map"\nnotes = {}\n', "give ann item rope"),
        ('[[bestiary]]\nName = "Imp"\nnotes = {}\n', "amend monster imp damage 2d6"),
        ('[[encounters]]\nName = "Den"\nnotes = {}\n', "amend encounter den name Pit"),
    ],
)
def test_so_it_does_in_any_table(frame, line, prose):
    after = played(frame.format(prose), line)
    assert (f"notes = {prose}\n" in after, "Name = " in after) == (True, True)


@pytest.mark.parametrize("comment", ["", " # ours"])
def test_new_prose_is_written_in_lines(comment):
    text = f'[[party]]\nname = "Ann"{comment}\n'
    wanted, document = Table(text + 'notes = "a\\nb"').campaign, Document(text.encode())
    assert b'notes = """\na\nb"""' in document.bytes_for(wanted, document.stamp)


def test_a_carriage_return_in_an_unknown_key_is_kept():
    assert r'"a\r\nb"' in played('[[party]]\nname = "Ann"\nstory = "a\\r\\nb"\n', "condition ann Hex")
