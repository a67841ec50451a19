"""Measuring, cutting and wrapping lines by the cells that they take."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from engine.common.text import NUMBER_AT_END
from engine.wording.spans import Line, Span, bar, plain
from tui.text.editor import Editor

_PIECE = re.compile(r" +|[^ ]+")


class Drawing(NamedTuple):
    lines: list[Line]
    title: str = ""
    note: str = ""  # for the bottom border
    subtitle: Sequence[Span] = ()
    aside: Sequence[Span] = ()  # for the bottom border too, at its start


def width_of(line: Line) -> int:
    return sum([len(text) if text.isascii() else cell_len(text) for text, _ in line])


def shortened(text: str, width: int) -> str:
    """A name in exactly this many cells. A monster keeps its number, which is what tells it apart."""
    if cell_len(text) <= width:
        return set_cell_size(text, width)
    number = found[0] if (found := NUMBER_AT_END.search(text)) and len(found[0]) < width - 2 else ""
    return set_cell_size(set_cell_size(text, max(0, width - len(number) - 1)).rstrip() + "…" + number, width)


def at_most(text: str, width: int) -> str:
    """Shortened, but not padded."""
    return shortened(text, width).rstrip()


def hp_bar(hp: int, max_hp: int, width: int) -> Line:
    share = hp / max_hp
    return bar(share, width, "good" if share > 0.5 else "warn" if share > 0.25 else "bad")


def fitted(line: Line, width: int) -> Line:
    """Exactly this wide: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, (" " * spare, "")]
    kept: Line = []
    room = width - 1
    for text, role in line:
        if cell_len(text) > room:
            return [*kept, (set_cell_size(text, room) + "…", role)] if width > 0 else []
        kept.append((text, role))
        room -= cell_len(text)
    return kept


def clipped(line: Line, width: int) -> Line:
    """Cut if need be, but not padded."""
    return line if width_of(line) <= width else fitted(line, width)


def centred(line: Line, width: int) -> Line:
    return [(" " * max(0, (width - width_of(line)) // 2), ""), *line]


def in_the_middle(lines: list[Line], width: int, height: int) -> list[Line]:
    """As one block, in exactly so many lines."""
    indent = " " * max(0, (width - max(map(width_of, lines), default=0)) // 2)
    above = max(0, height - len(lines)) // 2
    return [*[[]] * above, *([(indent, ""), *line] for line in lines), *[[]] * (height - len(lines) - above)]


def spread(left: Line, right: Line, width: int) -> Line:
    return fitted(left, width - width_of(right)) + right


def with_role(line: Line, role: str) -> Line:
    return [(text, f"{own} {role}") for text, own in line]


def wrapped(line: Line, width: int, hang: int = 0) -> list[Line]:
    """Later lines are indented by `hang`, or past any leading spans whose role is "label"."""
    if width_of(line) <= width:
        return [line]
    return [list(part) for part in _broken(tuple(line), width, hang)]


@lru_cache(maxsize=512)
def _broken(line: tuple[Span, ...], width: int, hang: int) -> list[Line]:
    """Kept, since a command changes few of the lines that are drawn after it."""
    labels = list(takewhile(lambda span: "label" in span[1].split(), line))
    hang = min(width_of(labels) or hang, width // 2)
    lines: list[Line] = [[]]
    used = 0
    for text, role in line:
        for word in _PIECE.findall(text):
            for piece in chop_cells(word, max(2, width - hang)) if cell_len(word) > width - hang else [word]:
                if used + cell_len(piece) > width:
                    if piece.isspace():
                        used = width
                        continue
                    lines.append([(" " * hang, "")])
                    used = hang
                lines[-1].append((piece, role))
                used += cell_len(piece)
    return lines


def wrapped_within(line: Line, width: int, most: int, hang: int = 0) -> list[Line]:
    """The last line takes what is left, and is cut."""
    lines = wrapped(line, width, hang)
    if len(lines) <= most:
        return lines
    last = lines[most - 1]
    gap = " " * (not plain(last).endswith(" "))
    return [*lines[: most - 1], fitted([*last, (gap, ""), *lines[most][1:]], width)]


def all_wrapped(lines: Iterable[Line], width: int) -> list[Line]:
    return [part for line in lines for part in wrapped(line, width)]


def side_by_side(left: Sequence[Line], right: Sequence[Line], left_width: int, gutter: Line) -> list[Line]:
    return [
        [*fitted(left[y] if y < len(left) else [], left_width), *gutter, *(right[y] if y < len(right) else [])]
        for y in range(max(len(left), len(right)))
    ]


def window(top: int, anchor: int | None, count: int, height: int) -> int:
    """The first row to show, moved no more than it takes to show the anchor."""
    if anchor is not None:
        top = min(max(top, anchor - height + 1), anchor)
    return max(0, min(top, count - height))


def overflow(top: int, count: int, height: int) -> str:
    above, below = top, count - top - height
    return " ".join([f"↑{above}"] * (above > 0) + [f"↓{below}"] * (below > 0))


def editing(editor: Editor, width: int, ghost: str = "") -> Line:
    """The text with its cursor, scrolled sideways to keep the cursor in view."""
    text, at = editor.text, editor.cursor
    if editor.suggestion_at is not None:
        offer: Line = [(text[: editor.suggestion_at], ""), (text[editor.suggestion_at :], "offered")]
        return fitted([*clipped(offer, width - 1), (" ", "cursor")], width)
    before, after = text[max(0, at - width) : at], text[at : at + width] or ghost
    room = width - (min(8, width // 3) if text[at:] else 2)
    if cell_len(before) > room:
        before = "…" + set_cell_size(before[::-1], room - 1)[::-1]
    return fitted([(before, ""), (after[:1] or " ", "cursor"), (after[1:], "" if text[at:] else "faint")], width)


def heading(title: str, width: int, role: str = "heading") -> Line:
    title = at_most(title, width - 2)
    return [(title, role), (" " + "─" * (width - cell_len(title) - 1), "faint")]
