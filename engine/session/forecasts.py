"""What a forecast that was asked for is to play."""

from engine.common.errors import Illegal
from engine.forecast.fights import Matchup, Style, matchup
from engine.forecast.journeys import journey
from engine.model.state import Campaign
from engine.rules.encounters import find_encounter


def subject_of(
    campaign: Campaign,
    seed: int | None,
    encounter: str | None = None,
    quest: str | None = None,
    tactics: Style | None = None,
    maze: bool = False,
) -> Matchup:
    """An empty `quest` is the party's maze, or else the first."""
    if quest is None and not maze:
        return matchup(
            campaign, "" if encounter is None else find_encounter(campaign, encounter).name, seed, tactics or "full"
        )
    if encounter is not None:
        raise Illegal("A forecast is of one encounter or of the whole maze, and not of both.")
    return journey(campaign, quest or "", seed, tactics or "full")
