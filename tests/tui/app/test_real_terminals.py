"""Size, the cursor and NO_COLOR, in a real pseudo-terminal."""

import os
import re
import sys

import pytest

from engine.store import disk
from tests.support.soaks import soak
from tests.support.terminal import ESCAPE, LEFT_THE_FULL_SCREEN, QUIT, Terminal, environment, launch

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pty")
CLICK_ON_THE_HEADER = "".join(f"\x1b[<0;{x};1M\x1b[<0;{x};1m" for x in range(1, 40))
NOT_COLOURS = {b"", b"0", b"1", b"2", b"4", b"7", b"9"}  # plain, bold, faint, underlined, reversed and struck out


def attributes_in(output):
    return {one for sequence in re.findall(rb"\x1b\[([\d;:]*)m", output) for one in sequence.split(b";")}


def test_a_fight_is_playable_at_50_by_16(path):
    with launch(path, size=(50, 16)) as app:
        app.wait_for("Party", "100/100").send("start cellar dice 9 5 3 7 1\r").wait_for("▶ Ann", "50/50")
        app.send("a1").wait_for("hit 50%", "fumble").send(" dice 9 3 4\r").wait_for("43/50", "takes 7")
        app.send("\t").wait_for("─ Party").send("\t\t").wait_for("Initiative", "▶ 9 Ann")
        app.send("a1 dice 11 2 6\r").wait_for("›Orc 1", "Who takes").send("nobody\r").wait_for("Nobody is chosen")
        app.send("rule real_dice yes\ra2\r").wait_for("d12 ▸", "Roll 1d12").send("9\r").wait_for("Roll 2d12")
        app.send("5 6\r").wait_for("(50 → 39)").send("?").wait_for("Help").send(ESCAPE).wait_for("Roll log")
        assert app.send(QUIT).wait_for_exit() == 0


@pytest.mark.parametrize("size", [(49, 16), (50, 15), soak((20, 4))])
def test_below_that_nothing_runs_then_or_later(path, size):
    before = path.read_bytes()
    with launch(path, size=size) as app:
        app.wait_for("small").send("damage ann 7\r\x1b[200~kill bob\n\x1b[201~kill cy" + CLICK_ON_THE_HEADER)
        assert app.send(QUIT).wait_for_exit() == 0
    assert path.read_bytes() == before


def test_a_line_begun_before_the_terminal_shrank_waits_as_it_was(path):
    with launch(path) as app:
        app.wait_for("Roll log").send("damage ann 7").wait_for("takes 7").resize(40, 10)
        app.wait_for("too small").send("0\rkill bob\r").wait_until_read().resize(80, 24)
        assert "100/100" in app.wait_for("› damage ann 7 ", "Roll log", "esc cancel").text
        assert app.send("\r" + QUIT).wait_for_exit() == 0
    assert [one.hp for one in disk.load(path).campaign.party] == [93, 40, 30]


CARETS = {
    "": " › ",
    "note ab\x1b[D": " › note a",
    "note 龍龍x\x1b[D": " › note 龍龍",
    "note " + "long " * 40 + "end": "long end",
    "note " + "龍" * 90 + "xy\x1b[D": "龍龍x",
    "atta": " › atta",
    "bestiary\rwiz": "› wiz",
    "hero\rDi 龍": "Di 龍",
    "rule real_dice yes\rroll 2d6\r4": " d6 ▸ 4",
    "start cellar dice 9 5 3 7 1\ra1 dice 11 2 6\rnobo": " › nobo",
}


def test_the_cursor_is_at_the_caret(path):
    with launch(path) as app:
        app.wait_for("Roll log")
        for keys, text in CARETS.items():
            app.send(keys).wait_until(lambda text=text: (app.before_cursor or "").endswith(text), text)
            app.send(ESCAPE * 2).wait_until(lambda: app.before_cursor == " › " and "Roll log" in app.text)


def test_the_cursor_follows_a_resize_and_hides_from_the_players(path):
    with launch(path) as app:
        app.wait_for("Roll log").resize(100, 30)
        app.wait_until(lambda: app.before_cursor == " › " and app.screen.cursor.y == 27)
        app.send("\x14").wait_until(lambda: app.before_cursor is None and "Roll log" not in app.text)
        app.send("\x14").wait_until(lambda: app.before_cursor == " › ")
        assert app.send(QUIT).wait_for_exit() == 0
    assert not app.screen.cursor.hidden


def test_no_color_sends_none_and_keeps_the_meaning(path):
    with launch(path, size=(140, 40), env=environment(NO_COLOR="1", COLORTERM="truecolor")) as app:
        app.wait_for("┏━ Party", "›Ann").send("start cellar dice 9 5 3 7 1\rd25\r").wait_for("›", "▆▁", "25/50")
        app.send("a1 dice 12 12 6\r").wait_for("SLAUGHTER: Orc 1", "✝ Orc 1").send(" ").wait_for("✓ 9 Ann")
        app.send("\x1a").wait_for("Undid next").resize(90, 30)
        for keys, text in (("?", "Help"), ("hero\r", "New hero"), ("theme light\r\x14", "^T back")):
            app.send(keys).wait_for(text).send(ESCAPE).wait_for("Roll log")
        assert app.send(QUIT).wait_for_exit() == 0
    assert {b"1", b"4", b"7"} <= attributes_in(app.output) <= NOT_COLOURS


def test_no_color_in_watch(path):
    with launch("watch", path, env=environment(NO_COLOR="1")) as app:
        assert app.wait_for("Ann").send("q").wait_for_exit() == 0
    assert attributes_in(app.output) <= NOT_COLOURS


@pytest.mark.parametrize("call", [["show"], ["run", "roll d6"], ["forecast", "cellar", "--fights", 1], ["--help"]])
def test_no_color_on_the_command_line(path, call):
    with launch(call[0], path, *call[1:], env=environment(NO_COLOR="1")) as app:
        assert app.wait_for_exit() == 0
    assert attributes_in(app.output) <= NOT_COLOURS


def test_an_empty_no_color_is_not_set(path):
    with launch(path, env=environment(NO_COLOR="")) as app:
        assert b"38" in attributes_in(app.wait_for("Roll log").output)


def test_text_is_never_asked_for_as_key_sequences(path):
    with launch(path, env=environment(EDITOR="sed -i.bak s/Ann/Eve/")) as app:
        app.wait_for("Ann").send("edit\r").wait_for("Eve", "reloaded")
    flags, stretches = 0, app.output.split(LEFT_THE_FULL_SCREEN)
    for stretch in stretches:  # before the editor, and after it
        for asked, mode in re.findall(rb"\x1b\[[>=](\d+);?(\d?)u", stretch):
            flags = flags | int(asked) if mode == b"2" else int(asked)
        assert (flags, len(stretches)) == (0b101, 2)


def test_a_terminal_that_can_is_painted_without_tearing(path):
    with launch(path) as app:
        app.wait_for("Roll log").send("\x1b[?2026;2$ynote é").wait_for("note é").wait_for_bytes(b"\x1b[?2026l")
    assert app.output.index(b"\x1b[?2026h") < app.output.index("é".encode())


@pytest.mark.parametrize("call", [[], ["watch"]])
def test_a_latin_1_locale_gets_ascii_symbols_and_its_own_letters_even_in_utf8_mode(path, call):
    path.write_text(path.read_text(encoding="utf-8").replace("Ann", "Zoë"), encoding="utf-8")
    script = "import locale; locale.getencoding = lambda: 'ISO-8859-1'; import tui.__main__"
    with Terminal([sys.executable, "-X", "utf8", "-c", script, *call, path]) as app:
        assert app.wait_for("Bob").send(QUIT).wait_for_exit() == 0
    assert {byte for byte in app.output if byte > 127} == set("ë".encode("latin-1"))
