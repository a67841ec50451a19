"""The commands that the screen carries out itself: pages, files and looks."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from engine.commands.parser import Call
from engine.common.errors import FileProblem, Illegal
from engine.reports.prose import Item
from engine.session.session import Session
from engine.store import disk
from tui.state.screen import ScreenState


def run(state: ScreenState, call: Call) -> None:
    # Pages are imported when first opened, which keeps them out of the launch.
    from tui.input import lookups
    from tui.pages import opening

    name, args, session = call.command.name, call.args, state.session
    match name:
        case "quit":
            state.quit()
        case "theme" | "symbols":
            setattr(state.settings, name, args["name"])
            state.settings.save()
        case "recap":
            state.say(f"Wrote {lookups.write_recap(session, call)}", "good")
        case "edit":
            _edit(state)
        case "open" if not args:
            opening.browse(state, "Open a campaign", lambda: _campaigns_nearby(state))
        case "open":
            _switch(state, lookups.path_typed(session, args["file"]))
        case "new":
            _require_saved(state)
            disk.create_campaign(path := lookups.path_typed(session, args["file"]))
            _switch(state, path)
        case "save":
            session.store.save_copy(path := lookups.path_typed(session, args["file"]))
            if session.store.trouble:
                _switch(state, path, copied=True)
            else:
                state.say(f"Saved a copy as {path}. Play goes on in {session.store.path.name}.", "good")
        case _:
            opening.open_for(state, call)


def _switch(state: ScreenState, path: Path, *, copied: bool = False) -> None:
    old = state.session
    if not copied:
        _require_saved(state)
    if disk.places_of(path) == old.store.places:
        raise Illegal(f"{path.name} is the campaign that is open.")
    session = Session(path, old.seed, old.clock)
    old.close()
    state.close_pages()
    state.drafts.clear()
    state.settings.opened(path)
    state.take_up(session)
    if state.message is None:
        state.say(f"Playing in {path.name}, in {path.absolute().parent}", "good")


def _require_saved(state: ScreenState) -> None:
    if state.session.store.unsaved:
        raise Illegal("Some commands here are not saved. First keep them with save FILE.")


def _campaigns_nearby(state: ScreenState) -> list[Item]:
    here = state.session.store.path.absolute()
    beside = (one for one in sorted(here.parent.glob("*.toml")) if ".log." not in one.name and one.stem != "settings")
    paths = dict.fromkeys([*map(Path, state.settings.recent), *beside])
    return [
        Item(
            path.stem,
            "",
            [[(str(path), "")], [], [("Any other: open FILE. A new one: new FILE.", "dim")]],
            f"open {path}",
        )
        for path in paths
        if path != here and os.path.isfile(path)  # noqa: PTH113 - this one never raises
    ]


def _edit(state: ScreenState) -> None:
    _require_saved(state)
    named = os.environ.get("EDITOR") or os.environ.get("VISUAL")
    editor = named or next(filter(shutil.which, ("nano", "vi", "notepad")), None)
    if editor is None:
        raise Illegal("No editor was found. Set $EDITOR and launch again.")
    failure = None
    with state.leave_screen():
        try:
            subprocess.run(
                [*shlex.split(editor, posix=os.name != "nt"), state.session.store.places.campaign], check=False
            )
        except (OSError, ValueError) as error:
            failure = getattr(error, "strerror", error)
    if failure:
        raise FileProblem(f"The editor {editor} did not start: {failure}.")
    if not state.check_file() and not state.session.store.trouble:
        state.say("The file is valid, and holds the campaign as it stands.")
