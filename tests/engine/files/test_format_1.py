"""A campaign that a release saved opens whole in every later one. Never regenerate these files."""

import json
import shutil
import tomllib
from typing import get_args

from engine.files.reading import read_contents
from engine.model.events import Awarded, Entered, Event, Finished, Fixed, Left, RowRolled, Tried
from engine.schema.contents import CONTENTS
from engine.schema.fields import Problems
from engine.store import disk
from engine.store.log import Log
from engine.wording import summary
from tests.support.fixtures import FORMAT_1, holds


def keys_in(value):
    if isinstance(value, dict):
        yield from value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from keys_in(inner)


def test_it_opens_with_no_warnings_and_shows_as_it_did():
    document = disk.load(FORMAT_1)
    assert document.warnings == []
    assert holds(summary.as_json(document.campaign), json.loads(FORMAT_1.with_name("shown.json").read_bytes()))


def test_every_value_is_understood():
    data = tomllib.loads(FORMAT_1.read_text(encoding="utf-8"))
    assert holds(CONTENTS.write(read_contents(data, Problems())), data)


def test_it_uses_every_key_of_the_format():
    def declared(table):
        for field in (one for one in table.fields if not one.added):
            yield field.key
            yield from declared(field.one or field.many) if field.one or field.many else ()

    assert set(declared(CONTENTS)) <= set(keys_in(tomllib.loads(FORMAT_1.read_text(encoding="utf-8"))))


def test_its_log_is_read_whole_and_has_every_event():
    stamp = disk.load(FORMAT_1).stamp
    entries = list(Log(disk.places_of(FORMAT_1), stamp).newest_first())
    assert [entry.revision for entry in entries] == list(range(stamp.revision, 0, -1))
    since = {Awarded, Entered, Finished, Fixed, Left, RowRolled, Tried}
    assert {type(event) for entry in entries for event in entry.events} == set(get_args(Event)) - since


def test_play_goes_on_from_it(tmp_path, open_session):
    session = open_session(shutil.copytree(FORMAT_1.parent, tmp_path / "copy") / FORMAT_1.name)
    session.type("choose nobody")
    session.type("choose nobody")
    session.type("next")
    assert session.campaign.active.label == "Bob"
