"""One line of text that is edited as a shell's is."""

import re

from engine.common import limits
from engine.common.text import printable
from tui.keys.bindings import EDITING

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

    def press(self, key: str, character: str | None) -> bool:
        """Whether the key was one for editing."""
        if character:
            self.insert(character)
        return bool(character) or EDITING.press(self, key, None)

    def insert(self, typed: str) -> None:
        if self.suggestion_at is not None:
            self.set(self.text[: self.suggestion_at])
        typed = printable(typed)[: max(0, limits.LINE_LENGTH + 1 - len(self.text))]
        self._splice(self.cursor, self.cursor, typed)

    def move(self, step: int) -> None:
        self._go(self.cursor + step)

    def word_back(self) -> None:
        self._go(self._word_start())

    def word_on(self) -> None:
        ahead = _WORD_AHEAD.match(self.text, self.cursor)
        self._go(ahead.end() if ahead else self.cursor)

    def to_start(self) -> None:
        self._go(0)

    def to_end(self) -> None:
        self._go(len(self.text))

    def delete_behind(self) -> None:
        self._splice(max(0, self.cursor - 1) if self.suggestion_at is None else self.suggestion_at, self.cursor)

    def delete_ahead(self) -> None:
        self._splice(self.cursor, self.cursor + 1)

    def delete_word(self) -> None:
        self._splice(self._word_start(), self.cursor)

    def delete_to_start(self) -> None:
        self._splice(0, self.cursor)

    def delete_to_end(self) -> None:
        self._splice(self.cursor, len(self.text))

    def _word_start(self) -> int:
        behind = _WORD_BEHIND.search(self.text, max(0, self.cursor - _LONGEST_WORD), self.cursor)
        return behind.start() if behind else self.cursor

    def _go(self, cursor: int) -> None:
        self.cursor, self.suggestion_at = max(0, min(cursor, len(self.text))), None

    def _splice(self, start: int, end: int, new: str = "") -> None:
        self.text = self.text[:start] + new + self.text[end:]
        self._go(start + len(new))
