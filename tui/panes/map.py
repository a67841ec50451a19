"""The Map pane, which keeps the party's room in view."""

from tui.panes.pane import Pane
from tui.text.lines import Drawing, at_most, in_the_middle


class MapPane(Pane):
    name = "map"

    def height(self, width: int) -> int:
        from engine.reports import map_drawing, maps  # kept out of a launch that shows no map

        campaign = self.state.campaign
        return map_drawing.height_of(maps.chart_of(campaign, maps.maze_to_show(campaign)))

    def draw(self, width: int, height: int) -> Drawing:
        campaign = self.state.campaign
        from engine.reports import map_drawing, maps

        maze = maps.maze_to_show(campaign)
        chart, title = maps.chart_of(campaign, maze), at_most(f"Map · {maze.name}", width - 4)
        if height > 2 * map_drawing.height_of(chart):
            from tui.panes.large_map import large_map

            if lines := large_map(campaign, chart, width, height):
                is_cut = any(text.endswith("…") for line in lines for text, _ in line)
                return Drawing(in_the_middle(lines, width, height), title, "more: map" * is_cut)
        lines, beyond, _ = map_drawing.picture(chart, width, height)
        note = f"{beyond} · type map" if beyond else ""
        return Drawing(in_the_middle(lines, width, height), title, note)
