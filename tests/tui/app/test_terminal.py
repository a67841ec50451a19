"""The real program in a real pseudo-terminal."""

import os
import re
import shutil
from pathlib import Path
from random import Random

import pytest

import campaigns
from engine.store import disk
from tests.support.terminal import ENTER, ESCAPE, QUIT, REDO, UNDO, environment, launch

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pty")


def test_a_whole_fight_with_a_quit_in_the_middle():
    shipped = campaigns.SAMPLE.read_bytes()
    with launch("--seed", 1) as app:
        app.wait_for("Party", "Room", "Map", "Roll log", "181/181")
        app.send("m2 ske dice 7 7 7 7\rs dice 9 4 2 6\r").wait_for("Round 1", "▶ Iglacia", "Monsters", "Initiative")
        app.send("a1 dice 12 12 6\r").wait_for("SLAUGHTER", "✝ Mystic Skeleton 1")
        app.send(" a par dice 11 2 6\r").wait_for("FUMBLE", "Enter chooses")
        app.send("choose fre dice 2 3\r").wait_for("miss")
        app.send("a par dice 9 5\r ").wait_for("91/96", "▶ Pardue")
        assert app.send(QUIT).wait_for_exit() == 0
    with launch() as app:
        app.wait_for("Round 1", "▶ Pardue", "91/96", "takes 5 (96 → 91)")
        app.send(UNDO * 2).wait_for("96/96", "Undid")
        app.send(REDO * 2 + "a2 dice 8 9 9\r").wait_for("Enter ends the fight")
        app.send("end\r").wait_for("The fight ends in round 1", "Enter rests the party")
        app.send("\x1b[B" + ENTER).wait_for("black", "Rusted wheel", "91/96")
        assert app.send(QUIT).wait_for_exit() == 0
    assert b"Traceback" not in app.output
    assert campaigns.SAMPLE.read_bytes() == shipped


def test_a_burst_does_what_slow_typing_does(path, tmp_path):
    keys = [
        *"m4 ske\rs\rdx\x7f2\r  ?atta",
        ESCAPE,
        *"oops",
        ESCAPE,
        *"Odds\r",
        ESCAPE,
        *"hero\rDi\tfren\r",
        "\x1b[B",
        *f"d1\r\x14d9\r\x14{UNDO}{REDO}note 龍 [/]\rcampaign name Done\r",
    ]
    twin = Path(shutil.copy(path, tmp_path / "twin.toml"))
    with launch(path, "--seed", 3) as fast, launch(twin, "--seed", 3) as slow:
        fast.wait_for("Roll log").send("".join(keys))
        slow.wait_for("Roll log")
        for key in keys:
            slow.send(key).show(slow.read(0.01))
        for app in (fast, slow):
            app.wait_for("Campaign name: Done", "Note: 龍 [/]")
            assert app.send(QUIT).wait_for_exit() == 0  # the preview shows that text before Enter has saved it
    assert disk.load(path).campaign == disk.load(twin).campaign
    assert (disk.load(path).stamp.revision, disk.load(path).campaign.party[-1].name) == (11, "Di")


def notes_in(path, mazectl):
    return re.findall(r"Note: (.*)", mazectl("recap", path)[1])


@pytest.mark.parametrize("how", ["send", "trickle"])
def test_input_types_the_same_whole_or_a_byte_at_a_time(path, mazectl, how):
    keys = (
        "\x1b[200~note pasted 龍\x1b[201~\r"
        "note arow\x1b[D\x1bOD\x1b[114;1;114u\r"
        "note one two three\x1b\x7f\x1b\x7f🐉\r"
        "note b c\x1bb\x1bbA \r"
        "oops\x1bnote after Escape\r"
        "oops\x1bbestiary\r\x1bnote last\r"
    )
    # A busy machine may stretch one of the pauses, so the program is told to be patient.
    with launch(path, env=environment(ESCDELAY="30000")) as app:
        getattr(app.wait_for("Roll log"), how)(keys.encode())
        assert app.wait_for("Note: last").send(QUIT).wait_for_exit() == 0
    assert notes_in(path, mazectl) == ["pasted 龍", "arrow", "one 🐉", "A b c", "after Escape", "last"]


def test_escape_acts_with_no_key_after_it(path):
    with launch(path) as app:
        app.wait_for("Roll log").send("?").wait_for("undo, redo").send(ESCAPE).wait_for("Roll log", "^z undo")


def test_a_paste_that_never_ends_does_not_take_the_keyboard_with_it(path):
    with launch(path) as app:
        assert app.wait_for("Roll log").send("\x1b[200~note half" + QUIT).wait_for_exit() == 0


def test_bytes_that_are_not_utf8_are_typed_and_old_clicks_are_not(path, mazectl):
    with launch(path, size=(120, 30)) as app:
        app.wait_for("Roll log").send(b"note caf\xe9\x1b[M \x84%\x1b[M#\x84% noir\r" + QUIT.encode())
        assert app.wait_for_exit() == 0
    assert notes_in(path, mazectl) == ["café noir"]


def test_the_kitty_keyboard(path):
    with launch(path) as app:
        app.wait_for("Roll log").send("damage ann \x1b[57358;65;65u\x1b[57406u\x1b[57406;1:3u\x1b[13u")
        app.wait_for("93/100").send("\x1b[1103;5u").wait_for("Undid", "100/100")
        app.send(REDO).wait_for("93/100").send("\x1b[1103::122;5u").wait_for("100/100")
        assert app.send("\x1b[1081;5u").wait_for_exit() == 0


@pytest.mark.parametrize("call", [[], ["watch"]])
def test_no_input_ends_it(path, call):
    chance = Random(11)
    noise = [b"\xe9", b"\xff", b"\x1b[M \x84%", b"\x1b[1103::122;5u", b"\x1b[99999999u", b"\x1b[48;0;0;0;0t"]
    noise += [b"\x1b[97;;55296u", b"\x1b[<0;999;999M", b"\x1b[?2048;1$y", b"\x1b[", b"\x1b[200~\x80\x1b[201~", b"\0"]
    with launch(*call, path) as app:
        app.wait_for("Ann").send(b"".join(chance.choices(noise, k=200)) + QUIT.encode())
        assert app.wait_for_exit() == 0
    assert b"Traceback" not in app.output


def test_control_characters_never_reach_the_terminal(path):
    path.write_text('name = "A\\u001b]0;owned\\u0007B"\n"\\u001b]0;key\\u0007" = 1\nformat = 1\n')
    with launch(path) as app:
        app.wait_for("A]0;ownedB").send("\x1b[200~note x\x07\x9by\n\x1b[201~").wait_for("Note: xy")
    assert b"\x1b]0;" not in app.output


def test_the_editor_gets_the_terminal_and_gives_it_back(path):
    with launch(path, env=environment(EDITOR="sed -i.bak s/Ann/Eve/")) as app:
        app.wait_for("Ann").send("edit\r").wait_for("Eve", "reloaded")
        assert "95/100" in app.send("damage eve 5\r").wait_for("takes 5").wait_for("95/100").text


def test_a_forecast_shows_its_progress_on_a_terminal_and_stops_at_ctrl_c(path):
    with launch("forecast", path, "cellar", "--fights", 1_000_000) as forecast:
        assert forecast.wait_for("▆▁▁▁").send("\x03").wait_for_exit() == 130
    assert b"Traceback" not in forecast.output


def test_watch_follows_the_campaign_through_a_bad_moment(path, mazectl):
    whole = path.read_bytes()
    path.unlink()
    with launch("watch", path) as one, launch("watch", path) as other:
        one.wait_for("Waiting for ours.toml")
        path.write_bytes(whole)
        assert mazectl("run", path, "start cellar dice 9 5 3 7 1", "damage ann 7")[0] == 0
        one.wait_for("Ann's turn", "93/100")
        whole = path.read_bytes()
        path.write_bytes(whole[:100] + b'"')
        one.show(one.read(0.5))
        assert "93/100" in one.text
        path.write_bytes(whole)
        mazectl("run", path, "next")
        for watcher in (one, other):
            watcher.wait_for("Orc 1's turn")
            assert (watcher.send("q").wait_for_exit(), b"Ghost" in watcher.output) == (0, False)
