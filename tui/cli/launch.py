"""Opening and closing the two full screens."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from campaigns import SAMPLE
from engine.common.errors import FileProblem, InvalidCampaign, MazeError
from engine.session import campaigns
from engine.session.session import Session
from tui.cli.console import BAD_CALL, complain, terminal_encoding
from tui.state.settings import Settings, data_folder

if TYPE_CHECKING:
    from tui.app.frame import Frame


def play(file: Path | None, seed: int | None, ascii_only: bool) -> int | None:
    gc.disable()  # loading makes many objects and no garbage; the app turns it on at its first frame
    settings = Settings.load()
    if file is None:
        _require_terminal()
    path = file or _usual_campaign(settings)
    session = _open(path, seed)
    _require_terminal()
    from tui.app.play_app import PlayApp
    from tui.state.screen import ScreenState

    lost = settings.recent[0] if file is None and settings.recent[:1] not in ([], [str(path)]) else None
    settings.opened(path)
    state = ScreenState(session, settings, ascii_only=ascii_only or not _has_unicode())
    if lost:
        state.say(f"{lost} is gone, so this is {path.name}. open FILE opens another.", "warn")
    try:
        fault = _run(PlayApp(state))
    finally:
        rescued = session.put_away(data_folder())
        state.close_pages()
        state.phones.stop()
        if rescued:
            complain(rescued)
    return _status(fault) or (BAD_CALL if rescued else None)


def watch(file: Path, ascii_only: bool) -> int | None:
    _require_terminal("mazectl watch FILE --once")
    from tui.app.watch_app import WatchApp

    return _status(_run(WatchApp(file, Settings.load(), ascii_only=ascii_only or not _has_unicode())))


def _run(app: "Frame") -> str:
    """Returns what went wrong, if anything did."""
    from tui.app import terminal

    terminal.run(app)
    return app.fault or ("" if app.return_code == 0 else "The full screen stopped by itself. What was saved is safe.")


def _open(path: Path, seed: int | None) -> Session:
    try:
        return Session(path, seed)
    except InvalidCampaign as invalid:
        if campaigns.has_backups(path):
            raise FileProblem(f"{invalid}\nIt has backups: mazectl restore {path}") from None
        raise


def _usual_campaign(settings: Settings) -> Path:
    if last := next((path for path in map(Path, settings.recent) if campaigns.exists(path)), None):
        return last
    sample = data_folder() / SAMPLE.name
    if not sample.exists():
        campaigns.create(sample, like=SAMPLE)
    return sample


def _require_terminal(instead: str = "mazectl run or mazectl show") -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise MazeError(f"The full screen needs a terminal. Without one, use {instead}.")


def _has_unicode() -> bool:
    return "utf" in terminal_encoding()


def _status(fault: str) -> int | None:
    if fault:
        complain(fault)
    return BAD_CALL if fault else None
