"""Undo inside a form: its fields as they were before each change."""

from tui.widgets.field import Field

_Copies = dict[str, Field]


class FormUndo:
    def __init__(self, fields: dict[str, Field]) -> None:
        self._fields = fields
        self._past: list[_Copies] = []
        self._future: list[_Copies] = []
        self._typing_in: set[str] = set()
        self.mark()

    def mark(self) -> None:
        """What has changed up to here is not the user's to undo."""
        self._marked = {key: field.copy() for key, field in self._fields.items()}

    def record(self, *, typed: bool = False) -> None:
        """What has changed since the mark is one step, and so is a run of typing in one field."""
        before = {key: old for key, old in self._marked.items() if old.contents != self._fields[key].contents}
        if before:
            if not (typed and self._typing_in == set(before)):
                self._past.append(before)
            self._future.clear()
        self._typing_in = set(before) if typed else set()
        self.mark()

    def travel(self, step: int) -> Field | None:
        """Back or forward. It gives a field that has changed, if there was a step to take."""
        source, sink = (self._past, self._future) if step < 0 else (self._future, self._past)
        if not source:
            return None
        copies = source.pop()
        sink.append({key: self._fields[key].copy() for key in copies})
        for key, old in copies.items():
            self._fields[key].take_over(old)
        self.mark()
        return self._fields[next(iter(copies))]
