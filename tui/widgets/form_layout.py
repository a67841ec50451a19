"""Where a form's headings, labels, fields and hints go, and which of them are in view."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from engine.wording.spans import Line
from tui.text.lines import fitted, heading, overflow, width_of, window, wrapped
from tui.widgets.clickable import Act, Clickable, padded
from tui.widgets.field import Field, Space
from tui.widgets.picker import Picker

Groups = dict[str, Sequence[Field]]  # by their headings

_BOX = 24
_BESIDE_FROM, _UNDER = 60, 4  # the least width for a wide field beside its label, and its indent otherwise
_WIDEST_PICKER = 72
_FRAME = 2
_FEW_CHOICES, _MOST_CHOICES = 4, 24


class FormLayout(NamedTuple):
    rows: list[Clickable]
    air: int
    indent: int  # where the focused field starts
    first: int  # the row to show with the focused field, if there is space: its heading or its label
    caret: int
    last: int  # of the focused field's rows, or the caret's where it has many


def lay_out(
    groups: Groups,
    focused: Field,
    errors: dict[str, str],
    remarks: dict[str, str],
    size: tuple[int, int],
    on_click: Callable[[Field, Act | None], None],
    most_air: int,
) -> FormLayout:
    """With as much air as lets all of it fit: 1 is between the groups, and 2 between the fields too."""
    width, height = size
    labels = 4 + max(len(field.label) for fields in groups.values() for field in fields)
    for air in range(most_air, -1, -1):
        layout, roomy = FormLayout([], air, labels, 0, 0, 0), air > 0
        rows = layout.rows
        for title, fields in groups.items():
            rows += [Clickable()] * (roomy and bool(rows)) + [Clickable(heading(title, width))] * bool(title)
            for field in fields:
                rows += [Clickable()] * (air > 1 and field is not fields[0])
                is_under = field.is_wide and width < _BESIDE_FROM
                indent = _UNDER if is_under else labels
                space = Space(width - indent, min(_BOX, width - indent), field is focused, roomy)
                error = errors.get(field.key, "")
                own, caret, last = _with_its_note(field, space, error, remarks.get(field.key, ""))
                label = (f" {field.label}", "strong bad" if error else "heading" if space.focused else "")
                if space.focused:
                    first, top = len(rows) - (field is fields[0] and bool(title)), len(rows) + is_under
                    layout = FormLayout(
                        rows, air, indent, first + max(0, caret - _FEW_CHOICES), top + caret, top + last
                    )
                labelled = [Clickable([(" ", ""), label])] * is_under
                for y, row in enumerate(own):
                    mark = ("›" if space.focused and y == caret else " ", "accent")
                    labelled.append(Clickable(fitted([mark, label] if not labelled else [mark], indent)).then(row))
                rows += [row.through(partial(on_click, field)) for row in labelled]
        if len(rows) <= height:
            break
    return layout


def _with_its_note(field: Field, space: Space, error: str, remark: str) -> tuple[list[Clickable], int, int]:
    """Its rows, the caret's, and the last that should be in view. What cannot go beside it goes below."""
    rows, caret = field.draw(space)
    is_at_the_end, spare = caret == len(rows) - 1, space.width - rows[-1].width - 1
    note: Line = [(f"! {error}", "bad")] if error else [(remark, "warn" if remark.startswith("Note") else "dim")]
    if not (error or remark):
        if not field.hint_is_inside and width_of([(field.hint, "")]) <= spare:
            rows[-1].add([(f" {field.hint}", "dim")])
    elif width_of(note) <= spare:
        rows[-1].add([(" ", ""), *note])
    else:
        rows += map(Clickable, wrapped(note, space.width, 2 * bool(error)))
    return rows, caret, len(rows) - 1 if is_at_the_end else caret


class Viewport:
    def __init__(self) -> None:
        self._top = 0
        self._air: dict[tuple[int, int], int] = {}
        self.follows: Literal["caret", "below", "nothing"] = "caret"

    def most_air(self, size: tuple[int, int]) -> int:
        """Air that has been lost at this size stays lost, so that the fields do not jump as errors come and go."""
        return self._air.get(size, 2)

    def scroll(self, step: int) -> None:
        self._top, self.follows = self._top + step, "nothing"

    def rows(
        self, layout: FormLayout, below: list[Clickable], picker: Picker | None, size: tuple[int, int]
    ) -> tuple[list[Clickable], str]:
        """Those in view, with an open picker laid over them, and how many are out of view."""
        (width, height), rows = size, [*layout.rows, *below]
        self._air[size] = layout.air
        choices = len(picker.showing) if picker else 0
        end = layout.caret + min(choices, _FEW_CHOICES) + _FRAME if choices else layout.last
        anchors: dict[str, tuple[int | None, ...]] = {
            "caret": (layout.first, end, layout.caret),
            "below": (len(rows) - 1, len(layout.rows)),
            "nothing": (None,),
        }
        for anchor in anchors[self.follows]:
            self._top = window(self._top, anchor, max(len(rows), end + 1), height)
        shown, under = padded(rows[self._top :], height), layout.caret + 1 - self._top
        if picker and choices and 0 < under < height - _FRAME:
            across = min(_WIDEST_PICKER, width - layout.indent)
            for y, row in enumerate(picker.draw(across, min(_MOST_CHOICES, height - under - _FRAME)), under):
                shown[y] = (Clickable() if layout.indent == _UNDER else shown[y]).cut(layout.indent).then(row)
        return shown, overflow(self._top, len(rows), height)
