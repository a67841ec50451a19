"""One of each pane."""

from typing import NamedTuple

from tui.panes.ahead import AheadPane
from tui.panes.cards import CardPane, NextCardPane
from tui.panes.first_steps import FirstStepsPane
from tui.panes.header import HeaderPane
from tui.panes.initiative import InitiativePane
from tui.panes.map import MapPane
from tui.panes.monsters import MonstersPane
from tui.panes.overlays import PagePane, WholeScreenPane
from tui.panes.party import PartyPane
from tui.panes.prompt import PromptPane
from tui.panes.results import ResultsPane
from tui.panes.roll_log import RollLogPane
from tui.panes.room import RoomPane
from tui.panes.sheet import SheetPane
from tui.state.screen import ScreenState


class Panes(NamedTuple):
    header: HeaderPane
    initiative: InitiativePane
    party: PartyPane
    monsters: MonstersPane
    card: CardPane
    next_card: NextCardPane
    room: RoomPane
    ahead: AheadPane
    map: MapPane
    sheet: SheetPane
    first_steps: FirstStepsPane
    roll_log: RollLogPane
    page: PagePane
    prompt: PromptPane
    results: ResultsPane
    whole: WholeScreenPane

    @classmethod
    def of(cls, state: ScreenState) -> "Panes":
        return cls(
            HeaderPane(state),
            InitiativePane(state),
            PartyPane(state),
            MonstersPane(state),
            CardPane(state),
            NextCardPane(state),
            RoomPane(state),
            AheadPane(state),
            MapPane(state),
            SheetPane(state),
            FirstStepsPane(state),
            RollLogPane(state),
            PagePane(state),
            PromptPane(state),
            ResultsPane(state),
            WholeScreenPane(state),
        )
