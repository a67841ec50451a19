"""Which pane has the focus, and which row is selected."""

from collections.abc import Iterable

from engine.model.events import Died, Event, FightBegan, Status
from engine.model.state import Campaign, Encounter
from engine.rules.order import lineup

PANES = ("party", "monsters", "initiative", "roll_log")
Row = int | str  # a creature's id, or an encounter's name


def encounters_on_offer(campaign: Campaign) -> tuple[Encounter, ...]:
    """They fill the Monsters pane while it has nothing else to show."""
    return () if campaign.fight or campaign.monsters else campaign.encounters


class Selection:
    def __init__(self) -> None:
        self.pane = "party"
        self.row: Row | None = None

    @property
    def creature(self) -> int | None:
        return self.row if isinstance(self.row, int) else None

    def offer(self, campaign: Campaign) -> Encounter | None:
        """The encounter that Enter would start: the selected one, else the first not yet played."""
        offers = [one for one in encounters_on_offer(campaign) if one.monsters]
        chosen = [one for one in offers if one.name == self.row]
        return next(iter(chosen or (one for one in offers if one.name not in campaign.played)), None)

    def select(self, campaign: Campaign, row: Row | None) -> None:
        self.row = row
        if self.pane != "initiative" or campaign.fight is None:
            self.pane = "party" if row is None or row in self._rows(campaign, "party") else "monsters"

    def follow(self, campaign: Campaign, aimed_at: tuple[int, ...], events: Iterable[Event]) -> None:
        """Go to a command's target or, when monsters arrive, away from the party."""
        arrivals = (
            isinstance(one, FightBegan) or (isinstance(one, Status) and one.change == "arrived") for one in events
        )
        if aimed_at:
            self.select(campaign, aimed_at[0])
        elif self.pane == "party" and any(arrivals):
            self.row = None  # so that it settles on a monster

    def settle(self, campaign: Campaign) -> None:
        """Keep the selection on something that exists."""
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
        panes = ["initiative"] if self.pane == "initiative" and campaign.fight else ["party", "monsters"]
        if rows := [row for pane in panes for row in self._rows(campaign, pane)]:
            at = rows.index(self.row) + step if self.row in rows else 0
            self.select(campaign, rows[at % len(rows)])

    def focus(self, campaign: Campaign, pane: str) -> None:
        self.pane = pane
        if (rows := self._rows(campaign, pane)) and self.row not in rows:
            self.row = rows[0]

    def next_pane(self, campaign: Campaign, step: int) -> None:
        self.focus(campaign, PANES[(PANES.index(self.pane) + step) % len(PANES)])

    def _rows(self, campaign: Campaign, pane: str) -> list[Row]:
        if pane == "party":
            return [one.id for one in campaign.party]
        if pane == "monsters":
            return [*(one.id for one in campaign.monsters), *(one.name for one in encounters_on_offer(campaign))]
        return [*lineup(campaign.fight)] if pane == "initiative" and campaign.fight else []
