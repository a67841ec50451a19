"""The field for one outcome of a challenge, or one row of a table."""

from collections.abc import Callable
from typing import Any, Self

from msgspec.structs import replace

from engine.language.slots.rooms import spell_result
from engine.model.state import Result
from engine.wording.sheets import effects_of
from tui.keys import form_keys
from tui.keys.keymap import Keymap
from tui.state.page import Page
from tui.state.screen import ScreenState
from tui.text.lines import width_of, wrapped
from tui.widgets.clickable import Clickable, button
from tui.widgets.field import Drawn, Space
from tui.widgets.prose import LOGGED_BREAK, Prose


class OutcomeField(Prose):
    """The words for the players, and a button for what else happens."""

    def __init__(
        self,
        key: str,
        label: str,
        hint: str,
        form_for: Callable[[ScreenState, str, Result, Callable[[Any], None]], Page],
    ) -> None:
        super().__init__(key, label, hint)
        self._effects, self._form_for = Result(), form_for

    @property
    def keymap(self) -> Keymap:
        return form_keys.OUTCOME

    @property
    def is_changed(self) -> bool:
        return (self.value() or Result()) != (self.opened_on or Result())

    @property
    def typed(self) -> str:
        return spell_result(self.value()).replace("\n", LOGGED_BREAK) or "none"

    @property
    def contents(self) -> object:
        return self.editor.text, self._effects

    def value(self) -> Result | None:
        result = replace(self._effects, text=super().value())
        return None if result == Result() else result

    def show(self, value: Any) -> None:
        self._effects = value or Result()
        self.editor.set(self._effects.text)

    def take_over(self, draft: Self) -> None:
        super().take_over(draft)
        self._effects = draft._effects

    def open_effects(self) -> None:
        self.host.open(self._form_for, self.label, self._effects, self._keep_effects)

    def draw(self, space: Space) -> Drawn:
        face = [(" ", ""), *button("Effects", "accent" if space.focused else "dim")]
        rows, caret = self._box(space.width - width_of(face), 1, focused=space.focused)
        rows[0].add(face, self.open_effects)
        if does := effects_of(self._effects):
            rows += [
                Clickable(line, self.open_effects) for line in wrapped([("→ ", "label"), (does, "warn")], space.width)
            ]
        return Drawn(rows, caret)

    def _keep_effects(self, result: Result) -> None:
        self._effects = result
