"""The Map pane, which keeps the party's room in view. The map's code is kept out of a launch that shows none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.common.text import counted
from engine.model.state import Campaign
from engine.rules import finishing
from engine.wording.spans import Line
from tui.panes.pane import Pane
from tui.text.lines import Drawing, at_most, clipped, in_the_middle

if TYPE_CHECKING:
    from engine.maps.chart import Chart


class MapPane(Pane):
    name = "map"
    _last: tuple[Campaign, str, Chart] | None = None

    def height(self, width: int) -> int:
        from engine.maps import map_drawing

        return map_drawing.height_of(self._charted()[1]) if self._has_a_maze else len(self._finished())

    def draw(self, width: int, height: int) -> Drawing:
        from engine.maps import map_drawing

        if not self._has_a_maze:
            done = self._finished()
            return Drawing([clipped(one, width) for one in done[:height]], f"{counted(len(done), 'quest')} finished")
        name, chart = self._charted()
        title = at_most(f"Map · {name}", width - 4)
        if height > 2 * map_drawing.height_of(chart):
            from tui.panes.large_map import large_map

            if lines := large_map(self.state.campaign, chart, width, height):
                is_cut = any(text.endswith("…") for line in lines for text, _ in line)
                return Drawing(in_the_middle(lines, width, height), title, "more: map" * is_cut)
        lines, beyond, _ = map_drawing.picture(chart, width, height)
        return Drawing(in_the_middle(lines, width, height), title, f"{beyond} · type map" if beyond else "")

    @property
    def _has_a_maze(self) -> bool:
        return bool(self.state.campaign.room or finishing.unfinished(self.state.campaign))

    def _finished(self) -> list[Line]:
        return [[(" ✓ ", "good"), (maze.name, "dim")] for maze in reversed(finishing.finished(self.state.campaign))]

    def _charted(self) -> tuple[str, Chart]:
        """The maze's name and chart, made once for each state of the campaign."""
        from engine.maps import charting

        campaign = self.state.campaign
        if self._last is None or self._last[0] is not campaign:
            maze = charting.maze_to_show(campaign)
            self._last = campaign, maze.name, charting.chart_of(campaign, maze)
        return self._last[1:]
