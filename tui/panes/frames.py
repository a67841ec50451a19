"""The frames around the panes. Each has a title above, and a note below.

Where rows are scarce, a pane's top edge is laid on the bottom edge of the one above, whose note then goes by its title.
"""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from engine.common.text import printable
from engine.wording.spans import DOT, Line
from tui.panes.all_panes import Panes
from tui.panes.pane import Pane
from tui.panes.stacking import Places
from tui.text.lines import Drawing, clipped, width_of

_LIGHT, _HEAVY = tuple("╭╮╰╯─│├┤┴"), tuple("┏┓┗┛━┃┣┫┻")
_CORNERS = 4  # cells of an edge that words never take


def inside(pane: Pane, region: Region) -> Region:
    return region.shrink((1, 1 + pane.padding, 1, 1 + pane.padding)) if pane.is_framed else region


def pane_at(places: Places, x: int, y: int) -> Pane | None:
    """A later one lies over an earlier."""
    return next((pane for pane, region in reversed(places.items()) if region.contains(x, y)), None)


def framed(
    panes: Panes, places: Places, draw: Callable[[Pane, int, int], Drawing], *, colourless: bool
) -> dict[Region, list[Line]]:
    """An alert turns every frame heavy and to its colour. With no colour, the focus is a heavy frame too."""
    state = panes.header.state
    tiles: dict[Region, list[Line]] = {}
    alert = None if state.page else state.alert
    table = [region for pane, region in places.items() if pane.is_framed and pane is not panes.results]
    for pane, region in places.items():
        drawing = draw(pane, *inside(pane, region).size)
        if pane is panes.results:
            tiles = _uncovered(tiles, region)
        if not pane.is_framed:
            tiles[region] = drawing.lines
            continue
        role = alert.colour if alert else "accent" if pane.has_focus else "faint"
        is_heavy = bool(alert) or (colourless and pane.has_focus)
        if pane.name == ("roll_log" if panes.card.has_focus else state.selection.pane):
            drawing = drawing._replace(aside=_way_on(panes, places))
        others = [] if pane is panes.results else table
        tiles |= _around(pane, drawing, region, others, role, _HEAVY if is_heavy else _LIGHT)
    return tiles


def _uncovered(tiles: dict[Region, list[Line]], cover: Region) -> dict[Region, list[Line]]:
    """The cover is as wide as the screen, and reaches the foot of whatever it hides."""
    return {
        region._replace(height=min(region.height, cover.y - region.y)) if region.y < cover.y else region: lines
        for region, lines in tiles.items()
        if not cover.y <= region.y < cover.bottom
    }


def _way_on(panes: Panes, places: Places) -> Line:
    """To the panes that a cramped screen does not show."""
    state = panes.header.state
    unseen = [name for name in state.selection.others(state.campaign) if getattr(panes, name) not in places]
    names = ", ".join(name.replace("_", " ") for name in unseen)
    return [("tab", "accent"), (f" {names}", "dim")] if unseen and not state.page else []


def _around(
    pane: Pane, drawing: Drawing, region: Region, others: Sequence[Region], role: str, glyphs: tuple[str, ...]
) -> dict[Region, list[Line]]:
    top_left, top_right, low_left, low_right, flat, side, left_joint, right_joint, joint = glyphs
    (x, y, width, height), within = region, inside(pane, region)
    pad, span = " " * pane.padding, width - _CORNERS
    above = [one for one in others if one.bottom - 1 == y and one.overlaps(region) and one != region]
    walls = {at - x for one in above for at in (one.x, one.right - 1)}
    is_open = any(one.y == region.bottom - 1 and one.overlaps(region) and one != region for one in others)

    def edge(left: str, words: Line, note: Line, right: str, joints: set[int]) -> Line:
        note = _spaced(note, span)
        words = _spaced(words, span - width_of(note))
        cells = range(2 + width_of(words), width - 2 - width_of(note))
        rule = "".join([joint if at in joints else flat for at in cells]) if joints else flat * len(cells)
        return [(left + flat, role), *words, (rule, role), *note, (flat + right, role)]

    note: Line = [(drawing.note, "dim")]
    title: Line = [(drawing.title, "heading" if pane.has_focus else "strong")]
    has_room = is_open and width_of([*title, *drawing.aside, *note]) + 2 * _CORNERS <= span
    if beside := drawing.subtitle or (drawing.aside if has_room else ()):
        title += [DOT, *beside]
    corners = (left_joint, right_joint) if above else (top_left, top_right)
    tiles = {
        Region(x, y, width, 1): [edge(corners[0], title, note if is_open else [], corners[1], walls)],
        Region(x, y + 1, 1 + len(pad), within.height): [[(side + pad, role)]] * within.height,
        within: drawing.lines,
        Region(within.right, y + 1, 1 + len(pad), within.height): [[(pad + side, role)]] * within.height,
    }
    if not is_open:
        tiles[Region(x, y + height - 1, width, 1)] = [edge(low_left, [*drawing.aside], note, low_right, set())]
    return tiles


def _spaced(words: Line, width: int) -> Line:
    """Made printable before it is measured, or the frame would bend."""
    words = [(printable(text), role) for text, role in words if text]
    return [(" ", ""), *clipped(words, width - 2), (" ", "")] if words and width > 4 else []
