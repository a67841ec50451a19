"""The frames around the panes. Each has a title above, and a note below."""

from collections.abc import Callable

from textual.geometry import Region

from engine.common.text import printable
from engine.reports.prose import Line
from tui.panes.all_panes import Panes
from tui.panes.pane import Pane
from tui.panes.stacking import Places
from tui.text.lines import Drawing, clipped, width_of

_LIGHT, _HEAVY = tuple("╭╮╰╯─│"), tuple("┏┓┗┛━┃")
_CORNERS = 4  # cells of an edge that words never take


def inside(pane: Pane, region: Region) -> Region:
    return region.shrink((1, 1 + pane.padding, 1, 1 + pane.padding)) if pane.is_framed else region


def framed(
    panes: Panes, places: Places, draw: Callable[[Pane, int, int], Drawing], *, colourless: bool
) -> dict[Region, list[Line]]:
    """Drama turns every frame heavy and to its colour. With no colour, the focus is a heavy frame too."""
    state, tiles = panes.header.state, {}
    drama = None if state.page else state.drama
    for pane, region in places.items():
        drawing = draw(pane, *inside(pane, region).size)
        if not pane.is_framed:
            tiles[region] = drawing.lines
            continue
        role = drama.colour if drama else "accent" if pane.has_focus else "faint"
        is_heavy = bool(drama) or (colourless and pane.has_focus)
        aside = _reminder(panes, places) if pane is panes.roll_log else _way_on(panes, places) if pane.has_focus else []
        tiles |= _around(pane, drawing, region, aside, role, _HEAVY if is_heavy else _LIGHT)
    return tiles


def _reminder(panes: Panes, places: Places) -> Line:
    """What the card has no room to say goes on the log's frame, where it costs no line."""
    card = inside(panes.card, places[panes.card]).size if panes.card in places else None
    return panes.card.unsaid(places[panes.roll_log].width - 2 * _CORNERS, card)


def _way_on(panes: Panes, places: Places) -> Line:
    """To the panes that a cramped screen does not show."""
    state = panes.header.state
    unseen = [name for name in state.selection.others(state.campaign) if getattr(panes, name) not in places]
    names = ", ".join(name.replace("_", " ") for name in unseen)
    return [("tab", "accent"), (f" {names}", "dim")] if unseen and not state.page else []


def _around(
    pane: Pane, drawing: Drawing, region: Region, aside: Line, role: str, glyphs: tuple[str, ...]
) -> dict[Region, list[Line]]:
    top_left, top_right, low_left, low_right, flat, side = glyphs
    (x, y, width, height), within = region, inside(pane, region)
    pad, span = " " * pane.padding, width - _CORNERS

    def edge(left: str, words: Line, note: Line, right: str) -> Line:
        note = _spaced(note, span)
        words = _spaced(words, span - width_of(note))
        rule = flat * (span - width_of(words) - width_of(note))
        return [(left + flat, role), *words, (rule, role), *note, (flat + right, role)]

    title: Line = [(drawing.title, "heading" if pane.has_focus else "strong")]
    return {
        Region(x, y, width, 1): [edge(top_left, title, [], top_right)],
        Region(x, y + 1, 1 + len(pad), within.height): [[(side + pad, role)]] * within.height,
        within: drawing.lines,
        Region(within.right, y + 1, 1 + len(pad), within.height): [[(pad + side, role)]] * within.height,
        Region(x, y + height - 1, width, 1): [edge(low_left, aside, [(drawing.note, "dim")], low_right)],
    }


def _spaced(words: Line, width: int) -> Line:
    """Made printable before it is measured, or the frame would bend."""
    words = [(printable(text), role) for text, role in words if text]
    return [(" ", ""), *clipped(words, width - 2), (" ", "")] if words and width > 4 else []
