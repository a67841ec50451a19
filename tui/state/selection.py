"""Which pane has the focus, and which row is selected."""

from collections.abc import Iterable

from engine.model.events import Died, Event, FightBegan, Status
from engine.model.state import Campaign, Creature, Encounter
from engine.rules.mazes import here, plan_of
from engine.rules.order import lineup

_LISTS = ("party", "monsters", "initiative", "roll_log")
Selected = int | str  # a creature's id, or an encounter's name


def is_exploring(campaign: Campaign) -> bool:
    """Whether the room and the map are shown. Monsters and encounters outside a maze get the usual table."""
    if campaign.fight:
        return False
    has_only_plain_encounters = campaign.encounters and not plan_of(campaign).mazes
    return here(campaign) is not None or not (campaign.monsters or has_only_plain_encounters)


def encounters_on_offer(campaign: Campaign) -> tuple[Encounter, ...]:
    """They fill the Monsters pane while it has nothing else to show."""
    return () if campaign.fight or campaign.monsters or is_exploring(campaign) else campaign.encounters


def offers_pane(campaign: Campaign) -> str:
    """The one that lists the offers, if any does."""
    return "card" if campaign.fight else "room" if is_exploring(campaign) else ""


def living_first(creatures: Iterable[Creature]) -> list[Creature]:
    return sorted(creatures, key=lambda one: one.dead)


class Selection:
    def __init__(self) -> None:
        self.pane = "party"
        self.row: Selected | None = None

    @property
    def creature(self) -> int | None:
        return self.row if isinstance(self.row, int) else None

    def select(self, campaign: Campaign, row: Selected | None) -> None:
        """The arrows stay with the offers, or with the order, if they are there."""
        self.row = row
        if self.pane != offers_pane(campaign) and not (self.pane == "initiative" and campaign.fight):
            self.pane = "party" if row is None or row in _rows(campaign, "party") else "monsters"

    def follow(self, campaign: Campaign, aimed_at: tuple[int, ...], events: Iterable[Event]) -> None:
        """Go to a command's target or, when monsters arrive, away from the party."""
        arrivals = (
            isinstance(one, FightBegan) or (isinstance(one, Status) and one.change == "arrived") for one in events
        )
        if aimed_at:
            self.select(campaign, aimed_at[0])
        elif self.pane in ("party", "room") and any(arrivals):
            self.row = None  # so that it settles on a monster

    def settle(self, campaign: Campaign) -> None:
        """Keep the focus and the selection on something that exists."""
        if self.pane not in _panes(campaign):
            self.pane = offers_pane(campaign) or "party"
            self.select(campaign, self.row)
        if self.row not in campaign.creatures:
            rows = _rows(campaign, "party") + _rows(campaign, "monsters")
            foes: list[Selected] = [one.id for one in campaign.foes if not one.hidden]
            if self.row not in rows:
                self.select(campaign, next(iter(foes or rows), None))

    def leave_the_dead(self, campaign: Campaign, events: Iterable[Event]) -> None:
        """From one who has just died, on to the next of that side who is standing, if anyone is."""
        fallen = campaign.creatures.get(self.creature or 0)
        if fallen and fallen.dead and any(isinstance(one, Died) and one.who.name == fallen.label for one in events):
            side = [one for one in campaign.creatures.values() if one.side == fallen.side]
            at = side.index(fallen)
            standing = sorted((one for one in side[at:] + side[:at] if one.can_act), key=lambda one: one.hidden)
            self.select(campaign, standing[0].id if standing else fallen.id)

    def move(self, campaign: Campaign, step: int) -> None:
        """Party and Monsters are one list to the arrows."""
        panes = ["initiative"] if self.pane == "initiative" and campaign.fight else ["party", "monsters"]
        if rows := [row for pane in panes for row in _rows(campaign, pane)]:
            at = rows.index(self.row) + step if self.row in rows else 0
            self.select(campaign, rows[at % len(rows)])

    def focus(self, campaign: Campaign, pane: str) -> None:
        self.pane = pane
        if (rows := _rows(campaign, pane)) and self.row not in rows:
            self.row = rows[0]

    def next_pane(self, campaign: Campaign, step: int) -> None:
        others = self.others(campaign)
        self.focus(campaign, others[0 if step > 0 else -1])

    def others(self, campaign: Campaign) -> tuple[str, ...]:
        """The panes that Tab goes to, in turn."""
        panes = _panes(campaign)
        at = panes.index(self.pane) if self.pane in panes else 0
        return panes[at + 1 :] + panes[:at]


def _panes(campaign: Campaign) -> tuple[str, ...]:
    if is_exploring(campaign):
        return ("room", "party", *["monsters"] * bool(campaign.monsters), "roll_log")
    return ("card", *_LISTS) if campaign.fight else _LISTS


def _rows(campaign: Campaign, pane: str) -> list[Selected]:
    if pane == "party":
        return [one.id for one in living_first(campaign.party)]
    if pane == "monsters":
        encounters = (one.name for one in encounters_on_offer(campaign))
        return [*(one.id for one in living_first(campaign.monsters)), *encounters]
    if pane == "initiative" and campaign.fight:
        return [one.id for one in living_first(map(campaign.creatures.__getitem__, lineup(campaign.fight)))]
    return []
