"""A command that must play many fights before it knows what to do."""

from operator import attrgetter

from msgspec.structs import replace

from engine.forecast.fights import Matchup, matchup, require_heroes
from engine.forecast.jobs import Job
from engine.forecast.workers import cores
from engine.model.actions import Action
from engine.model.events import Notice
from engine.model.state import Campaign, Encounter, Kind, Squad

_MOST_WORKERS = 6  # its batches are small, so more would spend their time starting
_GROUNDS = attrgetter("party", "rules", "bestiary", "encounters")


class Planning(Job):
    def __init__(self, campaign: Campaign, title: str, verdict: str, seed: int) -> None:
        require_heroes(campaign)
        self.campaign, self.title, self.verdict, self.seed = campaign, title, verdict, seed
        self.tried: list[str] = []  # in words, for a front end to show as progress
        self._plan: Action | Notice | None = None
        super().__init__(min(cores(), _MOST_WORKERS))

    def plan(self) -> Action | Notice:
        """What to do, or why nothing need be done."""
        raise NotImplementedError

    def work(self) -> None:
        self._plan = self.plan()

    def result(self) -> Action | Notice:
        self.wait()
        if self.failure:
            raise self.failure
        assert self._plan is not None
        return self._plan

    def holds_for(self, campaign: Campaign) -> bool:
        """Whether all that it judged by is still so."""
        return _GROUNDS(campaign) == _GROUNDS(self.campaign)

    def trying(self, words: str) -> None:
        if self.tried[-1:] != [words]:
            self.tried.append(words)

    def against(self, monsters: tuple[Squad, ...], kinds: tuple[Kind, ...] = ()) -> Matchup:
        room = Encounter("Trial", monsters)
        staged = replace(self.campaign, encounters=(room,), bestiary=self.campaign.bestiary + kinds)
        return matchup(staged, room.name, self.seed)
