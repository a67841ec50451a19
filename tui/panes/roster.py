"""A row for each creature, as the Party and Monsters panes both have."""

from collections.abc import Sequence

from rich.cells import cell_len

from engine.model.state import Campaign, Creature
from engine.reports import sheets
from engine.reports.prose import Line, joined
from engine.reports.summary import marks_on
from engine.rules.protection import protection, protection_if_matched
from engine.rules.weapons import in_hand
from tui.panes.pane import ListPane, side_role
from tui.text.lines import Drawing, hp_bar, shortened

_NARROW, _ROOMY = 42, 76


class RosterPane(ListPane):
    def roster(self, creatures: Sequence[Creature], width: int, height: int) -> Drawing:
        campaign, roomy = self.state.campaign, width >= _ROOMY
        number_width = max(len(one.number) for one in creatures)
        name_width = min(max(cell_len(one.name) for one in creatures), 26 if roomy else 15 if width >= _NARROW else 13)
        hp_width = max(len(f"{one.max_hp}") for one in creatures)
        class_width = min(12, max(cell_len(sheets.calling(one)) for one in creatures)) if roomy else 0
        bar_width = 16 if width >= 88 else 10 if roomy else 6

        def row(one: Creature) -> Line:
            number = f"{one.number:>{number_width}} " if number_width else ""
            return [
                ("▶" if one is campaign.active else " ", "star"),
                (number, "strong" if one.can_act else "dim"),
                (shortened(one.name, name_width), side_role(one) if one.can_act else "dim"),
                (f" {shortened(sheets.calling(one), class_width)} " if roomy else " ", "dim"),
                *hp_bar(one.hp, one.max_hp, bar_width),
                (f" {one.hp:>{hp_width}}", "strong"),
                (f"/{one.max_hp:<{hp_width}} PR ", "dim"),
                (f"{protection(campaign.rules, one):<2} ", ""),
                *_remarks(campaign, one, roomy=roomy),
            ]

        acting = next((at for at, one in enumerate(creatures) if one is campaign.active), None)
        return self.rows(creatures, [[one.id] for one in creatures], row, (width, height), acting)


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
