"""A command that is still playing its trial fights. Keys wait for it, so that a burst keeps its order."""

from engine.common.errors import MazeError
from engine.common.text import counted
from engine.forecast.planning import Planning
from engine.language.command import Call
from engine.model.events import Notice
from engine.session.planning import begin
from engine.wording.spans import Line
from tui.keys import bindings
from tui.keys.keymap import Key
from tui.state.overlay import Overlay
from tui.state.screen import Request, ScreenState
from tui.text.lines import Drawing, all_wrapped, in_the_middle

_MOST_SHOWN = 8


class ProgressPage(Overlay):
    keymap = bindings.PROGRESS
    holds_keys = True

    def __init__(self, state: ScreenState, call: Call, planning: Planning) -> None:
        self.state, self._call, self._planning = state, call, planning
        self._held: list[Key] = []

    @property
    def is_live(self) -> bool:
        return True

    def press(self, key: str, character: str | None) -> bool:
        if not self.keymap.press(self, key, character):
            self._held.append((key, character))
        return True

    def leave(self) -> None:
        self.state.close_page()
        self.state.say(f"Cancelled, and nothing is changed.{self._dropped()}", "warn")

    def catch_up(self) -> list[Key]:
        if self._planning.running:
            return []
        state, line = self.state, self._call.line
        try:
            if self._begins_again():
                return []
            plan = self._planning.result()
            if isinstance(plan, Notice):
                state.say(plan.text, "good")
            else:
                state.carry_out(Request(plan, line, (), lambda _: None, line))
        except MazeError as error:
            state.say(f"{error}{self._dropped()}", "bad")
            return []
        return self._held

    def help_line(self) -> Line:
        waiting = f"{self._waiting()} will follow." if self._held else "What you type will follow it."
        return [(waiting, "dim")]

    def draw(self, width: int, height: int) -> Drawing:
        tried = self._planning.tried
        lines: list[Line] = [[(f"playing… {counted(self._planning.workers.played, 'fight')} so far", "strong")], []]
        lines += [[(f"  {one}", "dim")] for one in tried[-min(_MOST_SHOWN, height - 4) : -1]]
        lines += [[("▶ ", "accent"), (one, "")] for one in tried[-1:]]
        return Drawing(in_the_middle(all_wrapped(lines, width), width, height), self._planning.title)

    def close(self) -> None:
        self._planning.cancel()

    def _begins_again(self) -> bool:
        """If the campaign has been changed meanwhile, its verdict is on another fight. Otherwise the page closes."""
        try:
            self.state.check_file()
            if not self._planning.holds_for(self.state.campaign):
                self._planning = begin(self.state.session, self._call)
                return True
        except MazeError:
            self.state.close_page()
            raise
        self.state.close_page()
        return False

    def _waiting(self) -> str:
        return counted(sum(len(text or "") if key == "paste" else 1 for key, text in self._held), "key")

    def _dropped(self) -> str:
        return f" Left out: {self._waiting()} typed meanwhile." * bool(self._held)
