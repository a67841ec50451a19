"""The form for one of the Maze Controller's tables. A row runs from its face down to the next that is filled in."""

from engine.common.names import exactly
from engine.common.text import in_quotes
from engine.dice.odds import percent
from engine.language.slots import settable
from engine.language.slots.rooms import spell_result
from engine.model.house_rules import D12, span_of
from engine.model.state import Row
from engine.wording.sheets import result_described
from engine.wording.spans import Line
from tui.forms import choices, entries
from tui.forms.form import Form, commands
from tui.forms.outcome_field import OutcomeField
from tui.state.screen import ScreenState
from tui.text.lines import heading, wrapped
from tui.widgets.form_layout import Groups
from tui.widgets.prose import Prose
from tui.widgets.text import Name, Text

_SPAN_AND_CHANCE = 13  # cells


class TableForm(Form):
    book = "table"

    def __init__(self, state: ScreenState, name: str = "") -> None:
        slots = settable.TABLE
        self._faces = [OutcomeField(str(face), f"On {face}", "what happens", entries.effects_form) for face in D12]
        groups: Groups = {
            "": [
                Name("name", "Name", "such as Crypt wanderers", slots["name"]),
                Text(
                    "quest",
                    "Quest",
                    "it is offered there, and exported with it",
                    slots["quest"],
                    "none",
                    choices.quests,
                ),
            ],
            "Rows of the d12": [*self._faces, Prose("notes", "Notes", "for the MC alone")],
        }
        super().__init__(state, name, f"Table: {name}" if name else "New table", groups)

    def line(self, typed: dict[str, str]) -> str:
        name = in_quotes(str(self.subject)) if self.subject else typed.pop("name")
        rows = self._as_saved() if any(map(str.isdigit, typed)) or not self.subject else ()
        laid = "; ".join(f"table {name} {span_of(row.faces)} {spell_result(row.result) or 'none'}" for row in rows)
        rest = {key: value for key, value in typed.items() if not key.isdigit()}
        return commands(" ".join(laid.splitlines()), f"amend table {name}", rest)

    def another(self) -> Form:
        return TableForm(self.state)

    def way_back(self) -> str:
        return "roll NAME rolls on it, and tables finds it again."

    def remark(self) -> dict[str, str]:
        above = self._faces[0]
        for field in self._faces:
            field.placeholder = field.hint if field is above else f"as {above.key}"
            above = field if field.value() else above
        return {}

    def aside(self, width: int, height: int) -> list[Line]:
        lines = [heading("As it would be saved", width)]
        for row in self._as_saved():
            lead = f"{span_of(row.faces):<6}{percent(len(row.faces) / len(D12)):>5}  "
            lines += wrapped([(lead, "dim"), (result_described(row.result), "")], width, hang=_SPAN_AND_CHANCE)
        return lines

    def _as_saved(self) -> tuple[Row, ...]:
        table = exactly(str(self.name), self.outcome.tables) if self.outcome else None
        return table.rows if table else ()
