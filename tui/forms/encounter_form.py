"""The encounter builder: monsters from the bestiary, and how the fight would go."""

from engine.common.errors import Illegal
from engine.common.names import exactly
from engine.common.text import counted
from engine.editing.forms import Book
from engine.language.slots import settable
from engine.model.state import Encounter, Squad
from engine.rules import bestiary
from engine.wording import sheet_contents
from engine.wording.sheet_contents import Sheet
from engine.wording.spans import Line
from tui.forecast.page import LiveForecast
from tui.forms import choices, entries
from tui.forms.form import Form, book_commands
from tui.forms.live_verdict import LiveVerdict
from tui.forms.squads import Squads
from tui.keys import form_keys
from tui.keys.keymap import Key
from tui.panes.sheet_layout import titled
from tui.state.screen import ScreenState
from tui.widgets.clickable import Button, Run
from tui.widgets.field import Field
from tui.widgets.form_layout import Groups
from tui.widgets.picker import Choice
from tui.widgets.prose import Prose
from tui.widgets.text import Name


class EncounterForm(Form):
    keys = form_keys.ENCOUNTER_FORM
    book: Book = "encounter"

    def __init__(self, state: ScreenState, name: str = "") -> None:
        self._verdict = LiveVerdict(state.session.seed)
        self._forecast: LiveForecast | None = None
        self._forecast_of: tuple[Squad, ...] = ()
        title = f"{self.book.title()}: {name}" if name else f"New {self.book}"
        self._monsters = Squads("monsters", "Monsters", "pick one, or type: 4 skeleton", entries.SQUADS)
        name_field = Name("name", "Name", "the players see it", settable.ENCOUNTER["name"])
        groups = self.groups(name_field, self._monsters, Prose("notes", "Notes", "for the MC alone"))
        super().__init__(state, name, title, groups)

    def groups(self, name: Field, monsters: Field, notes: Field) -> Groups:
        return {"": [name], "Who is there": [monsters], "More": [notes]}

    @property
    def is_live(self) -> bool:
        return (self._forecast or self._verdict).is_live  # the one that shows

    @property
    def needs_the_width(self) -> bool:
        return self._forecast is not None

    @property
    def made(self) -> Encounter | None:
        """As saving would leave it."""
        return exactly(str(self.name), self.outcome.encounters) if self.outcome else None

    def line(self, typed: dict[str, str]) -> str:
        return book_commands(self, "prepare", typed)

    def another(self) -> Form:
        return EncounterForm(self.state)

    def others(self) -> list[Choice]:
        return choices.room_names(self.state.campaign)

    def button_to_others(self) -> Button:
        return Button("List", Run("encounters"))

    def way_back(self) -> str:
        return "To read or change it, type encounters."

    def buttons(self) -> list[Button]:
        save, another, *rest = super().buttons()
        return [save, another, Button("Forecast", self.forecast), *rest]

    def status(self) -> Line:
        line = self._verdict.line()
        return [] if self._forecast else line  # which has more fights behind it, and may differ

    def catch_up(self) -> list[Key]:
        if self._forecast:
            self._forecast.refresh()
        return []

    def review(self) -> None:
        super().review()
        made = self.made
        self._verdict.follow(self.outcome if made else None, str(self.name))
        if made is None or made.monsters != self._forecast_of:
            self._drop_forecast()

    def remark(self) -> dict[str, str]:
        made = self.made
        heads = sum(one.heads for one in made.monsters) if made else 0
        return {"monsters": f"{counted(heads, 'monster')} in all" * (heads > 1)}

    def sheet(self) -> Sheet | None:
        return sheet_contents.of_room(self.outcome, made) if self.outcome and (made := self.made) else None

    def forecast(self) -> None:
        made = self.made
        if self.outcome is None or made is None or not made.monsters:
            raise Illegal("A forecast needs some monsters.")
        self.field.depart()
        self._drop_forecast()
        self._forecast = LiveForecast(self.outcome, made.name, self.state.session.seed)
        self._forecast_of, self.view.follows = made.monsters, "below"

    def aside(self, width: int, height: int) -> list[Line]:
        """The monster in question, or else the room and as many of its monsters as fit."""
        rows = self._monsters
        if self.field is rows and (squad := rows.in_question) and (sheet := self._kind(squad.kind, width, height)):
            return sheet
        lines = super().aside(width, height)
        for name in dict.fromkeys(one.kind for one in rows.entries[:height]):
            if 0 < len(sheet := self._kind(name, width, height - len(lines) - 1)) < height - len(lines):
                lines += [[], *sheet]
        return lines

    def below(self, width: int) -> list[Line]:
        return self._forecast.lines(width) if self._forecast else []

    def close(self) -> None:
        self._verdict.close()
        self._drop_forecast()
        super().close()

    def _kind(self, name: str, width: int, height: int) -> list[Line]:
        kind = bestiary.exact_kind(campaign := self.state.campaign, name)
        return titled(sheet_contents.of_kind(campaign, kind)._replace(footnote=""), width, height) if kind else []

    def _drop_forecast(self) -> None:
        if self._forecast:
            self._forecast.cancel()
        self._forecast = None
