"""A creature's moves down the side, its foes along the top, and the chance of each against each."""

from functools import lru_cache

from rich.cells import cell_len

from engine.dice.odds import percent
from engine.model.state import Creature
from engine.reports.moves import Move, Odds
from engine.reports.prose import Line
from tui.panes.pane import side_role
from tui.text.lines import at_most, clipped, fitted, shortened, wrapped

_MOST_NAME, _LEAST_NAME, _MOST_DOES = 26, 12, 13
_CORNER = "chance against"
_CELL, _CELL_WITH_RONA, _MOST_CELL = 8, 11, 19


@lru_cache(maxsize=8)
def odds_table(moves: tuple[Move, ...], foes: tuple[Creature, ...], width: int, *, with_terms: bool) -> list[Line]:
    """It has as many of the foes as fit, and always the first."""
    rolled = [move for move in moves if move.odds]
    does = min(_MOST_DOES, max((cell_len(move.does) + 1 for move in rolled), default=0))
    names = min(_MOST_NAME, max(cell_len(move.name) + len(_price(move)) for move in moves))
    names = max(min(names, _LEAST_NAME), min(names, width - does - 2 - _CELL_WITH_RONA * min(len(foes), 2)))
    room = width - names - does - 2
    foes = foes[: max(1, room // _CELL)] if rolled else ()
    cell = min(
        room // max(1, len(foes)), _MOST_CELL, max([_CELL_WITH_RONA, *(cell_len(one.label) + 2 for one in foes)])
    )
    best = [max((odds.chance for move in rolled if (odds := move.odds[at])), default=0) for at in range(len(foes))]
    heads: Line = [(f" {shortened(_short_name(foe, cell - 1), cell - 1)}", side_role(foe)) for foe in foes]
    corner = _CORNER if len(_CORNER) <= names + does + 2 else "against"
    lines = [[(shortened(corner, names + does + 2), "dim"), *heads]] if foes else []
    for move in moves:
        name = _name(move, names)
        if move.odds:
            cells = [span for odds, top in zip(move.odds, best, strict=False) for span in _cell(odds, top, cell)]
            lines.append([*name, (f"  {shortened(move.does, does)}", ""), *cells])
            rest = ", ".join(filter(None, [move.does * (cell_len(move.does) > does), move.terms]))
            if rest and with_terms:
                lines += wrapped([("  ", "label"), (rest, "dim")], width)
        else:
            said = move.hindrance or ", ".join(filter(None, [move.does, move.terms]))
            line = [*name, (f"  {said}", "bad" if move.hindrance else "dim")]
            lines += wrapped(line, width, hang=names + 2) if with_terms else [clipped(line, width)]
    return lines


def _price(move: Move) -> str:
    return f" {move.cost} SP" * bool(move.cost)


def _name(move: Move, width: int) -> Line:
    role, price = "dim" if move.hindrance else "strong" if move.is_in_hand else "", _price(move)
    return [(shortened(move.name, max(1, width - len(price))), role), (price, "dim")]


def _short_name(foe: Creature, width: int) -> str:
    """Of a kind's name, the last word says the most."""
    fits = cell_len(foe.label) <= width or not foe.number
    return foe.label if fits else at_most(" ".join(foe.label.split()[-2:]), width)


def _cell(odds: Odds | None, best: float, width: int) -> Line:
    if odds is None:
        return [(" " * width, "")]
    rona = f" vs {odds.rona}" * (width >= _CELL_WITH_RONA)
    return fitted([(f" {percent(odds.chance)}", "strong good" if odds.chance == best else ""), (rona, "dim")], width)
