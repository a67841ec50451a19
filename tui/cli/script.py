"""Commands with no screen, for `mazectl run`."""

from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import islice
from pathlib import Path

import msgspec

from engine.common.errors import FileProblem, Illegal, Refusal
from engine.common.text import brief
from engine.language.command import Call
from engine.model.events import Entry, Event, Notice
from engine.session.listings import help_listing, sheet_listing
from engine.session.session import Answer, Session
from engine.wording import briefly, narration
from engine.wording.spans import Listing, matching, plain
from tui.cli.console import complain, say, say_lines, to_json
from tui.keys.bindings import HELP

_MOST_IN_FULL = _MOST_TO_TRY = 3


def run_script(file: Path, lines: Iterable[str], seed: int | None, *, as_json: bool, answering: bool = False) -> None:
    """A script that is `answering` the warning that the file is behind hears it only if it still stands after."""
    with closing(Session(file, seed)) as session:
        for warning in session.warnings:
            complain(warning)
        warned = session.behind if answering else _warn(session, "")
        for line in lines:
            if line.strip() and not line.lstrip().startswith("#"):
                warned = _look_at_the_file(session, warned)
                try:
                    _run_line(session, line, as_json=as_json)
                except Refusal as refusal:
                    raise Refusal(f"{brief(line.strip())}: {refusal.cause}{_to_try(session, line, refusal)}") from None
        _look_at_the_file(session, "" if answering else warned)
        if session.blocked:
            complain(session.trouble)


def _to_try(session: Session, line: str, refusal: Refusal) -> str:
    """What only running it could show comes with the refusal."""
    lines = session.reader.search(line) or filter(None, [refusal.instead, refusal.or_else])
    return "".join(f"\nTry: {one}" for one in islice(lines, _MOST_TO_TRY))


def _look_at_the_file(session: Session, warned: str) -> str:
    if news := session.reload():
        complain(news)
    return _warn(session, warned)


def _warn(session: Session, warned: str) -> str:
    if session.behind and session.behind != warned:
        complain(session.behind)
    return session.behind


def _run_line(session: Session, line: str, *, as_json: bool) -> None:
    call = session.parse(line)
    if call.command.handler == "screen":
        raise Illegal(f"{call.command.name} works only in the full screen.")
    handler = HANDLERS.get(call.command.name)
    match result := handler(session, call, as_json) if handler else session.run(call):
        case Entry():
            if session.unsaved:
                raise FileProblem(session.trouble)
            for entry in (*result.story, result):
                _print_events(entry.events, as_json=as_json)
        case Notice():
            _print_events((result,), as_json=as_json)
        case Listing():
            _print_listing(result, as_json=as_json)


def _forecast(session: Session, call: Call, as_json: bool) -> None:
    from engine.session.forecasts import subject_of
    from tui.cli.forecasting import print_forecast

    subject = subject_of(session.campaign, session.seed, **call.args)
    print_forecast(subject, compare="tactics" not in call.args, as_json=as_json, as_event=True)


def _plan(session: Session, call: Call, _: bool) -> Answer:
    from engine.session import planning
    from tui.cli.forecasting import await_plan

    plan = await_plan(planning.begin(session, call))
    # Nobody could have typed real dice for monsters that were not yet chosen.
    return plan if isinstance(plan, Notice) else session.do(plan, call.line, roll_the_rest=True)


HANDLERS: dict[str, Callable[[Session, Call, bool], Answer | None]] = {
    "forecast": _forecast,
    "balance": _plan,
    "wander": _plan,
    "generate": _plan,
    "sheet": lambda session, call, _: sheet_listing(session.campaign, call.args["target"]),
    "help": lambda session, call, _: help_listing(session.campaign, HELP, call.args.get("text", "")),
}


def _print_events(events: tuple[Event, ...], *, as_json: bool) -> None:
    if as_json:
        say("\n".join(to_json(msgspec.to_builtins(event)) for event in events))
    else:
        say_lines([*narration.lines(events), *briefly.round_up(events)])


def _print_listing(listing: Listing, *, as_json: bool) -> None:
    items = matching(listing.items(), listing.search)
    items = items[:1] if listing.printed == "first" else [one for one in items if one.title == listing.search] or items
    if not items:
        complain("Nothing found.")
    for item in items:
        if as_json:
            say(to_json({"event": "listing", "title": item.title, "text": "\n".join(map(plain, item.detail))}))
        elif listing.printed == "all" or (len(items) <= _MOST_IN_FULL and listing.printed != "brief"):
            say_lines([[(item.title, "")], *([("  ", ""), *line] for line in item.detail)])
        else:
            say(f"{item.title:<24} {item.summary}".rstrip())
