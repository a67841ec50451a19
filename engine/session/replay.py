"""Playing logged actions again, on a past that has been corrected."""

from random import Random

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.dice.source import Dice, Face
from engine.model.actions import Action
from engine.model.events import Notice
from engine.model.state import Campaign
from engine.rules.apply import apply
from engine.rules.step import Step


def again(campaign: Campaign, action: Action, chance: Random) -> Step:
    """With its own dice, as far as they go. Raises the refusal that it now meets."""
    try:
        return apply(campaign, action, Dice(chance, kept=action.dice))
    except Illegal:
        if not campaign.questions or action.verb == "choose":
            raise
    # A fumble that is new has a question that nobody answered, and that must not hold up all the rest.
    step = apply(replace(campaign, questions=()), action, Dice(chance, kept=action.dice))
    step.events.insert(0, Notice("Nobody is chosen for the fumble"))
    return step


def in_place_of(campaign: Campaign, old: Action | None, new: Action, faces: tuple[Face, ...], chance: Random) -> Step:
    """With the old action's dice, unless it has faces of its own, and with its newcomers' ids."""
    if old and old.verb == new.verb:
        new = replace(new, made=old.made)
    if faces or not old:
        return apply(campaign, new, Dice(chance, faces))
    # Those who roll in both keep their own dice. Only the rest are there for anyone else.
    trial = apply(campaign, new, Dice(Random(0), kept=old.dice))
    claimed = {(throw.purpose, throw.whose) for throw in trial.dice.throws}
    spare = [throw for throw in old.dice if (throw.purpose, throw.whose) not in claimed]
    return apply(campaign, new, Dice(chance, kept=old.dice, spare=spare))
