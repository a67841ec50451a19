"""A QR code in a terminal's cells."""

from functools import lru_cache
from itertools import groupby

from engine.wording.spans import Line

_MARGIN, _LEAST_MARGIN = 4, 2  # the standard's, and what scanners put up with
_HALVES = " ▄▀█"


def lines_needed(text: str, *, blocks: bool) -> int:
    side = len(_modules(text)) + 2 * _LEAST_MARGIN
    return (side + 1) // 2 if blocks else side


def qr_code(text: str, width: int, height: int, *, blocks: bool, light: bool) -> list[Line]:
    """Nothing, if it does not fit.

    With `blocks`, a cell holds two modules. ASCII has no such characters, so there a module is two spaces, reversed
    or not. The ink is dark on a `light` screen and light on a dark one, so the code is right even with no colours.
    """
    modules = _modules(text)
    room = min(width, 2 * height) if blocks else min(width // 2, height)
    margin = min(_MARGIN, (room - len(modules)) // 2)
    if margin < _LEAST_MARGIN:
        return []
    edge, blank = [False] * margin, [False] * (len(modules) + 2 * margin)
    framed = [*[blank] * margin, *(edge + row + edge for row in modules), *[blank] * margin]
    rows = [[dark == light for dark in row] for row in framed]  # where the ink goes
    if not blocks:
        return [
            [("  " * len(list(run)), "qr_reversed" if inked else "qr") for inked, run in groupby(row)] for row in rows
        ]
    rows.append(rows[-1])  # a code's side is odd
    return [
        [("".join(_HALVES[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True)), "qr")]
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


@lru_cache(maxsize=1)
def _modules(text: str) -> list[list[bool]]:
    import segno

    return [list(map(bool, row)) for row in segno.make_qr(text, error="L").matrix]
