"""The verdict on an encounter that is being built, kept up to date without holding up a key."""

from contextlib import suppress

from engine.common.errors import Refusal
from engine.forecast import verdicts
from engine.forecast.fights import matchup
from engine.forecast.jobs import Job
from engine.forecast.judging import sample
from engine.forecast.tally import Tally
from engine.model.state import Campaign
from engine.rules.encounters import encounter_named
from engine.wording.spans import Line
from tui.forecast.report import badge

_MOST_FIGHTS = 1000
_PAUSE = 0.15  # so that a run of keys starts no worker
_SEED = 1  # where none is given, so that the same counts always get the same verdict


class _Weighing(Job):
    """On one core, which leaves any other to the keys."""

    def __init__(self, campaign: Campaign, encounter: str, seed: int) -> None:
        self._asked = campaign, encounter, seed
        self.line: Line = []
        super().__init__(1, after=_PAUSE)

    def work(self) -> None:
        self._show(sample(self.workers, matchup(*self._asked), Tally(), _MOST_FIGHTS, self._show))

    def _show(self, tally: Tally) -> bool:
        self.line = [badge(verdicts.verdict_of(tally)), (" house scale · ", "dim"), (verdicts.in_words(tally), "")]
        return verdicts.is_sure(tally)


class LiveVerdict:
    def __init__(self, seed: int | None) -> None:
        self._seed = _SEED if seed is None else seed
        self._subject: object = None
        self._job: _Weighing | None = None
        self.is_live = False  # until the last of it has been drawn

    def follow(self, campaign: Campaign | None, encounter: str = "") -> None:
        """With no campaign, there is nothing to judge."""
        subject = None
        with suppress(Refusal):
            if campaign and (monsters := encounter_named(campaign, encounter).monsters):
                subject = monsters, campaign.party, campaign.bestiary, campaign.rules
        if subject != self._subject:
            self.close()
            if campaign and subject:
                self._subject, self._job, self.is_live = subject, _Weighing(campaign, encounter, self._seed), True

    def line(self) -> Line:
        if self._job is None:
            return []
        self.is_live = self._job.running
        if self._job.failure:
            return [(str(self._job.failure), "dim")]
        return [*self._job.line, (" playing…", "dim")] if self.is_live else self._job.line

    def close(self) -> None:
        if self._job:
            self._job.stop()
        self._subject, self._job, self.is_live = None, None, False
