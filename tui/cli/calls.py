"""The calls of the program that print and leave, a function to a call."""

import sys
from datetime import datetime
from pathlib import Path

from engine.common.errors import FileProblem, MazeError, Refusal
from engine.common.text import counted
from engine.files.document import Document, InvalidCampaign
from engine.schema import values
from engine.store import disk
from tui.cli.console import as_utf8, complain, say, say_lines, to_json


def new(file: Path) -> None:
    disk.create_campaign(file)
    say(f"Made {file}. Open it with: mazectl {file}")


def run(file: Path, commands: list[str], seed: int | None, as_json: bool) -> None:
    from tui.cli.script import run_script

    lines = map(as_utf8, commands) if commands else (raw.decode("utf-8-sig", "replace") for raw in sys.stdin.buffer)
    run_script(file, lines, seed, as_json=as_json)


def show(file: Path, as_json: bool) -> None:
    from engine.reports import summary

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
        from engine.reports.odds_charts import outcome_chart

        say_lines(outcome_chart(target, trait=trait))


def forecast(
    file: Path, encounter: str | None, fights: int | None, workers: int | None, seed: int | None, as_json: bool
) -> None:
    from engine.rules.preparation import find_encounter
    from tui.cli.forecasting import print_forecast

    campaign = _load(file).campaign
    try:
        chosen = None if encounter is None else find_encounter(campaign, as_utf8(encounter))
        print_forecast(campaign, chosen, seed, fights, workers, as_json=as_json)
    except Refusal as refusal:
        raise MazeError(str(refusal)) from None


def watch(file: Path, once: bool, ascii_only: bool) -> int | None:
    from engine.session.watching import look
    from tui.pages import players_screen

    if not once:
        from tui.cli.launch import watch as full_screen

        return full_screen(file, ascii_only)
    say(players_screen.as_text(look(file)))
    return None


def recap(file: Path, players: bool, everything: bool) -> None:
    from engine.reports.recap import recap as written
    from engine.session.watching import load_discreetly
    from engine.store.log import Log

    document = load_discreetly(file) if players else _load(file)
    log = Log(disk.places_of(file), document.stamp)
    text = written(document.campaign, log.newest_first(), players=players, everything=everything, newest=log.revision)
    say(text.rstrip("\n"))


def restore(file: Path, number: int | None) -> None:
    from engine.session import listings
    from engine.store import backups, store
    from tui.cli.script import run_script

    places = disk.places_of(file)
    if number is None:
        known = listings.backups(backups.newest_first(places))
        say("\n".join(f"{item.title}  {item.summary}" for item in known) or f"{file} has no backups yet.")
        return
    try:
        backup = backups.numbered(places, number)
    except Refusal as refusal:
        raise MazeError(str(refusal)) from None
    line = f"restore {number}"
    try:
        disk.load(file)
    except FileProblem:
        store.rescue(file, backup, datetime.now())
        line = f"note Restored the backup of {backup.time:%Y-%m-%d %H:%M}, in place of a file that did not open."
    run_script(file, [line], None, as_json=False)


def _load(file: Path) -> Document:
    document = disk.load(file)
    for warning in document.warnings:
        complain(warning)
    return document
