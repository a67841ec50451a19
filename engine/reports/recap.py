"""The log as Markdown, by evening, fight and round."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from engine.common.text import printable
from engine.model import events as ev
from engine.model.state import Campaign
from engine.reports import history, narration
from engine.reports.players import for_players
from engine.reports.prose import plain
from engine.reports.sightings import Scene, Sighting, member

_COLUMNS = {
    "dealt": "Damage dealt",
    "taken": "Damage taken",
    "critical": "Criticals",
    "fumble": "Fumbles",
    "maim": "Maims",
    "death": "Deaths",
}
# Whatever could start emphasis, code, a link, HTML, a table cell or a block of another kind.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|#~$]|^[-+=]|(?<=\w):(?=//)|(?<=www)\.")
# GitHub links addresses and @names after it has undone escapes. An invisible word joiner stops it.
_AT_SIGN = re.compile(r"@(?=\S)")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")
_MARKERS = (ev.FightBegan, ev.RoundBegan, ev.FightEnded)


def recap(
    campaign: Campaign, newest_first: Iterable[ev.Entry], *, players: bool, everything: bool, newest: int | None = None
) -> str:
    evenings = list(islice(history.evenings(newest_first, newest if players else None), None if everything else 1))
    blocks = [f"# {escaped(campaign.name)}"]
    for evening in reversed(evenings):
        scenes = for_players(campaign, evening).scenes if players else tuple(map(_in_full, evening))
        if scenes:
            blocks.append(f"## {scenes[0].time:%A %Y-%m-%d, from %H:%M}")
            blocks += [*_story(scenes), *_summary(scenes, players=players)]
    if len(blocks) == 1:
        blocks.append("Nothing has happened yet.")
    return "\n\n".join(blocks) + "\n"


def escaped(text: str) -> str:
    text = _MARKUP.sub(lambda mark: "\\" + mark[0], printable(text).strip())
    return _AT_SIGN.sub("@\N{WORD JOINER}", _LIST_NUMBER.sub(r"\1\\\2", text))


def _in_full(entry: ev.Entry) -> Scene:
    """An entry with all its dice, in the shape that the players' filter gives."""
    sightings = [counted for event in entry.events for counted in _counted(event)]
    for is_marker, run in groupby(entry.events, key=lambda event: isinstance(event, _MARKERS)):
        events = [event for event in run if not isinstance(event, ev.TurnBegan)]
        if is_marker:
            sightings += map(_marker, events)
        else:
            told = map(plain, narration.lines(events))
            sightings += [Sighting("detail" if line.startswith("  ") else "line", line) for line in told]
    return Scene(entry.time, entry.round, tuple(sightings))


def _marker(event: ev.Event) -> Sighting:
    if isinstance(event, ev.RoundBegan):
        return Sighting("round", amount=event.round)
    return Sighting("fight" if isinstance(event, ev.FightBegan) else "peace", plain(narration.sentence(event)))


def _counted(event: ev.Event) -> Iterator[Sighting]:
    match event:
        case ev.Damaged():
            yield Sighting("taken", member=member(event.who), amount=event.amount)
            if event.by and event.by != event.who:
                yield Sighting("dealt", member=member(event.by), amount=event.amount)
        case ev.Roll() if event.outcome.endswith(("critical", "fumble")):
            yield Sighting(event.outcome.removeprefix("double_"), member=member(event.who))
        case ev.Maimed() | ev.Died():
            yield Sighting("maim" if isinstance(event, ev.Maimed) else "death", member=member(event.who))


def _story(scenes: tuple[Scene, ...]) -> Iterator[str]:
    """Headings and lists. A heading waits until there is something to put under it."""
    waiting = ["### A fight, continued", f"#### Round {scenes[0].round}"] if scenes[0].round else []
    bullets: list[str] = []
    for seen in (seen for scene in scenes for seen in scene.sightings):
        if seen.kind == "round":
            waiting = [*(one for one in waiting if not one.startswith("####")), f"#### Round {seen.amount}"]
        elif seen.kind == "fight":
            waiting = [f"### {escaped(seen.text)}"]
        elif seen.text:
            if waiting:
                yield from filter(None, ["\n".join(bullets), *waiting])
                bullets = []
            bullets.append(f"{'  ' if seen.kind == 'detail' else ''}- {escaped(seen.text)}")
            waiting = ["### After the fight"] if seen.kind == "peace" else []
    yield from filter(None, ["\n".join(bullets), *(one for one in waiting if one != "### After the fight")])


def _summary(scenes: tuple[Scene, ...], *, players: bool) -> list[str]:
    """The players' has no damage to monsters, from which their HP could be worked out."""
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for seen in (seen for scene in scenes for seen in scene.sightings):
        if (kind := "death" if seen.kind == "slaughter" else seen.kind) in _COLUMNS:
            totals[seen.member][kind] += seen.amount if kind in ("dealt", "taken") else 1
    columns = [kind for kind in _COLUMNS if not (players and kind == "dealt")]
    rows = [["Who", *(_COLUMNS[kind] for kind in columns)], ["---", *("---:" for _ in columns)]]
    for name in sorted(totals, key=lambda name: not name):
        secret = {"taken"} if players and not name else set()
        counts = ("" if kind in secret else str(totals[name][kind]) for kind in columns)
        rows.append([escaped(name) or "All monsters", *counts])
    return ["### Summary", "\n".join(f"| {' | '.join(row)} |" for row in rows)] if totals else []
