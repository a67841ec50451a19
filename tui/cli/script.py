"""Commands with no screen, for `mazectl run`."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import msgspec

from engine.commands.parser import Call
from engine.common.errors import FileProblem, Illegal, Refusal
from engine.common.text import brief
from engine.model.events import Event, Notice
from engine.reports import narration
from engine.reports.prose import Item, matching, plain
from engine.session.session import Session
from tui.cli.console import complain, say, say_lines, to_json
from tui.cli.forecasting import print_forecast
from tui.input import lookups

_MOST_IN_FULL = 3


def run_script(file: Path, lines: Iterable[str], seed: int | None, *, as_json: bool) -> None:
    with closing(Session(file, seed)) as session:
        for warning in session.store.warnings:
            complain(warning)
        for line in lines:
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    _run_line(session, line, as_json=as_json)
                except Refusal as refusal:
                    raise Refusal(f"{brief(line.strip())}: {refusal}") from None


def _run_line(session: Session, line: str, *, as_json: bool) -> None:
    if news := session.store.reload_if_changed():
        complain(news)
    call = session.parse(line)
    if call.command.action == "screen":
        raise Illegal(f"{call.command.name} works only in the full screen.")
    if call.command.action == "report":
        _report(session, call, as_json=as_json)
        return
    entry = session.do(call)
    if session.store.unsaved:
        raise FileProblem(session.store.trouble)
    _print_events(entry.events, as_json=as_json)


def _report(session: Session, call: Call, *, as_json: bool) -> None:
    match call.command.name:
        case "forecast":
            print_forecast(session.campaign, call.args.get("encounter"), session.seed, as_json=as_json, as_event=True)
        case "recap":
            _print_events((Notice(f"Wrote {lookups.write_recap(session, call)}"),), as_json=as_json)
        case "save":
            session.store.save_copy(path := lookups.path_typed(session, call.args["file"]))
            _print_events((Notice(f"Saved a copy as {path}"),), as_json=as_json)
        case name:
            items = matching(lookups.listing(session, call), call.args.get("text", ""))
            exact = [item for item in items if item.title == call.args.get("text")]
            _print_items(items[:1] if name == "odds" else exact or items, in_full=name == "find", as_json=as_json)


def _print_events(events: tuple[Event, ...], *, as_json: bool) -> None:
    if as_json:
        say("\n".join(to_json(msgspec.to_builtins(event)) for event in events))
    else:
        say_lines(narration.lines(events))


def _print_items(items: list[Item], *, in_full: bool, as_json: bool) -> None:
    if not items:
        complain("Nothing found.")
    for item in items:
        if as_json:
            say(to_json({"event": "listing", "title": item.title, "text": "\n".join(map(plain, item.detail))}))
        elif in_full or len(items) <= _MOST_IN_FULL:
            say_lines([[(item.title, "")], *([("  ", ""), *line] for line in item.detail)])
        else:
            say(f"{item.title:<24} {item.summary}".rstrip())
