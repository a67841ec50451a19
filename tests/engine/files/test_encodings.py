import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.common.errors import FileProblem
from engine.files.document import Document
from engine.files.encoding import decoded
from tests.support.table import Table

TEXT = '# Fridays\nname = "Café"\n\n[[party]]\nname = "Zoë"\nnotes = """\nowes 5 €\n“soon”\n"""\n'
CRLF = TEXT.replace("\n", "\r\n")


def saved(raw):
    document = Document(raw)
    return document.bytes_for(Table(TEXT).do("damage zoe 1").campaign, document.stamp)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252"])
@pytest.mark.parametrize("text", [TEXT, CRLF], ids=["LF", "CRLF"])
def test_a_save_is_utf8_with_the_same_line_ends(text, encoding):
    after = saved((("\ufeff" if encoding.endswith("e") else "") + text).encode(encoding))
    assert after == saved(text.encode())
    assert after.count(b"\r\n") == (after.count(b"\n") if text == CRLF else 0)


def test_mixed_line_ends_become_the_commoner():
    assert saved(CRLF.replace("\r\n", "\n", 1).encode()) == saved(CRLF.encode())
    assert saved(TEXT.replace("\n", "\r\n", 1).encode()) == saved(TEXT.encode())


NAMES = {
    "cp1250": ["Łowca", "Wiedźma"],
    "cp1251": ["Тролль", "Баба Яга"],
    "shift_jis": ["ゴブリン", "天狗の王"],
    "mac_roman": ["Fée", "Sorcière"],
    "cp1252": ["Señor Muñoz", "Don’t open the “door”"],
}


@pytest.mark.parametrize("encoding", NAMES)
@pytest.mark.parametrize("above", ["", "# The heroes of our Friday game, in the order that they sit.\n" * 400], ids=len)
def test_a_code_page_is_read_with_a_notice_until_it_is_saved(encoding, above):
    text = above + "".join(f'[[party]]\nname = "{name}"\nclass = "fighter"\n' for name in NAMES[encoding])
    document = Document(text.encode(encoding))
    assert [hero.name for hero in document.campaign.party] == NAMES[encoding]
    [notice] = document.warnings
    assert f"which gives {NAMES[encoding][0].split()[0]}" in notice
    after = Document(document.bytes_for(document.campaign, document.stamp))
    assert (after.campaign, after.warnings) == (document.campaign, [])


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
@example("~{abcd~} +AOk- \x1b$B")  # each would pass for another encoding
@example("# coding: latin-1\né")
def test_utf8_is_never_taken_for_anything_else(text):
    assert decoded(text.encode()) == (text, "\n", [])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_needs_no_mark(encoding):
    assert saved(TEXT.encode(encoding)) == saved(TEXT.encode())


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("name = “Café”".encode("cp1252"), "curly quotes"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
        (bytes(range(32)) * 9, "not text"),
    ],
    ids=range(3),
)
def test_what_cannot_be_read_is_refused(raw, cause):
    with pytest.raises(FileProblem, match=cause):
        Document(raw)
