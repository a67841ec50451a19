"""One line of text that is edited as a shell's is."""

import re

from engine.common import limits
from engine.common.text import printable

_WORD_BEHIND = re.compile(r"\S*\s*$")
_WORD_AHEAD = re.compile(r"\s*\S*")
_LONGEST_WORD = 200


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str, suggested: str = "") -> None:
        """A `suggested` ending stays only until something is typed over it."""
        self.text = text + suggested
        self.cursor = len(self.text)
        self.suggestion_at = len(text) if suggested else None

    def insert(self, typed: str) -> None:
        if self.suggestion_at is not None:
            self.set(self.text[: self.suggestion_at])
        typed = printable(typed)[: max(0, limits.LINE_LENGTH + 1 - len(self.text))]
        self._splice(self.cursor, self.cursor, typed)

    def press(self, key: str, character: str | None) -> bool:
        """Whether the key was one for editing."""
        at, end = self.cursor, len(self.text)
        behind = _WORD_BEHIND.search(self.text, max(0, at - _LONGEST_WORD), at)
        ahead = _WORD_AHEAD.match(self.text, at)
        assert behind and ahead
        match key:
            case "left" | "ctrl+b":
                self._go(at - 1)
            case "right" | "ctrl+f":
                self._go(at + 1)
            case "ctrl+left" | "alt+left" | "alt+b":
                self._go(behind.start())
            case "ctrl+right" | "alt+right" | "alt+f":
                self._go(ahead.end())
            case "home" | "ctrl+a":
                self._go(0)
            case "end" | "ctrl+e":
                self._go(end)
            case "backspace" | "ctrl+h":
                self._splice(max(0, at - 1) if self.suggestion_at is None else self.suggestion_at, at)
            case "delete" | "ctrl+d":
                self._splice(at, at + 1)
            case "ctrl+w" | "alt+backspace" | "ctrl+backspace":
                self._splice(behind.start(), at)
            case "ctrl+u":
                self._splice(0, at)
            case "ctrl+k":
                self._splice(at, end)
            case _ if character:
                self.insert(character)
            case _:
                return False
        return True

    def _go(self, cursor: int) -> None:
        self.cursor, self.suggestion_at = max(0, min(cursor, len(self.text))), None

    def _splice(self, start: int, end: int, new: str = "") -> None:
        self.text = self.text[:start] + new + self.text[end:]
        self._go(start + len(new))
