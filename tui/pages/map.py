"""The map on a page of its own. The prompt stays in use."""

from engine.common.errors import Refusal
from engine.maps import charting, map_drawing
from engine.wording.spans import Line, Listing
from tui.forecast.page import ForecastPage
from tui.keys import bindings
from tui.panes.large_map import large_map, room_list
from tui.state.overlay import Overlay
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, at_most, in_the_middle, wrapped

_PAGE = 6  # rows of rooms


class MapPage(Overlay):
    keymap = bindings.MAP

    def __init__(self, state: ScreenState, listing: Listing) -> None:
        self.state, self._quest = state, listing.search
        self._pan = (0, 0)

    def forecast(self) -> bool:
        if idle := not self.state.prompt.text:
            maze = charting.maze_to_show(self.state.campaign, self._quest)
            self.state.open_page(ForecastPage.of_maze(self.state, maze.name))
        return idle

    def pan(self, step: int) -> bool:
        """While a line is being typed, the sideways arrows are the prompt's."""
        if idle := not self.state.prompt.text:
            self._pan = self._pan[0] + step, self._pan[1]
        return idle

    def scroll(self, step: int) -> None:
        self._pan = self._pan[0], self._pan[1] + step

    def read_on(self, step: int) -> None:
        self.scroll(step * _PAGE)

    def help_line(self) -> Line:
        return map_drawing.legend()

    def draw(self, width: int, height: int) -> Drawing:
        try:
            maze = charting.maze_to_show(self.state.campaign, self._quest)
        except Refusal as refusal:  # the file has been edited under it
            return Drawing(wrapped([(refusal.cause, "dim")], width), "Map")
        chart = charting.chart_of(self.state.campaign, maze)
        title = f"{at_most(f'Map · {maze.name}', width - 22)} · {len(chart.visited)} of {len(chart.names)} visited"
        if lines := large_map(self.state.campaign, chart, width, height):
            return Drawing(in_the_middle(lines, width, height), title)
        below = map_drawing.jumps(chart)[: height // 4]
        spare = height - len(below) - map_drawing.height_of(chart) - 1
        if spare > 0 and len(rooms := room_list(self.state.campaign, chart, width)) <= spare:
            below += rooms
        lines, beyond, self._pan = map_drawing.picture(chart, width, height - len(below), self._pan)
        return Drawing([*in_the_middle(lines, width, height - len(below)), *below], title, beyond)
