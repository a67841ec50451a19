"""Colours and symbols: how spans with roles become cells on a terminal."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from engine.common.text import printable
from engine.wording.spans import Line, Span
from tui.text.lines import fitted, width_of
from tui.text.symbols import in_ascii

_COLOURS = {  # dark, light
    "paper": ("#16161e", "#fbf8f1"),
    "ink": ("#d9d7d0", "#26252b"),
    "dim": ("#8f8fa3", "#66636e"),
    "faint": ("#55556a", "#aaa59c"),
    "well": ("#22222f", "#f0ebdf"),
    "band": ("#30304a", "#e2dccb"),
    "accent": ("#e6b450", "#8a5a00"),
    "hero": ("#82c4f0", "#14609e"),
    "monster": ("#e9a178", "#a04a16"),
    "good": ("#8fd18a", "#23722a"),
    "warn": ("#e6c66a", "#856200"),
    "bad": ("#f57f84", "#b8232c"),
    "qr_ink": ("#ffffff", "#000000"),
    "qr_paper": ("#000000", "#ffffff"),
}
_ROLES = {
    **{role: f"{{{role}}}" for role in ("dim", "faint", "accent", "hero", "monster", "good", "warn", "bad")},
    "label": "{dim}",
    "strong": "bold",
    "new": "bold {accent}",
    "star": "bold {accent}",
    "heading": "bold {accent}",
    "triumph": "bold reverse {accent}",
    "disaster": "bold reverse {bad}",
    "selected": "on {band}",
    "field": "on {well}",
    "cursor": "reverse",
    "offered": "reverse",
    "qr": "{qr_ink} on {qr_paper}",
    "qr_reversed": "reverse {qr_ink} on {qr_paper}",
    "band": "bold reverse",
    "undone": "not bold not reverse strike {dim}",
}
# With NO_COLOR. A role that is not here keeps its look, less the colours.
_WITHOUT_COLOUR = {
    **dict.fromkeys(("dim", "faint", "label"), "dim"),
    **dict.fromkeys(("warn", "bad"), "bold"),
    "selected": "underline",
    "undone": "not bold not reverse strike dim",
}


class Look(NamedTuple):
    light: bool
    ascii_only: bool
    colourless: bool = False
    paints_caret: bool = True  # a terminal's own cursor would cancel a painted one

    def strip(self, line: Line, width: int) -> Strip:
        return _strip(self, tuple(line), width)


@lru_cache(maxsize=512)
def _strip(look: Look, line: tuple[Span, ...], width: int) -> Strip:
    """Kept, since the log's lines come again as it scrolls."""
    runs = [("".join([text for text, _ in run]), role) for role, run in groupby(line, key=itemgetter(1))]
    shown = _as_shown(runs, width)
    # A QR code's blocks have no stand-ins that a camera could read.
    spans = ((in_ascii(text) if look.ascii_only and role != "qr" else text, role) for text, role in shown)
    return Strip([Segment(text, _style(look, role)) for text, role in spans if text], width)


def caret_in(line: Line, width: int) -> int | None:
    """The column of the span whose role is "cursor"."""
    if not any("cursor" in role for _, role in line):
        return None
    shown = _as_shown(line, width)
    return next((width_of(shown[:at]) for at, (_, role) in enumerate(shown) if "cursor" in role), None)


def _as_shown(line: Line, width: int) -> Line:
    return fitted([(printable(text), role) for text, role in line], width)


@lru_cache(maxsize=512)
def _style(look: Look, roles: str) -> Style:
    known = _ROLES | _WITHOUT_COLOUR if look.colourless else _ROLES
    looks = [known[role] for role in roles.split() if role != "cursor" or look.paints_caret]
    colours = {name: pair[look.light] for name, pair in _COLOURS.items()}
    style = Style.parse(" ".join(["{ink} on {paper}", *looks]).format_map(colours))
    return style.without_color if look.colourless else style
