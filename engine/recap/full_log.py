"""Every command of an evening with its dice, by fight and round. The players' has all that their view showed."""

from collections.abc import Iterator
from itertools import groupby

from engine.model import events as ev
from engine.players.sightings import Scene, Sighting, sightings_in
from engine.recap.markdown import escaped
from engine.wording import narration
from engine.wording.spans import plain

_MARKERS = (ev.FightBegan, ev.RoundBegan, ev.FightEnded)


def full_log(entries: list[ev.Entry], *, players: bool) -> list[str]:
    every = (
        Scene(one.time, one.round, tuple(sightings_in(one.events))) if players else _in_full(one) for one in entries
    )
    scenes = tuple(scene for scene in every if scene.sightings)
    return list(_story(scenes)) if scenes else []


def _in_full(entry: ev.Entry) -> Scene:
    """An entry with all its dice, in the shape that the players' filter gives."""
    sightings: list[Sighting] = []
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
        return Sighting("round", round=event.round)
    return Sighting("fight" if isinstance(event, ev.FightBegan) else "peace", plain(narration.sentence(event)))


def _story(scenes: tuple[Scene, ...]) -> Iterator[str]:
    """Headings and lists. A heading waits until there is something to put under it."""
    waiting = ["### A fight, continued", f"#### Round {scenes[0].round}"] if scenes[0].round else []
    bullets: list[str] = []
    for seen in (seen for scene in scenes for seen in scene.sightings):
        if seen.kind == "round":
            waiting = [*(one for one in waiting if not one.startswith("####")), f"#### Round {seen.round}"]
        elif seen.kind == "fight":
            waiting = [f"### {escaped(seen.text)}"]
        elif seen.text:
            if waiting:
                yield from filter(None, ["\n".join(bullets), *waiting])
                bullets = []
            bullets.append(f"{'  ' if seen.kind == 'detail' else ''}- {escaped(seen.text)}")
            waiting = ["### After the fight"] if seen.kind == "peace" else []
    yield from filter(None, ["\n".join(bullets), *(one for one in waiting if one != "### After the fight")])
