"""The full log, and the Markdown of every recap."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from engine.recap import recap
from engine.recap.markdown import escaped
from tests.support.players import told
from tests.support.table import EVENING

FIGHT = (
    "start cellar dice 9 5 3 7 1",
    "attack 1 dice 12 7 3 4 4",
    "note psst",
    "attack 1 cy dice 12 12 6",
    "end",
    "rest",
)


def written(table, *, players):
    return told(table, players=players, full=True)


def test_a_fight_can_be_followed_with_its_dice_and_hp(table):
    text = written(table.do(*FIGHT), players=False)
    headings = [line for line in text.splitlines() if line.startswith("#")]
    assert headings == [
        "# Test Maze",
        "## Friday 2026-03-06, from 19:30",
        "### Fight: Cellar",
        "#### Round 1",
        "### After the fight",
        "### Summary",
    ]
    assert r"- Ann → Orc 1, mace  \[★\] \[7\] = 17 vs 6 (P.R.)  CRITICAL" + "\n  - Orc 1 takes 7 (50 → 43)" in text
    assert text.splitlines()[-3:] == [
        "| Ann | 7 | 0 | 1 | 0 | 0 | 0 | 0 |",
        "| Cy | 0 | 0 | 0 | 0 | 0 | 1 | 0 |",
        "| All monsters | 0 | 7 | 1 | 0 | 1 | 0 | 1 |",
    ]


def test_the_players_recap_has_the_story_and_no_numbers_of_the_monsters(table):
    text = written(table.do(*FIGHT), players=True)
    assert "- Cy is slaughtered" in text
    assert [secret for secret in ("psst", "Cellar", "Ghost", "43", " 7 ", "vs") if secret in text] == []


def test_six_hours_ends_an_evening_and_the_undone_is_left_out(path, open_session):
    hours = {"start cellar": 0, "note one": 1, "note two": 7, "note three": 12.9, "note four": 13, "undo": 13}
    now = EVENING
    session = open_session(path, clock=lambda: now)
    for line, hour in hours.items():
        now = EVENING + timedelta(hours=hour)
        session.type(line)
    last, every = (
        recap(session.campaign, session.store.log.newest_first(), everything=flag, full=True) for flag in (False, True)
    )
    assert [word for word in ("one", "two", "three", "four") if f"Note: {word}" in last] == ["two", "three"]
    assert "### A fight, continued\n\n#### Round 1" in last
    assert (every.count("\n## "), "Note: one" in every) == (2, True)


@pytest.mark.parametrize("text", ["ask ann@example.com", "mailto:a_b@c-d.org", "xmpp:a@_b.c/d", "@ann and @@bob"])
def test_no_address_is_left_for_github_to_link(text):
    """It looks for them in the text as rendered, where an escape is already gone."""
    shown = MarkdownIt().renderInline(escaped(text))
    assert (shown.count("@\N{WORD JOINER}"), shown.replace("\N{WORD JOINER}", "")) == (text.count("@"), text)


@given(
    st.lists(st.sampled_from([*"\\`*_[]()<>&#|~!-+=.1a :", "amp;", "http://", "www", "龍"]), max_size=9).map("".join)
)
def test_users_text_stays_text(text):
    text = f"{text}.".strip()
    for frame in ("- {}", "## {}", "| a |\n|---|\n| {} |"):
        tokens = MarkdownIt("gfm-like", {"linkify": False}).parse(frame.format(escaped(text)))
        inline = [token for token in tokens if token.type == "inline"][-1]
        assert [(child.type, child.content) for child in inline.children] == [("text", text)]
