"""Signals, lost terminals and faults, in a real pseudo-terminal."""

import errno
import os
import shlex
import signal
import sys

import pytest

from tests.support.soaks import soak
from tests.support.terminal import LEFT_THE_FULL_SCREEN, QUIT, Terminal, environment, launch
from tui.state.settings import data_folder

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pty")
TOOK_THE_FULL_SCREEN = b"\x1b[?1049h"
FULL_DISK = f"""
import os
def replace(source, target, real=os.replace):
    if os.path.basename(target) == "ours.toml":
        raise OSError({errno.ENOSPC}, "No space left on device")
    real(source, target)
os.replace = replace
"""
POLL_SOON = "frame.Frame.POLL_SECONDS = 0.05"
# Both end by the same code, in frame.py.
BOTH_SCREENS = pytest.mark.parametrize("call", [[], soak(["watch"])], ids=["table", "watch"])


def launch_after(sabotage, *arguments, **more):
    imports = "from tui.app import canvas, decoder, frame, play_app; from tui.input import controls"
    script = f"{imports}\n{sabotage}\nfrom tui.cli import main; raise SystemExit(main())"
    return Terminal([sys.executable, "-c", script, *arguments], **more)


def with_editor(script):
    return environment(EDITOR=shlex.join([sys.executable, "-c", script]))


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "closed", soak("SIGKILL")])
def test_however_it_ends_the_result_is_saved_and_the_lock_is_free(path, mazectl, ending):
    with launch(path) as app:
        app.wait_for("Roll log").send("damage ann 7\r").wait_for("93/100")
        assert mazectl("run", path, "rest")[0] == 2
        app.hang_up() if ending == "closed" else app.process.send_signal(getattr(signal, ending))
        assert app.wait_for_exit() == (-signal.SIGKILL if ending == "SIGKILL" else 0)
        if ending not in ("closed", "SIGKILL"):
            assert (LEFT_THE_FULL_SCREEN in app.output, app.echoes) == (True, True)
    assert mazectl("run", path, "undo")[1] == "Undid damage ann 7: Ann takes 7 (100 → 93)\n"


@pytest.mark.parametrize("ending", ["SIGTERM", soak("SIGHUP"), "closed"])
def test_play_that_could_not_be_saved_is_rescued_however_it_ends(path, mazectl, ending):
    with launch_after(FULL_DISK, path) as app:
        app.wait_for("Roll log").send("damage ann 7\r").wait_for("93/100")
        app.hang_up() if ending == "closed" else app.process.send_signal(getattr(signal, ending))
        assert app.wait_for_exit() != 0
    assert "93/100" in mazectl("show", data_folder() / "ours-rescued.toml")[1]


@BOTH_SCREENS
def test_a_signal_before_the_first_frame_gives_the_terminal_back(path, call):
    with launch(*call, path) as app:
        app.wait_for_bytes(TOOK_THE_FULL_SCREEN).process.send_signal(signal.SIGHUP)
        assert (app.wait_for_exit(), LEFT_THE_FULL_SCREEN in app.output) == (0, True)


@BOTH_SCREENS
def test_a_terminal_that_closes_without_a_signal_ends_it_too(path, call):
    with launch(*call, path, controlling=False) as app:
        app.wait_for("Ann").hang_up()
        assert app.wait_for_exit() == 0


def test_a_terminal_that_closes_in_a_flood_of_output_ends_it_too(path):
    flood = "frame.Frame.pasted = lambda app, _: [app.bell() for _ in range(100_000)]"
    with launch_after(flood, "watch", path) as app:
        app.wait_for("Ann").send("\x1b[200~\x1b[201~").wait_for_bytes(b"\a").hang_up()
        assert app.wait_for_exit() == 0


def test_being_told_to_continue_while_running_changes_nothing(path):
    with launch(path) as app:
        app.wait_for("Roll log").process.send_signal(signal.SIGCONT)
        assert app.send("damage ann 7\r").wait_for("93/100").send(QUIT).wait_for_exit() == 0
    assert app.output.count(TOOK_THE_FULL_SCREEN) == 1


def test_the_screen_comes_back_after_a_stop(path):
    with launch(path) as app:
        app.wait_for("Roll log").process.send_signal(signal.SIGTSTP)
        app.wait_for_bytes(LEFT_THE_FULL_SCREEN).screen.reset()
        os.waitpid(app.process.pid, os.WUNTRACED)
        app.process.send_signal(signal.SIGCONT)
        app.wait_for("Roll log").send("damage ann 7\r").wait_for("93/100")


@pytest.mark.parametrize("key", ["\x03", "\x1c"], ids=["ctrl+c", "ctrl+backslash"])
def test_an_interrupt_in_the_editor_is_for_the_editor_alone(path, key):
    # cat dies of either, unless it has inherited an order to ignore them.
    editor = environment(EDITOR="sh -c 'ulimit -c 0; echo editing; exec cat'")
    with launch(path, env=editor) as app:
        app.wait_for("Roll log").send("edit\r").wait_for("editing").send(key).wait_for("The file is valid")
        app.send("damage ann 7\r").wait_for("93/100").process.send_signal(signal.SIGINT)
        assert app.wait_for_exit() == 0


def test_an_editor_that_leaves_the_terminal_raw_does_not_spoil_the_shell(path):
    with launch(path, env=with_editor("import tty; tty.setraw(0)")) as app:
        app.wait_for("Roll log").send("edit\r").wait_for("The file is valid").send(QUIT).wait_for_exit()
        assert app.echoes


def test_an_editor_that_leaves_the_terminal_non_blocking_does_not_freeze_the_screen(path):
    flood = "play_app.PlayApp.pasted = lambda app, _: app._driver.write(chr(0) * 200_000)"
    with launch_after(flood, path, env=with_editor("import os; os.set_blocking(0, False)")) as app:
        app.wait_for("Roll log").send("edit\r").wait_for("The file is valid").send("\x1b[200~\x1b[201~")
        assert app.send("damage ann 7\r").wait_for("93/100").send(QUIT).wait_for_exit() == 0


def test_a_signal_under_the_editor_waits_for_it(path):
    with launch(path, env=with_editor("input('editing')")) as app:
        app.wait_for("Roll log").send("edit\r").wait_for("editing").process.send_signal(signal.SIGTERM)
        assert app.send("\r").wait_for_exit() == 0
    assert app.output.rfind(LEFT_THE_FULL_SCREEN) > app.output.rfind(TOOK_THE_FULL_SCREEN)


def test_a_terminal_that_closes_under_the_editor_ends_both(path):
    with launch(path, env=with_editor("input('editing')")) as app:
        app.wait_for("Roll log").send("edit\r").wait_for("editing").hang_up()
        assert app.wait_for_exit() == 0


@BOTH_SCREENS
@pytest.mark.parametrize(
    "broken",
    ["decoder.Decoder.feed", "frame.Frame.compose", "frame.Frame._poll", "canvas.Canvas.render_lines"],
)
def test_a_fault_that_ends_it_says_so_and_is_not_status_0(path, call, broken):
    with launch_after(f"{POLL_SOON}; {broken} = lambda *_: 1 / 0", *call, path) as app:
        assert app.wait_for_bytes(TOOK_THE_FULL_SCREEN).send("x").wait_for_exit() == 2
    last_words = app.output.rpartition(LEFT_THE_FULL_SCREEN)[2]
    assert (b"a fault of its own (ZeroDivisionError)" in last_words, b"Traceback" in app.output) == (True, False)


@BOTH_SCREENS
def test_nor_is_a_panic_of_textuals(path, call):
    with launch_after(f"{POLL_SOON}; frame.Frame._poll = lambda app: app.panic()", *call, path) as app:
        assert app.wait_for_exit() == 2


def test_nor_is_a_fault_that_play_went_on_from(path):
    with launch_after("controls.Controls.paste = lambda *_: 1 / 0", path) as app:
        app.wait_for("Roll log").send("\x1b[200~x\x1b[201~").wait_for("a fault of its own")
        assert app.send("damage ann 7\r").wait_for("93/100").send(QUIT).wait_for_exit() == 2
