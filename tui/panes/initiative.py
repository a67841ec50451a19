"""The Initiative pane."""

from itertools import groupby

from engine.model.state import Campaign, Creature, Fight
from engine.rules.order import is_surprised, lineup, upcoming
from engine.wording.spans import Line
from tui.panes.pane import ListPane, roll_of_the_dead, side_role
from tui.state.selection import Selected
from tui.text.lines import Drawing, at_most

_EMPTY = "No fight is on.\ns starts one."
_ALWAYS_FOLDED_FROM = 6


class InitiativePane(ListPane):
    name = "initiative"

    @property
    def shows_selection(self) -> bool:
        return self.has_focus

    def draw(self, width: int, height: int) -> Drawing:
        campaign = self.state.campaign
        fight = campaign.fight
        if fight is None:
            return self.advice(_EMPTY, width)
        groups = _folded(campaign, fight, height)
        numbers = {seat.id: seat.initiative for seat in fight.seats}
        digits = max(2, *(len(str(number)) for number in numbers.values())) if any(numbers.values()) else 0
        following = next((one.id for _, one in upcoming(campaign)), None)

        def row(group: list[Creature]) -> Line:
            if group[0].dead:
                return roll_of_the_dead(group, width)
            ids = [one.id for one in group]
            mark = (
                "▶" if fight.active in ids else "▷" if following in ids else "✓" if _have_acted(fight, group) else " "
            )
            number = f"{numbers[ids[0]]:>{digits}} " if digits else " "
            name, tail = _order_name(fight, group)
            waiting = any(one.can_act and one.id not in fight.done and not is_surprised(fight, one) for one in group)
            role = f"strong {side_role(group[0])}" if mark == "▶" else side_role(group[0]) if waiting else "dim"
            name = at_most(name, width - 1 - len(number) - len(tail))
            return [(mark, "star" if mark == "▶" else "dim"), (number, "dim"), (name, role), (tail, "dim")]

        keys: list[list[Selected]] = [[one.id for one in group] for group in groups]
        anchor = next((at for at, ids in enumerate(keys) if fight.active in ids), None)
        return self.rows(groups, keys, row, (width, height), anchor)


def _have_acted(fight: Fight, group: list[Creature]) -> bool:
    able = [one for one in group if one.can_act]
    return bool(able) and all(one.id in fight.done for one in able)


def _folded(campaign: Campaign, fight: Fight, height: int) -> list[list[Creature]]:
    """Neighbours of one kind share a row if they are many, or if the order would not fit otherwise."""
    numbers = {seat.id: seat.initiative for seat in fight.seats}
    everyone = [campaign.creatures[one] for one in lineup(fight)]
    order, dead = ([one for one in everyone if one.dead == is_dead] for is_dead in (False, True))
    least = _ALWAYS_FOLDED_FROM if len(order) <= height else 3
    rows: list[list[Creature]] = []
    for _, run in groupby(
        order, key=lambda one: (one.name, _mark(one), one.hidden, numbers[one.id]) if one.number else one.id
    ):
        alike = list(run)
        rows += [alike] if len(alike) >= least else [[one] for one in alike]
    return rows + [dead] * bool(dead)


def _order_name(fight: Fight, group: list[Creature]) -> tuple[str, str]:
    """The name for a row of the order, and what must stay visible after it."""
    if len(group) > 1:
        active = next((one for one in group if one.id == fight.active), None)
        return active.label if active else group[0].name, f" ×{len(group)}{_mark(group[0])}"
    [one] = group
    return one.label, _mark(one) or " (h)" * (one.hidden and one.number.isdigit())


def _mark(one: Creature) -> str:
    return " down" if one.down else " out" if one.out else " ally" * one.ally
