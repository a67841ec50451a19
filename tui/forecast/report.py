"""A forecast drawn as a card, and the cards of both tactics side by side. The screen and the command line share it."""

from math import ceil
from typing import Any, NamedTuple

from engine.common.text import counted
from engine.dice.odds import percent
from engine.forecast import findings
from engine.forecast.fights import Matchup
from engine.forecast.tally import Tally
from engine.wording.spans import Line, Span, bar, joined
from tui.text.banner import lettering
from tui.text.lines import all_wrapped, shortened, side_by_side, spread, width_of

_TITLES = {"full": "Played well", "simple": "Played carelessly"}
_MEANS = {"full": "with all magic", "simple": "heroes' weapons only"}
_ROLES = {"trivial": "good", "easy": "good", "fair": "warn", "hard": "bad", "deadly": "bad"}
_NARROWEST, _WIDEST = 36, 96
_GUTTER: Line = [(" │ ", "faint")]
_HEIGHTS = " ▁▂▃▄▅▆▇█"
Figures = dict[str, Any]


class Card(NamedTuple):
    matchup: Matchup
    tally: Tally


def badge(verdict: str) -> Span:
    return verdict.upper(), f"strong {_ROLES.get(verdict, 'warn')}"


def report(cards: list[Card], width: int, height: int = 0, *, ascii_only: bool = False) -> list[Line]:
    """It grows to use a tall page. On a narrow one the cards follow one another."""
    each = min(_WIDEST, (width - 3 * (len(cards) - 1)) // len(cards))
    is_abreast = each >= _NARROWEST
    each = each if is_abreast else min(width, _WIDEST)
    longest = max(_longest(card.tally) for card in cards)

    def drawn(size: int) -> list[Line]:
        columns = [_sections(card, each, size, longest, ascii_only) for card in cards]
        if is_abreast and len(columns) > 1:
            pairs = zip(*columns, strict=True)
            lines = [line for left, right in pairs for line in side_by_side(left, right, each, _GUTTER)]
        else:
            stacked = [[line for section in column for line in section] for column in columns]
            lines = [line for card in stacked for line in (*card, [])][:-1]
        return [*lines, [], *all_wrapped([[(findings.assumptions(cards[0].matchup), "dim")]], width)]

    return next((lines for size in (3, 2, 1) if height and len(lines := drawn(size)) <= height), None) or drawn(0)


def _sections(card: Card, width: int, size: int, longest: int, ascii_only: bool) -> list[list[Line]]:
    """Always the same number, so that two cards line up. A `size` above 0 has more air, and larger charts."""
    title: Line = [(_TITLES[card.matchup.style], "heading")]
    tactics = all_wrapped([[], [(findings.TACTICS[card.matchup.style], "dim")]], width)
    if not card.tally.fights:
        return [[title], [], [], [], [], tactics]
    found = findings.as_json(card.matchup, card.tally)
    played = counted(found["fights"], "run" if "rooms" in found else "fight")
    return [
        [spread(title, [(played, "dim")], width), *_verdict(found, width, size, ascii_only)],
        _rooms(found, width),
        _heroes(found, width),
        _killers(found, width, 3 + size),
        _rounds(card.tally, found["mean_rounds"], longest, width, (2, 2, 5, 8)[size]),
        tactics,
    ]


def _verdict(found: Figures, width: int, size: int, ascii_only: bool) -> list[Line]:
    word, role = badge(found["verdict"])
    large = lettering(word, width - 13, 3 if size < 3 else 5, halves=not ascii_only) if size else []
    lines: list[Line] = [[], *([(row, role)] for row in large)] if large else [[(word, role)]]
    lines[-1].append((f"  {found['verdict'] + ', ' if large and width > 56 else ''}house scale", "dim"))
    if width_of(lines[-1]) + len(means := _MEANS[found["played"]]) < width:
        lines[-1] = spread(lines[-1], [(means, "dim")], width)
    rows = [("party wins", found["party_wins"], "good", f" ± {found['margin']:.1%}")]
    rows += [("someone dies", found["any_death"], "bad", "")]
    rows += [("undecided", found["undecided"], "warn", "")] * bool(found["undecided"])
    return lines + [
        [(f"{label:<13}", ""), *bar(share, width - 28, colour), (f"{share:>7.1%}", "strong"), (margin, "dim")]
        for label, share, colour, margin in rows
    ]


def _rooms(found: Figures, width: int) -> list[Line]:
    if "rooms" not in found:
        return []
    names, bars = _columns([room["name"] for room in found["rooms"]], width - 19)
    worst = max(room["any_death"] for room in found["rooms"])
    lines: list[Line] = [[], spread([("The way", "strong")], [("reached  a death", "dim")], width)]
    for room in found["rooms"]:
        role = "strong bad" if worst and room["any_death"] == worst else ""
        figures: Line = [(f"{room['reached']:>8.1%}", ""), (f"{room['any_death']:>9.1%}", role)]
        lines.append(spread([(shortened(room["name"], names), role), *_bar(room["any_death"], bars)], figures, width))
    return lines


def _heroes(found: Figures, width: int) -> list[Line]:
    names, bars = _columns(list(found["deaths"]), width - 24)
    lines: list[Line] = [[], spread([("Heroes", "strong")], [("dies  maimed  HP lost", "dim")], width)]
    for name, dies in found["deaths"].items():
        figures = f"{dies:>7.1%}{found['maims'][name]:>8.1%}{found['hp_lost'][name]:>9.1f}"
        lines.append(spread([(shortened(name, names), "hero"), *_bar(dies, bars)], [(figures, "")], width))
    return lines


def _killers(found: Figures, width: int, most: int) -> list[Line]:
    if not found["killers"]:
        return [[], [("No hero died.", "good")]]
    killers = list(found["killers"].items())[:most]
    names, bars = _columns([name for name, _ in killers], width - 7)
    lines: list[Line] = [[], spread([("What kills them", "strong")], [("of deaths", "dim")], width)]
    for name, share in killers:
        left: Line = [(shortened(name, names), "monster"), *_bar(share, bars)]
        lines.append(spread(left, [(f"{percent(share) if share < 1 else '100%':>7}", "")], width))
    causes = [[(f"{cause} {share:.0%}", "dim")] for cause, share in found["causes"].items() if share >= 0.02]
    return lines + all_wrapped([joined(causes[: most - 1], (", ", "dim"))], width)


def _longest(tally: Tally) -> int:
    """But for the last few in a hundred, which would squeeze the chart."""
    left = tally.fights * 0.97
    for rounds, count in sorted(tally.rounds.items()):
        if (left := left - count) <= 0:
            return rounds
    return 0


def _rounds(tally: Tally, mean: float, longest: int, width: int, height: int) -> list[Line]:
    if not _longest(tally):
        return []
    step = ceil(longest / (width // 4))
    starts = range(1, longest + 1, step)
    cell = min(8, width // len(starts))
    counts = [sum(tally.rounds[rounds] for rounds in range(start, start + step)) for start in starts]
    eighths = [ceil(count * 8 * height / max(counts)) for count in counts]
    rows = (
        "".join(_HEIGHTS[min(8, max(0, tall - 8 * level))] * (cell - 1) + " " for tall in eighths)
        for level in reversed(range(height))
    )
    return [
        [],
        spread([("Rounds", "strong")], [(f"mean {mean:.1f}", "dim")], width),
        *([(row, "accent")] for row in rows),
        [("".join(f"{start:^{cell - 1}} " for start in starts), "dim")],
    ]


def _columns(names: list[str], room: int) -> tuple[int, int]:
    """The cells for the names, and what they leave for bars."""
    wanted = min(room, max(14, *map(len, names)))
    return (wanted, room - wanted - 2) if room - wanted >= 8 else (room, 0)


def _bar(share: float, width: int) -> Line:
    return [("  ", ""), *bar(share, width, "bad")] if width else []
