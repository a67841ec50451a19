"""The frame around a pane, with its title above and its note below."""

from textual.geometry import Region

from engine.common.text import printable
from engine.reports.prose import Line
from tui.panes.pane import Pane
from tui.text.lines import Drawing, clipped, width_of

_LIGHT, _HEAVY = tuple("╭╮╰╯─│"), tuple("┏┓┗┛━┃")


def inside(pane: Pane, region: Region) -> Region:
    return region.shrink((1, 1 + pane.padding, 1, 1 + pane.padding)) if pane.is_framed else region


def around(pane: Pane, drawing: Drawing, region: Region, *, colourless: bool) -> dict[Region, list[Line]]:
    """With no colour, the focus shows as a heavy frame."""
    if not pane.is_framed:
        return {region: drawing.lines}
    role = "accent" if pane.has_focus else "faint"
    top_left, top_right, low_left, low_right, flat, side = _HEAVY if colourless and pane.has_focus else _LIGHT
    (x, y, width, height), within = region, inside(pane, region)
    pad, span = " " * pane.padding, width - 4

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
        Region(x, y + height - 1, width, 1): [edge(low_left, [], [(drawing.note, "dim")], low_right)],
    }


def _spaced(words: Line, width: int) -> Line:
    """Made printable before it is measured, or the frame would bend."""
    words = [(printable(text), role) for text, role in words if text]
    return [(" ", ""), *clipped(words, width - 2), (" ", "")] if words and width > 4 else []
