"""What holds whatever is typed."""

import re
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.common.errors import Refusal
from engine.files.document import Document
from engine.files.source import commented_lines
from engine.language.completion import completions
from engine.language.grammar import Context
from engine.language.parser import parse
from engine.language.preview import preview
from engine.schema.play import Stamp
from engine.store import disk
from tests.support.session import Session
from tests.support.strategies import ANY_LINE, EVENINGS
from tests.support.table import CAMPAIGN, Table

FEWER = settings(max_examples=settings().max_examples // 4)
COMMENTED = re.sub(r"(?m)(?<=.)$", lambda end: f"  # at {end.start()}", CAMPAIGN)


@given(st.lists(ANY_LINE, min_size=10, max_size=20))
def test_any_line_gives_a_result_or_our_own_error(lines):
    table = Table().do("start cellar")
    for line in lines:
        context = Context(table.campaign, selected=1)
        completions(line, context)
        try:
            preview(call := parse(line, context), table.campaign)
            if call.command.is_rule:
                table.do(line, selected=1)
            said = table.told.replace("\n", "")
        except Refusal as refusal:
            said = str(refusal)
        assert said
        assert not re.search("[\x00-\x1f\x7f-\x9f]", said)
        assert all(0 <= one.hp <= one.max_hp and not (one.dead and one.hp) for one in table.campaign.creatures.values())


@FEWER
@given(EVENINGS, st.sampled_from([CAMPAIGN, COMMENTED]))
def test_load_equals_save_and_comments_stay(lines, text):
    table, document = Table(text).do("start cellar"), Document(text.encode())
    for line in lines:
        with suppress(Refusal):
            table.do(line)
        raw = document.bytes_for(table.campaign, Stamp("id", 7))
        again = Document(raw)
        assert (again.campaign, again.stamp) == (table.campaign, Stamp("id", 7))
        assert [one for one in again.warnings if not one.startswith("The maze")] == []  # it may be half built
        assert list(again.campaign.party + again.campaign.monsters) == list(
            table.campaign.party + table.campaign.monsters
        )
        assert [comment for _, comment in commented_lines(text) if f"{comment}\n".encode() not in raw] == []


@FEWER
@given(EVENINGS)
def test_a_refusal_changes_nothing_and_undo_restores(lines):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ours.toml")
        path.write_text(CAMPAIGN, encoding="utf-8")
        with closing(Session(path, seed=1)) as session:
            session.type("start cellar")
            states = [session.campaign]
            for line in lines:
                files = [path.read_bytes(), session.store.places.log.read_bytes()]
                try:
                    session.type(line)
                    states.append(session.campaign)
                except Refusal:
                    assert session.campaign == states[-1]
                    assert [path.read_bytes(), session.store.places.log.read_bytes()] == files
            for direction, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
                for state in expected:
                    session.type(direction)
                    assert session.campaign == state
            assert disk.load(path).campaign == states[-1]
