"""The short cuts that keep a save quick in a large maze write what the long way would."""

import pytest
from msgspec.structs import replace

import campaigns
from engine.files import document
from engine.files.document import Document
from engine.model.state import Gear, Memory
from engine.schema.play import Stamp

SAMPLE = campaigns.SAMPLE.read_text(encoding="utf-8")
GOLD = (Gear("30 gold"),)


def saved(opened, **changes):
    campaign = replace(opened.campaign, **changes)
    raw = opened.bytes_for(campaign, Stamp("a", 1))
    assert Document(raw).campaign == campaign
    return raw


def test_what_was_played_and_remembered_reads_back_after_each_change():
    opened, names = Document(SAMPLE.encode()), ("Crypt", 'A "b" \\ c', "played = [", "龍")
    memories = tuple(Memory(room.name, entered=True) for room in opened.campaign.encounters)
    for count in (1, 4, 2, 0):
        saved(opened, played=names[:count], memories=memories[:count])
        assert b"awarded" in saved(opened, memories=(replace(memories[0], awarded=True), *memories[1:count]))


def test_neither_a_first_save_nor_the_purse_reads_the_rooms_back(monkeypatch):
    opened, texts, read_back = Document(saved(Document(SAMPLE.encode()))), [], document._read_back
    monkeypatch.setattr(document, "_read_back", lambda text, *rules: texts.append(text) or read_back(text, *rules))
    saved(opened, purse=GOLD)
    assert {"[[encounters]]" in text for text in texts} == {False}


@pytest.mark.parametrize("purse", [GOLD, ()])
def test_a_purse_that_was_written_as_tables_is_still_saved(purse):
    opened = Document(f'{SAMPLE}\n# Shared.\n[[purse]]\nname = "rope"\n'.encode())
    assert b"# Shared." in saved(opened, purse=purse)


def test_a_purse_key_that_meant_something_else_is_kept():
    opened = Document(f"purse = 12.5\n{SAMPLE}".encode())
    raw = opened.bytes_for(replace(opened.campaign, purse=GOLD), Stamp())
    assert (Document(raw).campaign.purse, b"12.5" in raw) == (GOLD, True)
