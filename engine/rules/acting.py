"""What play remembers so that the right thing can be offered: who has acted, on whom, and who is due an escape.

None of it forbids anything. The Maze Controller may let anyone act twice, or escape at any time.
"""

from msgspec.structs import replace

from engine.model.state import Aim, Campaign, Condition, Creature, Escape
from engine.rules.step import Step


def spend_turn(step: Step, actors: tuple[int, ...], targets: tuple[int, ...] = ()) -> None:
    """Call it before the move takes effect, since it lets go of the escapes that nobody took."""
    campaign, fight = step.campaign, step.campaign.fight
    if fight is None:
        return
    if targets and not step[actors[0]].kind and step[targets[0]].is_foe:
        others = [one for one in fight.aims if one.id not in actors]
        fight = replace(fight, aims=(*others, *[Aim(one, targets[0]) for one in actors]))
    if fight.active in actors:
        fight = replace(fight, acted=fight.acted.union(actors))
    step.campaign = replace(campaign, fight=fight, escapes=())


def last_foe(campaign: Campaign, hero: Creature) -> int | None:
    return next((one.foe for one in campaign.fight.aims if one.id == hero.id), None) if campaign.fight else None


def allow_escape(step: Step, bearer: int, name: str) -> None:
    if (escape := Escape(bearer, name)) not in step.campaign.escapes:
        step.update(escapes=(*step.campaign.escapes, escape))


def use_escape(step: Step, bearer: int, name: str) -> None:
    if (escape := Escape(bearer, name)) in step.campaign.escapes:
        step.update(escapes=tuple([one for one in step.campaign.escapes if one != escape]))


def escapes_due(campaign: Campaign) -> list[tuple[Creature, Condition]]:
    """The oldest first, and without those that have ended some other way."""
    return [
        (bearer, condition)
        for due in campaign.escapes
        if (bearer := campaign.creatures.get(due.id)) and bearer.can_act
        for condition in bearer.conditions
        if condition.name == due.condition and condition.rona is not None
    ]
