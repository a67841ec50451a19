"""Sharing a column among panes, by what each has to show."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from tui.panes.pane import Pane

BORDERS = 2
Places = dict[Pane, Region]


class Bid(NamedTuple):
    """In rows, with the frame's. A pane that cannot have its least is not shown."""

    pane: Pane
    least: int
    most: int


def bid(pane: Pane, width: int, least: int | None = None) -> Bid:
    """For all that it holds. With no `least`, it is all or nothing."""
    try:
        lines = pane.height(width - BORDERS - 2 * pane.padding)
    except Exception:  # its drawing will meet the same fault, and report it
        lines = 3
    rows = lines + BORDERS if lines > 0 else 0
    return Bid(pane, rows if least is None else min(least, rows), rows)


def packed(
    region: Region,
    needs: Sequence[Bid],
    extras: Sequence[Bid] = (),
    *,
    order: Sequence[Pane] = (),
    filler: Pane | None = None,
) -> Places:
    """As `stack`, but each pane's top edge is the bottom edge of the one above."""
    needs, extras = ([Bid(pane, least - 1, most - 1) for pane, least, most in bids] for bids in (needs, extras))
    places = stack(region.shrink((0, 0, 1, 0)), needs, extras, order=order, filler=filler)
    return {pane: place.grow((0, 0, 1, 0)) for pane, place in places.items()}


def stack(
    region: Region,
    needs: Sequence[Bid],
    extras: Sequence[Bid] = (),
    *,
    order: Sequence[Pane] = (),
    filler: Pane | None = None,
) -> Places:
    """Each need gets its least and then its most, the first first. Extras get what the needs leave.

    They go down the column in `order`, or else as given. The rows left over go to the `filler`, or else to the last.
    """
    rows: dict[Pane, int] = {}
    for bids in (needs, *([one] for one in extras)):
        for pane, least, _ in bids:
            if 0 < least <= region.height - sum(rows.values()):
                rows[pane] = least
        for pane, _, most in bids:
            if pane in rows:
                rows[pane] += max(0, min(most - rows[pane], region.height - sum(rows.values())))
    rows = rows or {needs[0].pane: 0}
    shown = [pane for pane in order or rows if pane in rows]
    rows[filler if filler in rows and filler else shown[-1]] += region.height - sum(rows.values())
    places = {}
    for pane in shown:
        places[pane], region = region.split_horizontal(rows[pane])
    return places
