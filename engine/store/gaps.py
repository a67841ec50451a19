"""Play that was acknowledged, and that the campaign file lacks. Looking for it writes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from engine.common.errors import FileProblem, InvalidCampaign
from engine.common.text import counted
from engine.files.document import Document
from engine.schema.play import Stamp
from engine.store import backups, crashes, disk, history, latest, log_files, records


class Gap(NamedTuple):
    tip: Stamp  # how far that play got
    commands: int
    older: bool  # the file is an earlier state of that play, and has none of its own
    state: bytes | None  # the furthest copy of that play that is kept


def find(places: disk.Places, stamp: Stamp) -> list[Gap]:
    """The most recent play first."""
    found = []
    with suppress(OSError):
        for campaign_id, revision, state in _plays(places, stamp):
            log = log_files.find(places, campaign_id)
            reach = max(revision, crashes.last_committed(places, log, stamp) if log else 0)
            shared = stamp.revision
            if campaign_id != stamp.campaign:
                shared = min(shared, log_files.shared(log, log_files.find(places, stamp.campaign)))
            if reach > shared:
                if revision < reach or not state:
                    beyond = max(shared, revision) if state else shared
                    state = furthest(places, Stamp(campaign_id, reach), beyond) or (
                        state if revision > shared else None
                    )
                found.append(Gap(Stamp(campaign_id, reach), reach - shared, shared == stamp.revision, state))
    return found


def furthest(places: disk.Places, tip: Stamp, beyond: int) -> bytes | None:
    """When the latest state is gone: the nearest to it that undo's history or the backups hold."""
    if raw := history.campaign_in(history.file_of(places, tip.revision)):
        with suppress(FileProblem):
            if disk.parse(places.campaign, raw).stamp == tip:
                return raw
    found = [one for one in backups.stamped(places) if one[1].campaign == tip.campaign and one[1].revision > beyond]
    return max(found, key=lambda one: one[1].revision)[0] if found else None


def both(path: Path, places: disk.Places, raw: bytes, gap: Gap) -> Document:
    """That play, with whatever was edited in this older copy. Raises FileProblem with why it cannot be."""
    from engine.store.merging import merged  # kept out of the launch

    if not (gap.older and gap.state):
        raise FileProblem("This copy has been played on, so the two cannot be merged.")
    edited = disk.parse(path, raw)
    base = _as_played(path, places, edited.stamp, gap.tip.campaign)
    if base is None:
        raise FileProblem("The campaign as it was before this copy was edited is no longer kept.")
    if base == raw:
        raise FileProblem("This copy holds no edit.")
    return merged(disk.parse(path, base), edited, disk.parse(path, gap.state))


def warning(path: Path, places: disk.Places, raw: bytes, gaps: list[Gap]) -> str:
    if not gaps:
        return ""
    gap = gaps[0]
    behind = f"{path}: It is {counted(gap.commands, 'command')} behind"
    behind += " its log." if gap.older else " the play in another copy."
    if not gap.state:
        return f"{behind} No copy of that play is kept here: put the newer file back, or go on with restore this."
    offer = ""
    with suppress(FileProblem):
        both(path, places, raw, gap)
        offer = " restore both keeps this copy's edit too;"
    return f"{behind} restore latest brings that play back;{offer} restore this sets it aside."


@contextmanager
def offering_latest(path: Path) -> Iterator[None]:
    """Whoever is told that the file does not open is also told that the play is safe."""
    try:
        yield
    except FileProblem as problem:
        if not latest.newest_first(disk.places_of(path)):
            raise
        offer = f"{path}: Its last play is kept. To bring that back: mazectl restore {path} latest"
        if isinstance(problem, InvalidCampaign):
            raise InvalidCampaign([*problem.errors, offer], problem.warnings) from None
        raise FileProblem(f"{problem}\n{offer}") from None


def _plays(places: disk.Places, stamp: Stamp) -> Iterator[tuple[str, int, bytes | None]]:
    """Each id that has been played here, with the revision and the bytes of its latest state."""
    # A copy from before the first command has no id, and is taken for a copy of the log beside it.
    own = stamp.campaign or records.owner_of(log_files.current(places))
    seen = False
    for one in latest.newest_first(places):
        if one.key == latest.key_of(own):
            seen = True
            yield own, one.revision, one.read() if one.revision > stamp.revision else None
        elif raw := one.read():
            with suppress(FileProblem):
                yield disk.parse(one.path, raw).stamp.campaign, one.revision, raw
    if own and not seen:
        yield own, 0, None


def _as_played(path: Path, places: disk.Places, stamp: Stamp, campaign_id: str) -> bytes | None:
    """The file at this revision, as the play with this id went on from it."""
    following = history.campaign_in(history.file_of(places, stamp.revision + 1))
    if following and campaign_id.encode() in following:
        with suppress(FileProblem):
            if (raw := history.before(places, stamp.revision + 1)) and disk.parse(path, raw).stamp == stamp:
                return raw
    return next((raw for raw, found in backups.stamped(places) if found == stamp), None)
