"""What a bare `share` shows."""

from collections.abc import Iterable

from engine.model import events as ev
from engine.wording import narration
from engine.wording.spans import plain


def shareable(newest_first: Iterable[ev.Entry]) -> str | None:
    """The last roll or note, for the Maze Controller to show on purpose. It never reaches past one to an older."""
    for entry in newest_first:
        rolls = [event for event in entry.events if isinstance(event, ev.Roll)]
        for event in rolls[-1:] or entry.events:
            match event:
                case ev.Roll():
                    roller = "Something" if event.who.hidden else event.who.name
                    total = f" = {event.total}" if len(event.faces) > 1 else ""
                    dice, (verdict, _) = plain(narration.faces(event)), narration.verdict(event)
                    return f"{roller} rolls {dice}{total} vs {event.rona}: {verdict}"
                case ev.Noted():
                    return event.text
                case ev.Thrown(purpose="roll" | "damage" | "healing"):
                    return plain(narration.sentence(event))
                case ev.Thrown() | ev.Initiative():
                    return None
    return None
