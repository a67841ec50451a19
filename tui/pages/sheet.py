"""A creature's sheet, beside those of its fellows where there is room. The prompt stays in use."""

from functools import cache, partial

from engine.model.state import Creature
from engine.wording import sheet_contents
from engine.wording.spans import Line
from tui.forms.creature_forms import CreatureForm
from tui.keys import form_keys
from tui.panes.sheet_layout import laid_out
from tui.state.overlay import Overlay
from tui.state.screen import ScreenState
from tui.text.banner import lettering
from tui.text.lines import Drawing, at_most, fitted, overflow, window
from tui.widgets.clickable import Button, Clickable, beside, button_bar, click_on, padded

_LEAST_SHEET = 42
_BANNER_FROM = 38  # rows
_PAGE = 8
_NEAR = 12  # no more sheets than this are ever in view


class SheetPage(Overlay):
    keymap = form_keys.SHEET

    def __init__(self, state: ScreenState, creature_id: int) -> None:
        self.state, self._id = state, creature_id
        self._top = self._first = 0
        self._rows: list[Clickable] = []

    def press(self, key: str, character: str | None) -> bool:
        """While a line is being typed, or dice are wanted, the keys are the prompt's."""
        return not (self.state.prompt.text or self.state.asking) and super().press(key, character)

    def edit(self, tab: int = 0) -> None:
        """Tab moves on from the name, so that a count of Tabs reaches the same field with Enter first or without."""
        if self._id in self.state.campaign.creatures:
            self.state.open_page(form := CreatureForm(self.state, self._id))
            if tab:
                form.tab(tab)
                form.refresh()

    def turn(self, step: int) -> None:
        ids = [one.id for one in self._fellows]
        if ids:
            self._show(ids[(ids.index(self._id) + step) % len(ids)])

    def scroll(self, step: int) -> None:
        self._top += step

    def read_on(self, step: int) -> None:
        self.scroll(step * _PAGE)

    def click(self, x: int, y: int) -> None:
        click_on(self._rows, x, y)

    def help_line(self) -> Line:
        return [("The prompt still works. A command closes the sheet.", "dim")]

    def draw(self, width: int, height: int) -> Drawing:
        fellows, self._rows = self._fellows, []
        if not fellows:
            return Drawing([[("This creature is no longer there.", "dim")]], "Sheet")
        at = [one.id for one in fellows].index(self._id)
        across = max(1, min(len(fellows), (width + 3) // (_LEAST_SHEET + 3)))
        each, room = (width + 3) // across - 3, height - 1
        column = cache(partial(self._column, width=each, height=room, named=across > 1, large=len(fellows) <= across))
        # Short sheets, such as most monsters have, go in several bands.
        tallest = max(len(column(one)) + 1 for one in fellows[max(0, at - _NEAR) : at + _NEAR]) if across > 1 else room
        down = max(1, (room + 1) // tallest)
        self._first = window(self._first, at // across, -(-len(fellows) // across), down)
        rows: list[Clickable] = []
        for start in range(self._first * across, min(len(fellows), (self._first + down) * across), across):
            band, *others = map(column, fellows[start : start + across])
            for place, other in enumerate(others, 1):
                band = beside(band, other, place * (each + 3) - 3, max(len(band), len(other)))
            rows += [Clickable()] * bool(rows) + band
        self._top = window(self._top, None, len(rows), room)
        turning = [Button("Previous", partial(self.turn, -1)), Button("Next", partial(self.turn, 1))]
        buttons = [Button("Edit", self.edit), *turning * (len(fellows) > 1), Button("Close", self.leave)]
        self._rows = [*padded(rows[self._top :], room), button_bar(buttons, width)]
        note = f"{at + 1} of {len(fellows)} {overflow(self._top, len(rows), room)}".strip()
        return Drawing([row.line for row in self._rows], at_most(f"Sheet: {fellows[at].label}", width - 4), note)

    @property
    def _fellows(self) -> list[Creature]:
        """Everyone on its side."""
        everyone = self.state.campaign.creatures
        return [one for one in everyone.values() if one.side == everyone[self._id].side] if self._id in everyone else []

    def _column(self, creature: Creature, width: int, height: int, *, named: bool, large: bool) -> list[Clickable]:
        sheet, is_chosen = sheet_contents.of_creature(self.state.campaign, creature), creature.id == self._id
        name: Line = [("› " * is_chosen, "accent"), (sheet.name, f"strong {sheet.role}")]
        top = [[(text, f"{role} {'selected' * is_chosen}") for text, role in fitted(name, width)]] * named
        if (
            large
            and height >= _BANNER_FROM
            and (letters := lettering(sheet.name, width, 3, halves=not self.state.ascii_only))
        ):
            top += [[], *([(row, sheet.role)] for row in letters)]
        lines = top + laid_out(sheet, width, height - len(top), scrolls=True)
        return [Clickable(fitted(line, width), partial(self._show, creature.id)) for line in lines]

    def _show(self, creature_id: int) -> None:
        if creature_id != self._id:
            self._id, self._top = creature_id, 0
