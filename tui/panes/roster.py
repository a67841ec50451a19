"""The Initiative, Party and Monsters panes, and the sheet of whatever is selected."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from rich.cells import cell_len

from engine.model.state import Campaign, Creature, Encounter, Fight
from engine.reports import sheets
from engine.reports.prose import Line, joined
from engine.reports.summary import marks_on
from engine.rules.order import is_surprised, lineup, upcoming
from engine.rules.preparation import roll_call
from engine.rules.protection import protection, protection_if_matched
from engine.rules.weapons import in_hand
from tui.state.screen import ScreenState
from tui.state.selection import Row, encounters_on_offer
from tui.text.lines import Drawing, all_wrapped, at_most, fitted, hp_bar, overflow, shortened, with_role
from tui.text.scroll import Scroll

T = TypeVar("T")

_ALWAYS_FOLDED_FROM = 6
_ROOMY = 76
_NO_HEROES = "No heroes yet. Type hero for a form, or: hero Ann fighter"
_NO_MONSTERS = "None here. m4 ske adds four skeletons; bestiary lists every kind."
_NO_FIGHT = "No fight is on.\ns starts one."


class TableView:
    """Keeps how far each pane is scrolled, and draws only the rows that show."""

    def __init__(self, state: ScreenState) -> None:
        self._state = state
        self._scrolls: defaultdict[str, Scroll] = defaultdict(Scroll)

    def scroll(self, pane: str, step: int) -> None:
        self._scrolls[pane].by(step)

    def party(self, width: int, height: int) -> Drawing:
        return self._roster("party", self._state.campaign.party, width, height, _NO_HEROES)

    def monsters(self, width: int, height: int) -> Drawing:
        campaign = self._state.campaign
        if not (offers := encounters_on_offer(campaign)):
            return self._roster("monsters", campaign.monsters, width, height, _NO_MONSTERS)
        offered = self._state.selection.offer(campaign)
        name_width = min(max(cell_len(one.name) for one in offers), width // 2)

        def row(encounter: Encounter) -> Line:
            mark = "▷" if encounter is offered else "✓" if encounter.name in campaign.played else " "
            name = shortened(encounter.name, name_width)
            return [
                (mark, "accent"),
                (f" {name}", "dim" if mark == "✓" else "monster"),
                (f"  {roll_call(encounter)}", "dim"),
            ]

        names: list[Row] = [one.name for one in offers]
        anchor = offers.index(offered) if offered else None
        drawing = self._scrolled("monsters", offers, [[name] for name in names], row, width, height, anchor)
        return drawing._replace(title="Monsters · prepared encounters")

    def initiative(self, width: int, height: int) -> Drawing:
        campaign = self._state.campaign
        fight = campaign.fight
        if fight is None:
            return _advice(_NO_FIGHT, "Initiative", width)
        groups = _folded(campaign, fight, height)
        numbers = {seat.id: seat.initiative for seat in fight.seats}
        digits = max(2, *(len(str(number)) for number in numbers.values())) if any(numbers.values()) else 0
        following = next((one.id for _, one in upcoming(campaign)), None)

        def row(group: list[Creature]) -> Line:
            ids = [one.id for one in group]
            mark = "▶" if fight.active in ids else "▷" if following in ids else " "
            number = f"{numbers[ids[0]]:>{digits}} " if digits else " "
            name, tail = _order_name(fight, group)
            waiting = any(one.can_act and one.id not in fight.done and not is_surprised(fight, one) for one in group)
            role = f"strong {_role(group[0])}" if mark == "▶" else _role(group[0]) if waiting else "dim"
            name = at_most(name, width - 1 - len(number) - len(tail))
            return [(mark, "star" if mark == "▶" else "dim"), (number, "dim"), (name, role), (tail, "dim")]

        keys: list[list[Row]] = [[one.id for one in group] for group in groups]
        anchor = next((at for at, ids in enumerate(keys) if fight.active in ids), None)
        return self._scrolled("initiative", groups, keys, row, width, height, anchor)

    def sheet(self, width: int, height: int) -> Drawing:
        campaign, selection = self._state.campaign, self._state.selection
        encounter = next((one for one in campaign.encounters if one.name == selection.row), None)
        if selection.creature in campaign.creatures:
            creature = campaign.creatures[selection.creature]
            title, lines = creature.label, sheets.creature_sheet(campaign, creature)
        elif encounter:
            title, lines = encounter.name, sheets.encounter_sheet(campaign, encounter)
        else:
            title, lines = "Sheet", [[("Whoever is selected shows here in full.", "dim")]]
        lines = all_wrapped(lines, width)
        return Drawing(lines[:height], at_most(title, width - 4), "more: sheet" if lines[height:] else "")

    def _roster(self, pane: str, creatures: Sequence[Creature], width: int, height: int, if_empty: str) -> Drawing:
        if not creatures:
            return _advice(if_empty, pane.title(), width)
        campaign, roomy = self._state.campaign, width >= _ROOMY
        number_width = max(len(one.number) for one in creatures)
        name_width = min(max(cell_len(one.name) for one in creatures), 26 if roomy else 15)
        hp_width = max(len(f"{one.max_hp}") for one in creatures)
        class_width = min(12, max(cell_len(sheets.calling(one)) for one in creatures)) if roomy else 0
        bar_width = 16 if width >= 88 else 10 if roomy else 6

        def row(one: Creature) -> Line:
            number = f"{one.number:>{number_width}} " if number_width else ""
            return [
                ("▶" if one is campaign.active else " ", "star"),
                (number, "strong" if one.can_act else "dim"),
                (shortened(one.name, name_width), _role(one) if one.can_act else "dim"),
                (f" {shortened(sheets.calling(one), class_width)} " if roomy else " ", "dim"),
                *hp_bar(one.hp, one.max_hp, bar_width),
                (f" {one.hp:>{hp_width}}", "strong"),
                (f"/{one.max_hp:<{hp_width}} PR ", "dim"),
                (f"{protection(campaign.rules, one):<2} ", ""),
                *_remarks(campaign, one, roomy=roomy),
            ]

        acting = next((at for at, one in enumerate(creatures) if one is campaign.active), None)
        return self._scrolled(pane, creatures, [[one.id] for one in creatures], row, width, height, acting)

    def _scrolled(
        self,
        pane: str,
        things: Sequence[T],
        keys: list[list[Row]],
        row: Callable[[T], Line],
        width: int,
        height: int,
        anchor: int | None = None,
    ) -> Drawing:
        selection = self._state.selection
        chosen = next((at for at, group in enumerate(keys) if selection.row in group), None)
        chosen = chosen if pane != "initiative" or selection.pane == pane else None
        top = self._scrolls[pane].top_for(anchor, chosen, len(things), height)
        lines = [row(thing) for thing in things[top : top + height]]
        if chosen is not None and top <= chosen < top + height:
            first, *rest = lines[chosen - top]
            lines[chosen - top] = with_role(
                fitted([("›", "accent") if first[0] == " " else first, *rest], width), "selected"
            )
        return Drawing(lines, pane.title(), overflow(top, len(things), height), [group[0] for group in keys[top:]])


def _advice(text: str, title: str, width: int) -> Drawing:
    return Drawing(all_wrapped([[(" ", "label"), (line, "dim")] for line in text.splitlines()], width - 1), title)


def _role(creature: Creature) -> str:
    return "hero" if creature.side == "party" else "monster"


def _remarks(campaign: Campaign, creature: Creature, *, roomy: bool) -> Line:
    """The most urgent first, since the end of the row is what gets cut."""
    if creature.dead:
        return [("✝ dead", "dim")]
    parts: list[Line] = [[(", ".join(marks), "warn")] if (marks := marks_on(creature)) else []]
    if creature.max_sp:
        parts.append([(f"SP {creature.sp}", "dim")])
    parts += [[(f"{pr} {','.join(against)}", "dim")] for pr, against in protection_if_matched(campaign.rules, creature)]
    if roomy and (weapon := in_hand(creature)):
        parts.append([(weapon.name, "dim")])
    return joined(parts)


def _folded(campaign: Campaign, fight: Fight, height: int) -> list[list[Creature]]:
    """Neighbours of one kind share a row if they are many, or if the order would not fit otherwise."""
    numbers = {seat.id: seat.initiative for seat in fight.seats}
    order = [campaign.creatures[one] for one in lineup(fight)]
    least = _ALWAYS_FOLDED_FROM if len(order) <= height else 3
    rows: list[list[Creature]] = []
    for _, run in groupby(order, key=lambda one: (one.name, one.hidden, numbers[one.id]) if one.number else one.id):
        alike = list(run)
        rows += [alike] if len(alike) >= least else [[one] for one in alike]
    return rows


def _order_name(fight: Fight, group: list[Creature]) -> tuple[str, str]:
    """The name for a row of the order, and what must stay visible after it."""
    if len(group) > 1:
        living = [one for one in group if not one.dead]
        active = next((one for one in group if one.id == fight.active), None)
        return active.label if active else group[0].name, f" ×{len(living)}" if living else " ✝"
    [one] = group
    return (
        one.label,
        " ✝" if one.dead else " down" if one.down else " (h)" if one.hidden and one.number.isdigit() else "",
    )
