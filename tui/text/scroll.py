"""How far a list is scrolled."""

from tui.text.lines import window


class Scroll:
    """Follows the turn and the selection. If both do not fit, whichever moved last wins, the wheel included."""

    def __init__(self) -> None:
        self._top = 0
        self._acting: int | None = None
        self._chosen: int | None = None
        self._leader = "turn"

    def by(self, step: int) -> None:
        self._top, self._leader = self._top + step, "wheel"

    def top_for(self, acting: int | None, chosen: int | None, count: int, height: int) -> int:
        if chosen not in (None, self._chosen):
            self._leader = "selection"
        elif acting != self._acting:
            self._leader = "turn"
        self._acting, self._chosen = acting, chosen
        following = None if acting is None else acting + 1
        wanted = {"turn": (chosen, following, acting), "selection": (acting, chosen), "wheel": (None,)}
        for row in wanted[self._leader]:
            self._top = window(self._top, row, count, height)
        return self._top
