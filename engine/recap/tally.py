"""An evening's figures, for each of the party and for the monsters together."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from engine.common.text import printable
from engine.model import events as ev
from engine.recap.markdown import escaped

_COLUMNS = {
    "dealt": "Damage dealt",
    "taken": "Damage taken",
    "critical": "Criticals",
    "fumble": "Fumbles",
    "maim": "Maims",
    "death": "Deaths",
    "kill": "Kills",
}


def lost(blow: ev.Damaged) -> int:
    """The hit points that were there to lose. What goes beyond them is overkill."""
    return blow.before - blow.after


def member(who: ev.Who) -> str:
    """The name that the table counts by: a party member's, and none for a monster."""
    return printable(who.name) if who.side == "party" else ""


class Figures:
    def __init__(self, entries: Iterable[ev.Entry]) -> None:
        self.totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.hardest: ev.Damaged | None = None  # of the party's blows on a monster
        self.slain = 0  # monsters, less those that were revived
        for event in (event for entry in entries for event in entry.events):
            self._count(event)

    def of_the_party(self, column: str) -> list[tuple[str, int]]:
        """Those who have any, most first."""
        counts = Counter({name: own[column] for name, own in self.totals.items() if name})
        return (+counts).most_common()

    def table(self, *, players: bool) -> list[str]:
        """The players' has no damage to monsters, from which their HP could be worked out."""
        columns = [kind for kind in _COLUMNS if not (players and kind == "dealt")]
        rows = [["Who", *(_COLUMNS[kind] for kind in columns)], ["---", *("---:" for _ in columns)]]
        names = [name for name, own in self.totals.items() if any(own[kind] for kind in columns)]
        for name in sorted(names, key=lambda name: not name):
            secret = {"taken"} if players and not name else set()
            counts = ("" if kind in secret else str(self.totals[name][kind]) for kind in columns)
            rows.append([escaped(name) or "All monsters", *counts])
        return ["### Summary", "\n".join(f"| {' | '.join(row)} |" for row in rows)] if names else []

    def _count(self, event: ev.Event) -> None:
        match event:
            case ev.Damaged():
                self._add(event.who, "taken", lost(event))
                if event.by and event.by != event.who:
                    self._add(event.by, "dealt", lost(event))
                    is_ours = member(event.by) and not member(event.who)
                    if is_ours and lost(event) > (lost(self.hardest) if self.hardest else 0):
                        self.hardest = event
            case ev.Roll() if event.outcome.endswith(("critical", "fumble")):
                self._add(event.who, event.outcome.removeprefix("double_"))
            case ev.Maimed():
                self._add(event.who, "maim")
            case ev.Died():
                self._add(event.who, "death")
                self.slain += not member(event.who)
                if event.by and event.by != event.who:
                    self._add(event.by, "kill")
            case ev.Status(change="revived") if not member(event.who):
                self.slain = max(0, self.slain - 1)

    def _add(self, who: ev.Who, column: str, amount: int = 1) -> None:
        self.totals[member(who)][column] += amount
