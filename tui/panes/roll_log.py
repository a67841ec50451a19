"""The Roll log pane. It wraps only the entries that it has to show."""

from engine.common.errors import Refusal
from engine.common.text import brief
from engine.model.events import Entered, Entry, Event, Notice, Roll, Shared
from engine.wording import briefly, narration
from engine.wording.spans import Line
from tui.panes.pane import Pane
from tui.state.screen import ScreenState
from tui.state.selection import is_exploring
from tui.text.lines import Drawing, all_wrapped, centred, fitted, with_role, wrapped

_EMPTY = "Every roll shows here with its working. Try: roll 2d12, or check - hard."
_HANG = 4
_LEAST_PAGE = 5
_BANNER_FROM, _TALL_BANNER_FROM = 12, 18
_FURTHEST_PICK = 999


class RollLogPane(Pane):
    name = "roll_log"
    padding = 1

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._log, self._added = state.log, 0
        self._width = self._height = self._lines_below = self._last_picked = 0
        self._showing: list[int] = []
        self._wrapped: dict[tuple[int, bool, bool, bool], list[Line]] = {}

    def draw(self, width: int, height: int) -> Drawing:
        self._catch_up()
        if width != self._width:
            self._width, self._wrapped = width, {}
        if height != self._height:  # a fix's preview takes rows, and what is being fixed must stay in view
            self._height, self._last_picked = height, 0
        picked, in_full = self._picked(), self.has_focus or self._lines_below > 0
        is_newly_picked, self._last_picked = picked not in (0, self._last_picked), picked
        upwards = [(0, line) for line in reversed(self._banner(width, height))]  # each with its entry's revision
        for entry, undone in self._log:
            lines = self._lines_of(entry, undone, in_full=in_full or entry.revision == picked)
            if entry.revision == picked:
                lines = [with_role(fitted(line, width), "selected") for line in lines]
                if is_newly_picked:
                    nearest = max(self._lines_below, len(upwards) + len(lines) - height)
                    self._lines_below, is_newly_picked = min(nearest, len(upwards)), False
            upwards += ((entry.revision, line) for line in reversed(lines))
            if len(upwards) >= self._lines_below + height and not is_newly_picked:
                break
        below = self._lines_below = min(self._lines_below, max(0, len(upwards) - height))
        showing = upwards[below : below + height][::-1]
        self._showing = [revision for revision, _ in showing]
        if not showing:
            return Drawing(all_wrapped([[(_EMPTY, "dim")]], width), "Roll log")
        return Drawing([line for _, line in showing], "Roll log", f"↓{below} Esc" if below else "")

    def height_of_last_roll(self, width: int) -> int:
        """The lines that the newest entry takes, if it has a check in it."""
        entry, undone = next(iter(self.state.log), (None, False))
        if entry is None or undone or not any(isinstance(event, Roll) for event in entry.events):
            return 0
        return sum(len(wrapped(line, width, hang=_HANG)) for line in briefly.lines(entry.events))

    def height_of_round_up(self, width: int) -> int:
        """The lines that tell what came of the newest entry, if several acted in it. Its heading can be spared."""
        entry, undone = next(iter(self.state.log), (None, False))
        told = briefly.round_up(entry.events)[1:] if entry and not undone else []
        return sum(len(wrapped(line, width, hang=_HANG)) for line in told)

    def click(self, x: int, y: int) -> None:
        """On a command, it begins a fix, unless something else is being typed."""
        state = self.state
        state.selection.focus(state.campaign, self.name)
        is_free = not state.asking and state.prompt.text in ("", state.fix_on_offer)
        if is_free and 0 <= y < len(self._showing) and (number := state.session.past.number_of(self._showing[y])):
            try:
                state.begin_fix(number)
            except Refusal as refusal:
                state.say(refusal.cause, "bad")

    def scroll(self, step: int) -> None:
        self._catch_up()
        self._lines_below = max(0, self._lines_below - step)

    def turn_page(self, step: int) -> None:
        self.scroll(step * max(_LEAST_PAGE, self._height - 1))

    @property
    def is_at_the_end(self) -> bool:
        return not self._lines_below

    def follow(self) -> None:
        self._lines_below = 0

    def _banner(self, width: int, height: int) -> list[Line]:
        """The last command's alert in large letters, where they push out none of its working."""
        alert = self.state.alert
        if alert is None or height < _BANNER_FROM:
            return []
        from tui.text.banner import lettering

        spare = min(
            height - self.height_of_last_roll(width) - 2,
            5 if height >= _TALL_BANNER_FROM or self.state.ascii_only else 3,
        )
        rows = lettering(alert.word, width, max(0, spare), halves=not self.state.ascii_only)
        return [[], *(centred([(row, alert.colour)], width) for row in rows)] if rows else []

    def _picked(self) -> int:
        """The revision of the command that is being fixed."""
        number = self.state.being_fixed
        entries = self.state.session.past.latest(number) if 0 < number <= _FURTHEST_PICK else []
        return entries[-1].revision if entries and len(entries) == number else 0

    def _catch_up(self) -> None:
        """A new entry, or a log that was read afresh, brings the end into view."""
        log = self.state.log
        if log is not self._log:
            self._wrapped = {}
        if (log, log.added) != (self._log, self._added):
            self._log, self._added = log, log.added
            self.follow()

    def _lines_of(self, entry: Entry, undone: bool, *, in_full: bool) -> list[Line]:
        campaign = self.state.campaign
        entered = next((event.name for event in entry.events[:2] if isinstance(event, Entered)), None)
        is_in_view = entered == campaign.room and is_exploring(campaign)
        key = entry.revision, undone, is_in_view, in_full
        if key not in self._wrapped:
            events = _on_entering(entry, is_in_view, self._width) if entered else entry.events
            told = [*(narration.lines if in_full else briefly.lines)(events), *briefly.round_up(events)]
            if told and undone:
                told = [with_role(line, "undone") for line in told]
                told[0].append((" undone", "dim"))
            self._wrapped[key] = [part for line in told for part in wrapped(line, self._width, hang=_HANG)]
        return self._wrapped[key]


def _on_entering(entry: Entry, is_in_view: bool, width: int) -> list[Event]:
    """The Room pane has all the words while it shows. After that, a line recalls what was read aloud."""
    if is_in_view:
        return [event for event in entry.events if not isinstance(event, Shared | Notice)]
    return [
        Notice(brief(f"Read: {' '.join(event.text.split())}", width)) if isinstance(event, Shared) else event
        for event in entry.events
    ]
