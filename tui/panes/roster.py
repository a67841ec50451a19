"""A row for each creature, as the Party and Monsters panes both have."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from rich.cells import cell_len

from engine.dice.odds import percent
from engine.model.house_rules import Rules
from engine.model.state import Creature
from engine.rules.protection import protection, protection_if_matched
from engine.rules.weapons import in_hand
from engine.wording import sheets
from engine.wording.outlook import outlook
from engine.wording.spans import Line, joined
from engine.wording.summary import marks_on
from tui.panes.pane import ListPane, roll_of_the_dead, side_role, with_the_dead_folded
from tui.state.selection import Selected
from tui.text.lines import Drawing, hp_bar, shortened, width_of

_NARROW, _ROOMY = 42, 76


class _Columns(NamedTuple):
    """Their widths."""

    whole: int
    number: int
    name: int
    calling: int
    hp: int


class RosterPane(ListPane):
    def roster(self, creatures: Sequence[Creature], width: int, height: int) -> Drawing:
        groups, marked = with_the_dead_folded(creatures), self.state.offers.marked
        is_crowded = len(groups) > height and width > 2 * _NARROW
        width = (width - 1) // 2 if is_crowded else width
        campaign, roomy = self.state.campaign, width >= _ROOMY
        # Where there is room, the two sides' columns line up.
        number_width, name_width, class_width, hp_width = _widths(campaign.creatures.values() if roomy else creatures)
        name_width = min(name_width, 26 if roomy else 15 if width >= _NARROW else 13)
        if not any(one.number for one in creatures):
            number_width, name_width = 0, name_width + number_width + bool(number_width)
        columns = _Columns(width, number_width, name_width, class_width, hp_width)
        cut: set[int] = set()
        aimed_at = {one.id for one in (marked.target, *marked.others) if one} if marked else set()
        # With room for them, the marked move's chances against each whom it could be turned on.
        targets = {one.id for one in self.state.offers.targets} if roomy else set()

        def row(group: list[Creature]) -> Line:
            if (one := group[0]).dead:
                return roll_of_the_dead(group, width)
            chance = outlook(campaign.rules, marked, one).chance if marked and one.id in targets else None
            line, is_cut = _row(campaign.rules, one, columns, chance)
            if is_cut:
                cut.add(one.id)
            return [("▶" if one is campaign.active else "→" if one.id in aimed_at else " ", "star"), *line]

        keys: list[list[Selected]] = [[one.id for one in group] for group in groups]
        acting = next((at for at, (one, *_) in enumerate(groups) if one is campaign.active and not one.dead), None)
        drawing = self.rows(groups, keys, row, (width, height), acting, in_two_columns=is_crowded)
        more = ["more: sheet"] * (self.state.selection.creature in cut)
        return drawing._replace(note=" · ".join(filter(None, [*more, drawing.note])))


@lru_cache(maxsize=256)
def _row(rules: Rules, one: Creature, columns: _Columns, chance: float | None) -> tuple[Line, bool]:
    """All but its first cell, and whether its remarks are cut. Kept, since a command changes few of them."""
    roomy = columns.whole >= _ROOMY
    numbers: Line = [
        (f"{one.number:>{columns.number}} " if columns.number else "", "strong" if one.can_act else "dim"),
        (shortened(one.name, columns.name), side_role(one) if one.can_act else "dim"),
        (f" {shortened(sheets.calling(one), columns.calling)} " if roomy else " ", "dim"),
        *hp_bar(one.hp, one.max_hp, 16 if columns.whole >= 88 else 10 if roomy else 6),
        (f" {one.hp:>{columns.hp}}", "strong"),
        (f"/{one.max_hp:<{columns.hp}} PR ", "dim"),
        (f"{protection(rules, one):<2} ", ""),
        ("" if chance is None else f"{percent(chance):>4} ", "accent"),
    ]
    room, wordings = columns.whole - 1 - width_of(numbers), _remarks(rules, one, roomy=roomy)
    remarks = next((line for line in wordings if width_of(line) <= room), wordings[-1])
    return numbers + remarks, width_of(wordings[-2]) > room


def _widths(creatures: Iterable[Creature]) -> tuple[int, int, int, int]:
    """Of the widest number, name, calling and maximum HP."""
    numbers, names, most_hp = 0, {}, 0
    for one in creatures:  # in one pass, since there may be hundreds
        names[one.name, one.hero_class, one.level] = one
        numbers, most_hp = max(numbers, len(one.number)), max(most_hp, one.max_hp)
    callings = max(cell_len(sheets.calling(one)) for one in names.values())
    return numbers, max(cell_len(one.name) for one in names.values()), min(12, callings), len(str(most_hp))


def _remarks(rules: Rules, creature: Creature, *, roomy: bool) -> list[Line]:
    """Ways to say them, the fullest first. Only the last leaves anything out. The most urgent leads each."""
    marks, maims = marks_on(replace(creature, maims=())), [one.name for one in creature.maims]
    first: list[Line] = [
        [(", ".join(marks), "warn")] * bool(marks),
        [(f"SP {creature.sp}", "dim")] * bool(creature.max_sp),
        [(", ".join(maims), "warn")] * bool(maims),
    ]
    shifts = [
        ("weak to" if against is creature.weak_to else "resists", against, pr)
        for pr, against in protection_if_matched(rules, creature)
    ]
    held: list[Line] = [[(weapon.name, "dim")]] if roomy and (weapon := in_hand(creature)) else []
    worked: list[Line] = [[(f"{how} {', '.join(what)} (PR {pr})", "dim")] for how, what, pr in shifts]
    whole: list[Line] = [[(f"{how} {', '.join(what)}", "dim")] for how, what, _ in shifts]
    short: list[Line] = [[(f"{how} {what[0]}{'…' * (len(what) > 1)}", "dim")] for how, what, _ in shifts]
    return [joined(first + rest) for rest in (worked + held, worked, whole, short)]
