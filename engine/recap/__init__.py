"""An evening as Markdown: a story to send to friends, or the full log."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import chain, islice
from typing import NamedTuple

from engine.common.text import fold
from engine.history import standing
from engine.model.events import Entered, Entry, FightEnded, Left
from engine.model.state import Campaign
from engine.players.knowledge import Knowledge
from engine.recap.full_log import full_log
from engine.recap.gathering import gathered, without_preparation
from engine.recap.highlights import highlights
from engine.recap.markdown import escaped
from engine.recap.renaming import by_last_names
from engine.recap.story import story
from engine.recap.tally import Figures
from engine.rules import bestiary, mazes

_EVENINGS_BACK = 5  # to look through for where one begins, and with whom


class _Source(NamedTuple):
    title: str
    newest_first: Iterable[Entry]
    is_a_kind: Callable[[str], bool]
    visited: set[str]  # rooms, by folded name
    bosses: set[str]
    players: bool


def recap(campaign: Campaign, newest_first: Iterable[Entry], *, everything: bool, full: bool = False) -> str:
    source = _Source(
        campaign.name,
        newest_first,
        lambda name: bestiary.exact_kind(campaign, name) is not None,
        visited={fold(room.name) for room in mazes.visited(campaign)},
        bosses={fold(room.name) for room in campaign.encounters if room.boss},
        players=False,
    )
    return _written(source, everything=everything, full=full)


def players_recap(known: Knowledge, *, everything: bool, full: bool = False) -> str:
    source = _Source(known.title, known.log, known.is_a_kind, set(known.visited), set(), players=True)
    return _written(source, everything=everything, full=full)


def _written(source: _Source, *, everything: bool, full: bool) -> str:
    """An evening with nothing to tell, such as one of preparation, is passed over."""
    evenings = _with_lead_ins(standing.evenings(source.newest_first), source.visited)
    told = (_in_full(source, entries) if full else _as_a_story(source, before, entries) for before, entries in evenings)
    wanted = list(islice(filter(None, told), None if everything else 1))
    blocks = [*chain.from_iterable(reversed(wanted))] or ["Nothing has happened yet."]
    return "\n\n".join([f"# {escaped(source.title)}", *blocks]) + "\n"


def _in_full(source: _Source, entries: list[Entry]) -> list[str]:
    blocks = full_log(entries, players=source.players) + Figures(by_last_names(entries)).table(players=source.players)
    return _dated(next((one.time for one in entries if one.events), None), blocks)


def _as_a_story(source: _Source, before: list[Entry], entries: list[Entry]) -> list[str]:
    renamed = by_last_names(before + entries)
    played = without_preparation(renamed[len(before) :])
    evening, tally = gathered(renamed[: len(before)], played), Figures(played)
    blocks = [*highlights(evening, tally, source.is_a_kind, source.bosses), *story(evening, source.is_a_kind)]
    return _dated(evening.began, blocks + tally.table(players=source.players))


def _dated(began: datetime | None, blocks: list[str]) -> list[str]:
    return [f"## {began:%A %Y-%m-%d, from %H:%M}", *blocks] if blocks and began else []


def _with_lead_ins(evenings: Iterator[list[Entry]], visited: set[str]) -> Iterator[tuple[list[Entry], list[Entry]]]:
    """Each after the commands that set the table for it."""
    ahead: list[list[Entry]] = []

    def older() -> Iterator[list[Entry]]:
        yield from list(ahead)
        for one in islice(evenings, _EVENINGS_BACK - len(ahead)):
            ahead.append(one)
            yield one

    while entries := ahead.pop(0) if ahead else next(evenings, None):
        yield _lead_in((entry for one in older() for entry in reversed(one)), visited), entries


def _lead_in(newest_first: Iterable[Entry], visited: set[str]) -> list[Entry]:
    """Since the party came to its room or, outside a maze, since its last fight."""
    since: list[Entry] = []
    for entry in newest_first:
        for event in entry.events:
            if isinstance(event, Entered):  # unless its quest has been reset
                return [entry, *reversed(since)] if fold(event.name) in visited else []
            if isinstance(event, Left) or (isinstance(event, FightEnded) and not visited):
                return since[::-1]
        since.append(entry)
    return since[::-1]
