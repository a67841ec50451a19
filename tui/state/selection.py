"""Which pane has the focus, and which row and which offer are selected."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.model.events import Died, Event, FightBegan, Status
from engine.model.state import Campaign, Encounter
from engine.rules.mazes import here, plan_of
from engine.rules.order import lineup

if TYPE_CHECKING:
    from engine.reports.offers import Offer

PANES = ("party", "monsters", "initiative", "roll_log")
_MAZE_PANES = ("room", "party", "monsters", "roll_log")
Row = int | str  # a creature's id, or an encounter's name


def is_exploring(campaign: Campaign) -> bool:
    """Whether the room and the map are shown. Monsters added before the maze is entered get the usual table."""
    if campaign.fight:
        return False
    return here(campaign) is not None or (not campaign.monsters and bool(plan_of(campaign).mazes))


def encounters_on_offer(campaign: Campaign) -> tuple[Encounter, ...]:
    """They fill the Monsters pane while it has nothing else to show."""
    return () if campaign.fight or campaign.monsters or is_exploring(campaign) else campaign.encounters


class Selection:
    def __init__(self) -> None:
        self.pane = "party"
        self.row: Row | None = None
        self._picked = ""  # an offer's line
        self._place: str | None = None  # the party's room when last settled, if they were exploring
        self._steps: tuple[Campaign | None, list[Offer]] = None, []

    @property
    def creature(self) -> int | None:
        return self.row if isinstance(self.row, int) else None

    def offer(self, campaign: Campaign) -> Encounter | None:
        """The encounter that Enter would start or walk into: the selected one, else the first not yet played."""
        if (step := self.step(campaign)) and (ahead := step.leads_to):
            return ahead if ahead.monsters and not (campaign.monsters or ahead.name in campaign.played) else None
        offers = [one for one in encounters_on_offer(campaign) if one.monsters]
        chosen = [one for one in offers if one.name == self.row]
        return next(iter(chosen or (one for one in offers if one.name not in campaign.played)), None)

    def steps(self, campaign: Campaign) -> list[Offer]:
        """What is on offer in a maze."""
        if not is_exploring(campaign):
            return []
        if self._steps[0] is not campaign:
            from engine.reports.offers import offers  # kept out of a launch with no maze

            self._steps = campaign, offers(campaign)
        return self._steps[1]

    def step(self, campaign: Campaign) -> Offer | None:
        """The one that Enter would take: that picked, else the first."""
        steps = self.steps(campaign)
        return next((one for one in steps if one.line == self._picked), steps[0] if steps else None)

    def pick(self, offer: Offer | None) -> None:
        self.pane, self._picked = "room", offer.line if offer else ""

    def select(self, campaign: Campaign, row: Row | None) -> None:
        """In a maze, the arrows stay with the offers."""
        self.row = row
        if self.pane == "room" and is_exploring(campaign):
            return
        if self.pane != "initiative" or campaign.fight is None:
            self.pane = "party" if row is None or row in self._rows(campaign, "party") else "monsters"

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
        """Keep the selection on something that exists."""
        place = campaign.room if is_exploring(campaign) else None
        if place is None and self.pane == "room":
            self.select(campaign, self.row)
        elif place is not None and (place != self._place or (self.pane == "monsters" and not campaign.monsters)):
            self.pick(None)
        self._place = place
        rows = self._rows(campaign, "party") + self._rows(campaign, "monsters")
        if self.row not in rows:
            foes: list[Row] = [one.id for one in campaign.monsters if not (one.dead or one.hidden)]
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
        if self.pane == "room" and (offer := self.step(campaign)):
            steps = self.steps(campaign)
            self.pick(steps[(steps.index(offer) + step) % len(steps)])
            return
        panes = ["initiative"] if self.pane == "initiative" and campaign.fight else ["party", "monsters"]
        if rows := [row for pane in panes for row in self._rows(campaign, pane)]:
            at = rows.index(self.row) + step if self.row in rows else 0
            self.select(campaign, rows[at % len(rows)])

    def focus(self, campaign: Campaign, pane: str) -> None:
        self.pane = pane
        if (rows := self._rows(campaign, pane)) and self.row not in rows:
            self.row = rows[0]

    def next_pane(self, campaign: Campaign, step: int) -> None:
        others = self.others(campaign)
        self.focus(campaign, others[0 if step > 0 else -1])

    def others(self, campaign: Campaign) -> tuple[str, ...]:
        """The panes that Tab goes to, in turn."""
        panes: tuple[str, ...] = PANES
        if is_exploring(campaign):
            panes = tuple(one for one in _MAZE_PANES if one != "monsters" or campaign.monsters)
        at = panes.index(self.pane) if self.pane in panes else 0
        return panes[at + 1 :] + panes[:at]

    def _rows(self, campaign: Campaign, pane: str) -> list[Row]:
        if pane == "party":
            return [one.id for one in campaign.party]
        if pane == "monsters":
            return [*(one.id for one in campaign.monsters), *(one.name for one in encounters_on_offer(campaign))]
        return [*lineup(campaign.fight)] if pane == "initiative" and campaign.fight else []
