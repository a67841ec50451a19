"""A command that is still playing its trial fights. Keys wait for it, so that a burst keeps its order."""

from engine.commands.command import Call
from engine.common.errors import MazeError, Refusal
from engine.common.text import counted
from engine.forecast.planning import Planning
from engine.model.events import Notice
from engine.reports.prose import Line
from tui.keys import bindings
from tui.state.page import Key, Page
from tui.state.screen import Request, ScreenState
from tui.text.lines import Drawing, all_wrapped, in_the_middle

_MOST_SHOWN = 8


class ProgressPage(Page):
    keymap = bindings.PROGRESS

    def __init__(self, state: ScreenState, call: Call, planning: Planning) -> None:
        self._state, self._line, self._planning = state, call.line, planning
        self._held: list[Key] = []

    @property
    def is_live(self) -> bool:
        return True

    def press(self, key: str, character: str | None) -> bool:
        if not self.keymap.press(self, key, character):
            self._held.append((key, character))
        return True

    def leave(self) -> None:
        self._state.close_page()
        self._state.say(f"Cancelled, and nothing is changed.{self._dropped()}", "warn")

    def catch_up(self) -> list[Key]:
        if self._planning.running:
            return []
        state = self._state
        state.close_page()
        try:
            state.check_file()
            plan = self._planning.result()
            if isinstance(plan, Notice):
                state.say(plan.text, "good")
            else:
                state.carry_out(Request(plan, self._line, (), lambda _: None, self._line))
        except MazeError as error:
            instead = error.instead if isinstance(error, Refusal) else ""
            cause = error.cause if isinstance(error, Refusal) else str(error)
            state.prompt.offer(instead)
            state.say(cause + f" Tab gives: {instead}" * bool(instead) + self._dropped(), "bad")
            return []
        return self._held

    def help_line(self) -> Line:
        waiting = f"{counted(len(self._held), 'key')} will follow." if self._held else "What you type will follow it."
        return [(waiting, "dim")]

    def draw(self, width: int, height: int) -> Drawing:
        tried = self._planning.tried
        lines: list[Line] = [[(f"playing… {counted(self._planning.crew.played, 'fight')} so far", "strong")], []]
        lines += [[(f"  {one}", "dim")] for one in tried[-min(_MOST_SHOWN, height - 4) : -1]]
        lines += [[("▶ ", "accent"), (one, "")] for one in tried[-1:]]
        return Drawing(in_the_middle(all_wrapped(lines, width), width, height), self._planning.title)

    def close(self) -> None:
        self._planning.cancel()

    def _dropped(self) -> str:
        return f" Left out: {counted(len(self._held), 'key')} typed meanwhile." * bool(self._held)
