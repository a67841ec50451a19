"""The bestiary, the encounters and the Maze Controller's tables: lists whose entries have sheets, and can be edited."""

from engine.common.names import exactly
from engine.maps import charting, map_drawing
from engine.model.state import Encounter, Kind
from engine.rules import bestiary
from engine.rules.mazes import plan_of
from engine.wording import sheet_contents
from engine.wording.spans import Item, Line
from tui.forecast.page import ForecastPage
from tui.forms.creature_forms import KindForm
from tui.forms.room_form import RoomForm
from tui.forms.table_form import TableForm
from tui.keys import form_keys
from tui.pages.browser import Browser
from tui.pages.shop import ShopPage
from tui.panes.sheet_layout import laid_out
from tui.text.lines import heading, in_the_middle
from tui.widgets.clickable import Button, Clickable

_LEAST_MAP = 8


class BookBrowser(Browser):
    keymap = form_keys.BESTIARY
    form: type[KindForm | RoomForm | TableForm]

    def edit(self) -> None:
        self.state.open_page(self.form(self.state, self.chosen_title))

    def make(self) -> None:
        self.state.open_page(self.form(self.state))

    def buttons(self) -> list[Button]:
        return [*self.for_one() * bool(self.chosen), Button("New", self.make), Button("Close", self.leave)]

    def for_one(self) -> list[Button]:
        return [Button("Use", self.take), Button("Edit", self.edit)]


class BestiaryBrowser(BookBrowser):
    heads, form = ("Kind", "Lv", "P.R.", "HP", "Damage", "Ways"), KindForm
    least_detail, list_share = 42, 50

    def cells(self, item: Item) -> tuple[str, ...]:
        kind, rules = self._kind(item), self.state.campaign.rules
        ways = [one.name for one in kind.spells] + [one.name for one in kind.conditions]
        ways += [f"weak to {one}" for one in kind.weak_to]
        hp, damage = bestiary.usual_hp(rules, kind.level), bestiary.usual_damage(rules, kind.level)
        return f"{kind.level:>2}", f"{kind.pr:>3}", kind.max_hp or hp, kind.damage or damage, ", ".join(ways)

    def in_full(self, item: Item, width: int, height: int) -> list[Line]:
        return laid_out(sheet_contents.of_kind(self.state.campaign, self._kind(item)), width, height, scrolls=True)

    def _kind(self, item: Item) -> Kind:
        return bestiary.exact_kind(self.state.campaign, item.title) or Kind(item.title)


class EncounterBrowser(BookBrowser):
    keymap = form_keys.ENCOUNTERS
    heads, form = ("Room", "Monsters"), RoomForm

    def forecast(self) -> None:
        self.state.open_page(ForecastPage(self.state, self.chosen_title))

    def for_one(self) -> list[Button]:
        return [*super().for_one(), Button("Forecast", self.forecast)]

    def in_full(self, item: Item, width: int, height: int) -> list[Line]:
        return laid_out(sheet_contents.of_room(self.state.campaign, self._room(item)), width, height, scrolls=True)

    def reading(self, width: int, height: int) -> tuple[list[Clickable], int]:
        """Where the room lies in its maze is of more use than the rooms after it."""
        assert self.chosen
        campaign, room = self.state.campaign, self._room(self.chosen)
        rows = self.block(self.at, width, height)
        spare, plan = height - len(rows) - 2, plan_of(campaign)
        if spare < _LEAST_MAP or not plan.ways_from(room):
            return super().reading(width, height)
        chart = charting.chart_of(campaign, maze := plan.maze_of(room))
        picture = map_drawing.picture(chart._replace(here=chart.names.index(room.name)), width, spare)[0]
        lines = [[], heading(f"Where it is in {maze.name}", width), *in_the_middle(picture, width, spare)]
        return [*rows, *map(Clickable, lines)], height

    def _room(self, item: Item) -> Encounter:
        return exactly(item.title, self.state.campaign.encounters) or Encounter(item.title)


class TableBrowser(BookBrowser):
    heads, form = ("Table", "Quest"), TableForm


BOOKS: dict[str, type[Browser]] = {
    "monster": BestiaryBrowser,
    "encounter": EncounterBrowser,
    "shop": ShopPage,
    "table": TableBrowser,
}
