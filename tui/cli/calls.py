"""The calls of the program that print and leave, a function to a call."""

import sys
from pathlib import Path
from typing import Literal

from campaigns import SAMPLE
from engine.common.errors import FileProblem, InvalidCampaign, MazeError, Refusal
from engine.common.text import counted
from engine.schema import values
from engine.session import campaigns
from tui.cli.console import as_utf8, complain, say, say_lines, to_json


def new(file: Path, sample: bool) -> None:
    campaigns.create(file, SAMPLE if sample else None)
    say(f"Made {file}. Open it with: mazectl {file}")


def run(file: Path, commands: list[str], seed: int | None, as_json: bool) -> None:
    from tui.cli.script import run_script

    lines = map(as_utf8, commands) if commands else (raw.decode("utf-8-sig", "replace") for raw in sys.stdin.buffer)
    run_script(file, lines, seed, as_json=as_json)


def show(file: Path, as_json: bool) -> None:
    from engine.wording import summary

    campaign = _load(file).campaign
    say(to_json(summary.as_json(campaign)) if as_json else summary.as_text(campaign))


def validate(file: Path) -> None:
    try:
        warnings = _load(file).warnings
    except InvalidCampaign as invalid:
        raise FileProblem("\n".join(invalid.errors + invalid.warnings)) from None
    say(f"{file} is a valid campaign{', with ' + counted(len(warnings), 'warning') if warnings else ''}.")


def odds(rona: str, trait: bool, as_json: bool) -> None:
    from engine.dice.odds import chances

    try:
        target = values.rona(rona)
    except Refusal as refusal:
        raise MazeError(f"RONA: {refusal}") from None
    if as_json:
        say(to_json(chances(target, trait=trait)))
    else:
        from engine.wording.odds_charts import outcome_chart

        say_lines(outcome_chart(target, trait=trait))


def forecast(
    file: Path,
    encounter: str | None,
    quest: str | None,
    tactics: Literal["full", "simple"] | None,
    fights: int | None,
    workers: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    from engine.session.forecasts import subject_of
    from tui.cli.forecasting import print_forecast

    campaign = _load(file).campaign
    try:
        subject = subject_of(campaign, seed, encounter and as_utf8(encounter), quest and as_utf8(quest), tactics)
        print_forecast(subject, fights, workers, compare=tactics is None, as_json=as_json)
    except Refusal as refusal:
        raise MazeError(str(refusal)) from None


def watch(file: Path, once: bool, ascii_only: bool) -> int | None:
    from engine.session.watching import look
    from tui.players import players_screen
    from tui.text.symbols import in_ascii

    if not once:
        from tui.cli.launch import watch as full_screen

        return full_screen(file, ascii_only)
    text = players_screen.as_text(look(file))
    say(in_ascii(text) if ascii_only else text)
    return None


def serve(file: Path, host: str, port: int | None, new_link: bool) -> None:
    from tui.cli.serving import serve_alone

    serve_alone(file, host, port, new_link)


def recap(file: Path, players: bool, everything: bool, full: bool) -> None:
    saved, log = campaigns.read_with_log(file, discreetly=players)
    text = campaigns.recap_of(_warned(saved).campaign, log, players=players, everything=everything, full=full)
    say(text.rstrip("\n"))


def restore(file: Path, which: int | str | None) -> None:
    from tui.cli.script import run_script

    if which is None:
        known = campaigns.list_backups(file)
        say("\n".join(f"{item.title}  {item.summary}" for item in known) or f"{file} has no backups yet.")
        return
    try:
        done, line = campaigns.prepare_to_restore(file, which)
    except Refusal as refusal:
        raise MazeError(str(refusal)) from None
    if done:
        say(done)
    run_script(file, [line], None, as_json=False, answering=True)


def _load(file: Path) -> campaigns.Saved:
    return _warned(campaigns.read(file))


def _warned(saved: campaigns.Saved) -> campaigns.Saved:
    for warning in saved.warnings:
        complain(warning)
    return saved
