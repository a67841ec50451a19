"""The form for one row of a list. It hands the row back, and the list's own form saves it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.common.errors import Refusal
from engine.model.state import Campaign, Gear
from engine.wording.spans import Line
from tui.forms.form_page import FormPage
from tui.keys import form_keys
from tui.state.screen import ScreenState
from tui.widgets.clickable import Button
from tui.widgets.form_layout import Groups


class EntryForm(FormPage):
    keys = form_keys.ENTRY_FORM

    def __init__(
        self,
        state: ScreenState,
        title: str,
        groups: Groups,
        entry: Any,
        keep: Callable[[Any], None],
        finish: Callable[[Campaign, Any], tuple[Any, str]],
    ) -> None:
        """Each field's key is an attribute of the entry. `finish` completes one and says what it does, or refuses."""
        super().__init__(state, title, groups)
        self._entry, self._keep, self._finish = entry, keep, finish
        self._edited, self._does, self._opener = entry, "", state.page
        for key, field in self.fields.items():
            field.start_on(getattr(entry, key))
        self.field.arrive(1)
        self.history.mark()
        self.refresh()

    def buttons(self) -> list[Button]:
        return [Button("Done", self.save), Button("Cancel", self.leave)]

    def aside(self, width: int, height: int) -> list[Line]:
        """That of the form that it came from."""
        return self._opener.aside(width, height) if isinstance(self._opener, FormPage) else []

    def status(self) -> Line:
        return [("→ ", "label"), (self._does, "warn")] if self._does else []

    def review(self) -> None:
        self.errors = {}
        changes: dict[str, Any] = {}
        for key, field in self.fields.items():
            try:
                changes |= {key: field.value()} if field.is_changed else {}
            except Refusal as refusal:
                self.errors[key] = str(refusal)
        try:
            finished, self._does = self._finish(self.state.campaign, _changed(self._entry, changes))
            self._edited = finished if changes else self._entry
        except Refusal as refusal:
            self.errors.setdefault(next(iter(self.fields)), str(refusal))

    def save(self) -> None:
        self.has_tried_saving = True
        self.field.shut_picker()
        self.review()
        if self.errors:
            self.focus_on_an_error()
        else:
            self._keep(self._edited)
            self.leave()


def _changed(entry: Any, changes: dict[str, Any]) -> Any:
    """Gear's name may hold a count."""
    if isinstance(entry, Gear) and "name" in changes:
        entry = entry.called(changes["name"])
        changes = {key: value for key, value in changes.items() if key != "name"}
    return replace(entry, **changes)
