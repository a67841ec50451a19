"""The Map pane, which keeps the party's room in view."""

from tui.panes.pane import Pane
from tui.state.selection import is_exploring
from tui.text.lines import Drawing, at_most, in_the_middle


class MapPane(Pane):
    name = "map"

    def draw(self, width: int, height: int) -> Drawing:
        campaign = self.state.campaign
        if not is_exploring(campaign):  # it is about to be hidden
            return Drawing([], "Map")
        from engine.reports import map_drawing, maps  # kept out of a launch that shows no map

        maze = maps.maze_to_show(campaign)
        lines, beyond, _ = map_drawing.picture(maps.chart_of(campaign, maze), width, height)
        note = f"{beyond} · type map" if beyond else ""
        return Drawing(in_the_middle(lines, width, height), at_most(f"Map · {maze.name}", width - 4), note)
