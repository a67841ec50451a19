"""The results of a search, laid over the foot of the table so that nothing moves as they come and go."""

from engine.wording.spans import Line
from tui.keys.keymap import Key
from tui.panes.pane import Pane
from tui.text.lines import Drawing, at_most, fitted, overflow, width_of, window, with_role


class ResultsPane(Pane):
    name = "results"
    _top = 0

    @property
    def has_focus(self) -> bool:
        return True

    def height(self, width: int) -> int:
        state = self.state
        return len(state.shown.results) if state.shown and state.line and not state.being_fixed else 0

    def draw(self, width: int, height: int) -> Drawing:
        if not (found := self.state.shown):
            return Drawing([])
        self._top = window(self._top, found.marked, len(found.results), height)
        column = min(max(width_of([(one, "")]) for one in found.results), width * 3 // 5)
        lines: list[Line] = []
        for at, result in list(enumerate(found.results))[self._top : self._top + height]:
            shown = at_most(result, width - 2)
            gap = " " * max(2, column + 2 - width_of([(shown, "")]))
            preview = with_role(found.preview(width - column - 3, result).line, "dim")
            line: Line = [("›" if at == found.marked else " ", "accent"), (shown, "strong"), (gap, ""), *preview]
            lines.append(with_role(fitted(line, width), "selected") if at == found.marked else line)
        return Drawing(lines, "Lines that would work", overflow(self._top, len(found.results), height))

    def click(self, x: int, y: int) -> Key | None:
        if (found := self.state.shown) and 0 <= y < len(found.results) - self._top:
            self.state.prompt.set(found.results[self._top + y])
        return None
