"""The Roll log pane. It wraps only the entries that it has to show."""

from engine.model.events import Entry
from engine.reports import narration
from engine.reports.prose import Line
from tui.panes.pane import Pane
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, all_wrapped, with_role, wrapped

_EMPTY = "Every roll shows here with its working. Try: roll 2d12, or check - hard."
_LEAST_PAGE = 5


class RollLogPane(Pane):
    name = "roll_log"

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._log, self._added = state.log, 0
        self._width = self._height = self._lines_below = 0
        self._wrapped: dict[tuple[int, bool], list[Line]] = {}

    def draw(self, width: int, height: int) -> Drawing:
        self._catch_up()
        if width != self._width:
            self._width, self._wrapped = width, {}
        self._height = height
        upwards: list[Line] = []
        for entry, undone in self._log:
            upwards += reversed(self._lines_of(entry, undone))
            if len(upwards) >= self._lines_below + height:
                break
        if not upwards:
            return Drawing(all_wrapped([[(_EMPTY, "dim")]], width), "Roll log")
        below = self._lines_below = min(self._lines_below, max(0, len(upwards) - height))
        return Drawing(upwards[below : below + height][::-1], "Roll log", f"↓{below} Esc" if below else "")

    def click(self, x: int, y: int) -> None:
        self.state.selection.focus(self.state.campaign, self.name)

    def scroll(self, step: int) -> None:
        self._catch_up()
        self._lines_below = max(0, self._lines_below - step)

    def turn_page(self, step: int) -> None:
        self.scroll(step * max(_LEAST_PAGE, self._height - 1))

    def follow(self) -> None:
        self._lines_below = 0

    def _catch_up(self) -> None:
        """A new entry, or a log that was read afresh, brings the end into view."""
        log = self.state.log
        if log is not self._log:
            self._wrapped = {}
        if (log, log.added) != (self._log, self._added):
            self._log, self._added = log, log.added
            self.follow()

    def _lines_of(self, entry: Entry, undone: bool) -> list[Line]:
        key = entry.revision, undone
        if key not in self._wrapped:
            told = narration.lines(entry.events)
            if told and undone:
                told = [with_role(line, "undone") for line in told]
                told[0].append((" undone", "dim"))
            self._wrapped[key] = [part for line in told for part in wrapped(line, self._width, hang=4)]
        return self._wrapped[key]
