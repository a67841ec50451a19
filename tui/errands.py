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
from tui.desk import Desk


def run(desk: Desk, call: Call) -> None:
    # Pages are imported when first opened, which keeps them out of the launch.
    from tui import lookups
    from tui.pages import opening

    name, args, session = call.command.name, call.args, desk.session
    match name:
        case "quit":
            desk.quit()
        case "theme" | "symbols":
            setattr(desk.settings, name, args["name"])
            desk.settings.save()
        case "recap":
            desk.say(f"Wrote {lookups.write_recap(session, call)}", "good")
        case "edit":
            _edit(desk)
        case "open" if not args:
            opening.browse(desk, "Open a campaign", lambda: _campaigns_nearby(desk))
        case "open":
            _switch(desk, lookups.path_typed(session, args["file"]))
        case "new":
            _require_saved(desk)
            disk.create_campaign(path := lookups.path_typed(session, args["file"]))
            _switch(desk, path)
        case "save":
            session.store.save_copy(path := lookups.path_typed(session, args["file"]))
            if session.store.trouble:
                _switch(desk, path, copied=True)
            else:
                desk.say(f"Saved a copy as {path}. Play goes on in {session.store.path.name}.", "good")
        case _:
            opening.open_for(desk, call)


def _switch(desk: Desk, path: Path, *, copied: bool = False) -> None:
    old = desk.session
    if not copied:
        _require_saved(desk)
    if disk.places_of(path) == old.store.places:
        raise Illegal(f"{path.name} is the campaign that is open.")
    session = Session(path, old.seed, old.clock)
    old.close()
    desk.close_pages()
    desk.drafts.clear()
    desk.settings.opened(path)
    desk.take_up(session)
    if desk.message is None:
        desk.say(f"Playing in {path.name}, in {path.absolute().parent}", "good")


def _require_saved(desk: Desk) -> None:
    if desk.session.store.unsaved:
        raise Illegal("Some commands here are not saved. First keep them with save FILE.")


def _campaigns_nearby(desk: Desk) -> list[Item]:
    here = desk.session.store.path.absolute()
    beside = (one for one in sorted(here.parent.glob("*.toml")) if ".log." not in one.name and one.stem != "settings")
    paths = dict.fromkeys([*map(Path, desk.settings.recent), *beside])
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


def _edit(desk: Desk) -> None:
    _require_saved(desk)
    named = os.environ.get("EDITOR") or os.environ.get("VISUAL")
    editor = named or next(filter(shutil.which, ("nano", "vi", "notepad")), None)
    if editor is None:
        raise Illegal("No editor was found. Set $EDITOR and launch again.")
    failure = None
    with desk.leave_screen():
        try:
            subprocess.run(
                [*shlex.split(editor, posix=os.name != "nt"), desk.session.store.places.campaign], check=False
            )
        except (OSError, ValueError) as error:
            failure = getattr(error, "strerror", error)
    if failure:
        raise FileProblem(f"The editor {editor} did not start: {failure}.")
    if not desk.check_file() and not desk.session.store.trouble:
        desk.say("The file is valid, and holds the campaign as it stands.")
