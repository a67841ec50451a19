"""A sheet laid out as roomily as its space allows."""

from functools import lru_cache

from rich.cells import cell_len

from engine.wording.sheet_contents import Section, Sheet
from engine.wording.spans import Line, bar, joined, paragraphs
from tui.text.lines import all_wrapped, fitted, heading, hp_bar, side_by_side, width_of, wrapped

_COLUMN = 36  # the least that is worth having two of
_GUTTER = 3
_LEAST_POOL, _LONGEST_BAR = 20, 30


def laid_out(sheet: Sheet, width: int, height: int, *, scrolls: bool = False) -> list[Line]:
    """The roomiest layout that fits. If none does, one that `scrolls` keeps every detail."""
    tight = {count: _in_full(sheet, width, count, 0) for count in _column_counts(sheet, width)}
    fitting = {count: lines for count, lines in tight.items() if len(lines) <= height}
    airy = (_in_full(sheet, width, count, 1) for count in fitting)
    if fitting:
        return next((lines for lines in airy if len(lines) <= height), fitting[min(fitting)])
    if scrolls:
        return min(tight.values(), key=len)
    boxed_brief = _in_brief(sheet, width, boxed=True)
    return boxed_brief if len(boxed_brief) <= height else _in_brief(sheet, width, boxed=False)


def height_of(sheet: Sheet, width: int) -> int:
    """The least in which it shows every detail."""
    return min(len(_in_full(sheet, width, count, 0)) for count in _column_counts(sheet, width))


def titled(sheet: Sheet, width: int, height: int, *, scrolls: bool = False) -> list[Line]:
    """Under its name, for a place that has no border to hold that."""
    name = wrapped([(sheet.name, f"strong {sheet.role}")], width)
    return name + laid_out(sheet, width, height - len(name), scrolls=scrolls)


def _in_columns(blocks: list[list[Line]], count: int, width: int, gap: int) -> list[Line]:
    """Each block goes under the shortest column so far."""
    columns: list[list[Line]] = [[] for _ in range(count)]
    for block in blocks:
        column = min(columns, key=len)
        column += [*[[]] * gap * bool(column), *block]
    lines = columns[0]
    for at, column in enumerate(columns[1:], 1):
        lines = side_by_side(lines, column, at * (width + _GUTTER) - _GUTTER, [(" " * _GUTTER, "")])
    return lines


def _column_counts(sheet: Sheet, width: int) -> range:
    return range(1, 1 + max(1, min(len(sheet.sections), (width + _GUTTER) // (_COLUMN + _GUTTER))))


@lru_cache(maxsize=64)  # a pane is measured before it is drawn, and seldom changes
def _in_full(sheet: Sheet, width: int, columns: int, gap: int) -> list[Line]:
    each = (width + _GUTTER) // columns - _GUTTER
    body = _in_columns([_section(one, each) for one in sheet.sections], columns, each, gap)
    parts = filter(None, [_head(sheet, width, boxed=True), body, all_wrapped(paragraphs(sheet.footnote, "dim"), width)])
    return [line for part in parts for line in (*[[]] * gap, *part)][gap:]


def _head(sheet: Sheet, width: int, *, boxed: bool) -> list[Line]:
    boxes = _boxes(sheet) if boxed else []
    used = width_of(boxes[0]) if boxes else 0
    worn = [
        joined(([(f"[{'x' if on else ' '}] {piece}", "" if on else "dim")] for piece, on in sheet.worn), ("  ", ""))
    ]
    if not boxes or used > width:
        figures = joined(
            [(f"{label} ", "dim"), (value, "strong")] for label, value in sheet.figures if label != "Level"
        )
        top = [*_pools(sheet, width), figures]
    elif width - used > max(_LEAST_POOL, width_of(worn[0])):
        top = side_by_side(boxes, [*_pools(sheet, width - used - 1), *worn], used, [(" ", "")])
    else:
        top = [*_pools(sheet, width), *boxes, *worn]
    return all_wrapped(filter(None, [[(sheet.standing, sheet.role)], *top]), width) + _sums(sheet.sums, width)


def _boxes(sheet: Sheet) -> list[Line]:
    top: Line = []
    middle: Line = []
    bottom: Line = []
    for label, value in sheet.figures:
        inside = max(len(label), len(value)) + 2
        left = (inside - len(label)) // 2
        top += [("╭" + "─" * left, "faint"), (label, "dim"), ("─" * (inside - len(label) - left) + "╮ ", "faint")]
        middle += [("│", "faint"), (value.center(inside), "strong"), ("│ ", "faint")]
        bottom += [("╰" + "─" * inside + "╯ ", "faint")]
    return [top, middle, bottom] if top else []


def _pools(sheet: Sheet, width: int) -> list[Line]:
    digits = max((len(str(most)) for *_, most in sheet.pools), default=0)
    length = max(3, min(_LONGEST_BAR, width - 2 * digits - 5))
    return [
        [
            (f"{label} ", "dim"),
            *(hp_bar(left, most, length) if label == "HP" else bar(left / most, length, "hero")),
            (f" {left:>{digits}}", "strong"),
            (f"/{most}", "dim"),
        ]
        for label, left, most in sheet.pools
    ]


def _sums(sums: tuple[str, ...], width: int) -> list[Line]:
    parts = (one.partition(" = ") for one in sums)
    return [line for value, sign, terms in parts for line in wrapped([(value, ""), (sign + terms, "dim")], width, 2)]


def _section(section: Section, width: int) -> list[Line]:
    """Details line up, except after a name that would push them all too far."""
    lengths = [cell_len(one.name) + 2 for one in section.things if one.detail]
    column = max((one for one in lengths if one <= width * 2 // 5), default=0)
    lines = [heading(section.title, width)]
    for one in section.things:
        name: Line = [(one.name, section.role)]
        name = fitted(name, column) if cell_len(one.name) + 2 <= column else [*name, ("  " * bool(one.detail), "")]
        lines += wrapped([*name, (one.detail, "dim")], width, column or 2)
    return lines + all_wrapped(paragraphs(section.prose, section.role), width)


def _in_brief(sheet: Sheet, width: int, *, boxed: bool) -> list[Line]:
    """Each section runs on after its title."""
    lines = _head(sheet._replace(sums=()), width, boxed=boxed)
    lines += _sums(tuple(one for one in sheet.sums if one.startswith("P.R.")), width)
    column = min(11, max((cell_len(one.title) + 1 for one in sheet.sections), default=0))
    for section in sheet.sections:
        things = ([(one.name, section.role), (one.gist and f" ({one.gist})", "dim")] for one in section.things)
        for at, row in enumerate(
            filter(None, [joined(things, (", ", "dim")), *paragraphs(section.prose, section.role)])
        ):
            lines += wrapped([(f"{'' if at else section.title} ".ljust(column), "accent"), *row], width, column)
    return lines
