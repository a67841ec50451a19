"""An evening as Markdown: a story to send to friends, or the full log."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec.structs import replace

from engine.common.text import fold
from engine.model.events import Entered, Entry
from engine.model.state import Campaign
from engine.reports import history
from engine.reports.disclosure import disclosed
from engine.reports.recap.full_log import full_log
from engine.reports.recap.gathering import gathered
from engine.reports.recap.highlights import highlights
from engine.reports.recap.markdown import escaped
from engine.reports.recap.moments import verb_of
from engine.reports.recap.renaming import by_last_names
from engine.reports.recap.story import story
from engine.reports.recap.tally import Tally
from engine.rules import bestiary

_EVENINGS_BACK = 5  # to look through for the room in which one begins


def recap(
    campaign: Campaign,
    newest_first: Iterable[Entry],
    *,
    players: bool,
    everything: bool,
    full: bool = False,
    newest: int | None = None,
) -> str:
    """An evening with nothing to tell, such as one of preparation, is passed over."""
    evenings = _with_rooms(history.evenings(newest_first, newest if players else None), campaign)
    told = (_evening(campaign, entries, room, players=players, full=full) for entries, room in evenings)
    wanted = list(islice(filter(None, told), None if everything else 1))
    blocks = [*chain.from_iterable(reversed(wanted))] or ["Nothing has happened yet."]
    return "\n\n".join([f"# {escaped(campaign.name)}", *blocks]) + "\n"


def _evening(campaign: Campaign, entries: list[Entry], room: str, *, players: bool, full: bool) -> list[str]:
    known = by_last_names(entries)
    if players:
        known = [replace(one, events=tuple(disclosed(one.events))) for one in known]
    if not full:  # between fights, a change to a sheet is preparation whatever follows from it
        known = [one for one in known if one.round or verb_of(one) not in ("set", "form")]
    tally = Tally(event for entry in known for event in entry.events)
    if full:
        blocks, began = full_log(entries, players=players), next((one.time for one in known if one.events), None)
    else:
        evening = gathered(known, room, players=players)
        kinds = {fold(kind.name) for kind in bestiary.all_kinds(campaign)}
        bosses = set() if players else {fold(one.name) for one in campaign.encounters if one.boss}
        blocks, began = [*highlights(evening, tally, kinds, bosses), *story(evening, kinds)], evening.began
    blocks += tally.table(players=players)
    return [f"## {began:%A %Y-%m-%d, from %H:%M}", *blocks] if blocks and began else []


def _with_rooms(evenings: Iterator[list[Entry]], campaign: Campaign) -> Iterator[tuple[list[Entry], str]]:
    """Each with the room that the party was in as it began. With no maze in play, nothing older is read."""
    ahead: list[list[Entry]] = []

    def older() -> Iterator[list[Entry]]:
        yield from list(ahead)
        for one in islice(evenings, _EVENINGS_BACK - len(ahead)):
            ahead.append(one)
            yield one

    while entries := ahead.pop(0) if ahead else next(evenings, None):
        moves = (_room_after(entry) for one in (older() if campaign.memories else ()) for entry in reversed(one))
        yield entries, next((room for room in moves if room is not None), "")


def _room_after(entry: Entry) -> str | None:
    if entry.action and entry.action.verb == "reset":
        return ""
    return next((event.name for event in entry.events if isinstance(event, Entered)), None)
