"""The command line at the foot of the screen: its text, its completions and its earlier lines."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from engine.common.text import without_case
from engine.history.standing import replay_of
from engine.model.events import Entry
from tui.text.editor import Editor

if TYPE_CHECKING:
    from engine.language.completion import Completion

Completer = Callable[[str], list["Completion"]]
_NOT_WORTH_RECALLING = ("", "next", "n")


class Prompt(Editor):
    def __init__(self, logged: Iterable[Entry]) -> None:
        """Earlier lines go back into the log, so they outlast a restart."""
        super().__init__()
        self._older = ((one.line, replay_of(one)) for one in logged if replay_of(one) not in _NOT_WORTH_RECALLING)
        self._lines: list[tuple[str, str]] = []  # newest first, each without and with its dice
        self._recalled = -1
        self._draft = ""
        self._cycle: list[Completion] = []

    @property
    def is_recalling(self) -> bool:
        return self._recalled >= 0 and self.text in self._lines[self._recalled]

    def accept(self, line: str, with_dice: str) -> None:
        """The line has been run: remember it, and clear it."""
        self.set("")
        if line not in _NOT_WORTH_RECALLING and self._lines[:1] != [(line, with_dice)]:
            self._lines.insert(0, (line, with_dice))
        self._recalled = -1

    def recall(self, step: int, *, with_dice: bool | None = None) -> None:
        """A step of 1 goes back in time. Unless told, it brings dice if the line now showing has them."""
        if not self.is_recalling:
            self._recalled, self._draft = -1, self.text
        elif with_dice is None:
            with_dice = self.text != self._lines[self._recalled][0]
        at = self._recalled + step
        if at >= len(self._lines) and (older := next(self._older, None)):
            self._lines.append(older)
        if -1 <= at < len(self._lines):
            self._recalled = at
            self.set(self._draft if at < 0 else self._lines[at][bool(with_dice)])

    def choices(self, completer: Completer) -> list[Completion]:
        if len(self._cycle) > 1 and any(self.text == one.line for one in self._cycle):
            return self._cycle
        return completer(self.text) if self.cursor == len(self.text) else []

    def complete(self, completer: Completer, step: int = 1) -> None:
        """Take the likeliest completion. Asked again, take the next."""
        self._cycle = self.choices(completer)
        lines = [one.line for one in self._cycle]
        if lines:
            self.set(lines[(lines.index(self.text) + step) % len(lines)] if self.text in lines else lines[0])

    def ghost(self, choices: list[Completion]) -> str:
        """The rest of the likeliest completion, if it only adds to a word that has been begun."""
        if not choices or self.text.endswith(" ") or len(self.text) < 2:
            return ""
        line = choices[0].line
        return line[len(self.text) :].rstrip() if without_case(line).startswith(without_case(self.text)) else ""
