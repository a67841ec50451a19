import pytest

from engine.common.errors import FileProblem
from engine.files.document import Document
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


def test_windows_1252_is_read_with_a_notice_until_it_is_saved():
    document = Document(CRLF.encode("cp1252"))
    assert document.campaign == Document(TEXT.encode()).campaign
    assert document.warnings == [
        'line 2: The text is not UTF-8, so it was read as Windows-1252, as in "Café". A save makes it UTF-8.'
    ]
    assert Document(saved(CRLF.encode("cp1252"))).warnings == []


@pytest.mark.parametrize("notes", ["„groß“", "“CAFÉ”", "«\xa0café\xa0»", "“café…”"])
def test_windows_1252_that_partly_passes_for_utf8(notes):
    assert Document(f'notes = "{notes}"'.encode("cp1252")).campaign.notes == notes.replace("\xa0", " ")


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (TEXT.encode() + b"# caf\xe9\n", "line 10: Byte 0xE9 is not UTF-8, though the rest"),
        (b'\xef\xbb\xbfformat = 1\nname = "caf\xe9"', "line 2: Byte 0xE9 is not UTF-8, though the rest"),
        (b'name = "caf\xe9"\n# \x81', "line 2: Byte 0x81 is neither"),
        ("name = “Café”".encode("cp1252"), "curly quotes"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
    ],
    ids=range(5),
)
def test_what_would_be_garbled_is_refused(raw, cause):
    with pytest.raises(FileProblem, match=cause):
        Document(raw)
