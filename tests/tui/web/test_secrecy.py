"""Every byte that is sent is the same, whatever the Maze Controller does in secret."""

import asyncio
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.common.errors import Refusal
from engine.common.text import in_quotes
from tests.support.session import Session
from tests.support.soaks import soak
from tests.support.strategies import SENSIBLE
from tests.support.table import CAMPAIGN
from tests.support.web import Stream, ask, served
from tui.web import feed as feeds
from tui.web.feed import Feed

SETTING = ["add Lurker level 3 hp 8675 hidden", "set h1 resists acid", "start cellar dice 9 5 3 1 7 1"]
SECRETS = [b"Lurker", b"h1", b"8675", b"acid", b"whisper", b"Omen"]
IN_SECRET = [
    "note whisper",
    "roll 3d6 whisper",
    "check ann 9 dice 3",
    "set ann notes whisper",
    "set 1 pr 11",
    "set 1 resists acid",
    "damage h1 3",
    "add Lurker level 2 hidden",
    "condition h1 Omen",
    "condition ann Omen secret pr 2",
    "condition 1 Omen secret",
    "attack h1 ann dice 2",
    "prepare Den with 3 orc",
    "room Omen treasure 8675 gold text whisper",
    "monster Omen level 4",
    "campaign notes whisper",
]


@settings(max_examples=settings().max_examples // 5)
@given(st.lists(st.tuples(SENSIBLE, st.sampled_from(IN_SECRET)), min_size=4, max_size=10))
def test_no_secret_command_changes_a_byte(pairs):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ours.toml")
        path.write_text(CAMPAIGN, encoding="utf-8")
        with closing(Session(path, 1)) as session:
            for line in SETTING:
                session.type(line)
            for line, secret in pairs:
                with suppress(Refusal):
                    if not line.startswith(("reveal", "join")):
                        session.type(line)
                before = Feed(path).read()
                assert [one for one in SECRETS if one in before] == []
                with suppress(Refusal):
                    session.type(secret)
                    assert Feed(path).read() == before, secret
                    session.type("undo")
                    assert Feed(path).read() == before, secret


def test_nothing_at_all_is_sent_for_them(session, path, until_read):
    for line in SETTING:
        session.type(line)
    with served(path) as url, Stream(url) as page:
        before, answers = page.state(), [ask(url + name) for name in ("", "state")]
        for line in IN_SECRET:
            session.type(line)
            until_read()
            assert [ask(url + name) for name in ("", "state")] == answers
        session.type("share A bell tolls")
        assert page.state() == before | {"news": [[{"kind": "shared", "text": "A bell tolls"}], *before["news"]]}


@pytest.mark.parametrize(
    "planning", [["balance Den deadly"], soak(["generate Salt Mines rooms 5 easy", "balance Den deadly"])]
)
def test_nor_for_preparing_a_whole_maze_or_mending_the_past(mazectl, sample, tmp_path, planning):
    sheet = tmp_path / "monsters.csv"
    sheet.write_text("name,level\nLurker,3\n", encoding="utf-8")
    mazectl("run", sample, "remove igl, fre", "set par hp 5")  # so that the trial fights are short
    assert mazectl("run", sample, "go obs", "note whisper", "add 2 rat", "start")[0] == 0
    before = Feed(sample).read()
    for line in [
        "fix 3 note a louder whisper",
        "undo",
        "redo",
        f"import {in_quotes(str(sheet))}",
        "copy monster Lurker to Elder Lurker",
        "prepare Den with 2 Lurker",
        "amend Den monsters 1 gorville",
        *planning,
        "link obsidian door to dry well secret",
        'challenge Pit in obs trap rona 6 failure "A whisper." damage 2d12',
        "amend obsidian door read_aloud whisper",
        "amend music room name Omen",
    ]:
        assert mazectl("run", sample, line, "--seed", 1)[0] == 0, line
        assert Feed(sample).read() == before, line


def test_no_number_of_them_pushes_old_news_out(session, path):
    session.type("share A bell tolls")
    before = Feed(path).read()
    for _ in range(301):
        session.type("note whisper")
    assert Feed(path).read() == before


def test_nor_does_a_round_that_turns_on_a_hidden_monster(session, path):
    for line in ["start cellar dice 9 5 3 7 1", *(f"share bell {n}" for n in range(25)), *["next"] * 5]:
        session.type(line)
    before = Feed(path).read()
    assert session.campaign.active.hidden
    session.type("next")
    assert (Feed(path).read(), session.campaign.fight.round) == (before, 2)


def test_a_file_cut_short_anywhere_shows_nothing_new(session, path):
    """Without its last line it is valid, and the ghost is in plain sight."""
    session.type("add ghost hidden")
    whole, feed = path.read_bytes(), Feed(path)
    feed.publish(before := feed.read())
    for end in [at for at, byte in enumerate(whole) if byte == ord("\n")]:
        path.write_bytes(whole[:end])
        assert feed.read() == before


@pytest.mark.parametrize("changes", [[], [4, 9, 19, 21]])
def test_the_beats_keep_their_own_time(path, changes):
    async def beats():
        loop, now, times = asyncio.get_running_loop(), 0, []
        loop.time = lambda: now

        async def listen():
            async for event in feed.events():
                times.extend([now] * (event == feeds.BEAT))

        feed = Feed(path)
        listening = asyncio.create_task(listen())
        for now in range(35):
            if now in changes:
                feed.publish(b"%d" % now)
            for _ in range(5):
                await asyncio.sleep(0)
        feed.close()
        await listening
        return times

    assert asyncio.run(beats()) == [10, 20, 30]
