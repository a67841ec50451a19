"""Colours and symbols: how spans with roles become cells on a terminal."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.strip import Strip
from textual.theme import Theme

from engine.common.text import printable
from engine.reports.prose import Line
from tui.text.lines import fitted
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
}
_ROLES = {
    **{role: f"{{{role}}}" for role in ("dim", "faint", "accent", "hero", "monster", "good", "warn", "bad")},
    "label": "{dim}",
    "strong": "bold",
    "star": "bold {accent}",
    "heading": "bold {accent}",
    "triumph": "bold reverse {accent}",
    "disaster": "bold reverse {bad}",
    "selected": "on {band}",
    "field": "on {well}",
    "cursor": "reverse",
    "undone": "not bold not reverse strike {dim}",
}


class Look(NamedTuple):
    light: bool
    ascii_only: bool

    def theme(self) -> Theme:
        colours = _colours(self.light)
        return Theme(
            "mazectl-light" if self.light else "mazectl-dark",
            primary=colours["accent"],
            secondary=colours["dim"],
            foreground=colours["ink"],
            background=colours["paper"],
            panel=colours["faint"],
            dark=not self.light,
        )

    def strip(self, line: Line, width: int) -> Strip:
        safe = [(printable(text), role) for text, role in line]
        return Strip(
            [Segment(self._symbols(text), _style(self.light, role)) for text, role in fitted(safe, width)], width
        )

    def title(self, text: str) -> Content | None:
        """As Content, because a plain string would be read as markup."""
        return Content(self._symbols(printable(text))) if text else None

    def _symbols(self, text: str) -> str:
        return in_ascii(text) if self.ascii_only else text


def _colours(light: bool) -> dict[str, str]:
    return {name: pair[light] for name, pair in _COLOURS.items()}


@lru_cache(maxsize=256)
def _style(light: bool, roles: str) -> Style:
    looks = ["{ink} on {paper}", *(_ROLES[role] for role in roles.split())]
    return Style.parse(" ".join(looks).format_map(_colours(light)))
