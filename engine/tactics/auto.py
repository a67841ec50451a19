"""Taking what is on offer in a fight, as a command."""

from collections.abc import Iterator

from engine.common.errors import Illegal
from engine.model.actions import Action
from engine.model.state import Campaign
from engine.rules import attacks, questions, turns
from engine.rules.apply import action_for, as_part_of, is_allowed, rule
from engine.rules.step import Step
from engine.tactics import fight_offers, moves
from engine.tactics.offers import offers

MOST_ROUNDS = 10  # for monsters whose foes never get a turn


@rule("auto")
def auto(step: Step, monsters: bool = False, plays: tuple[Action, ...] = ()) -> None:
    """`plays` are what it came to the first time, for a replay."""
    if not (step.campaign.fight or step.campaign.questions):
        raise Illegal("No fight is on. Begin one with start.", instead="start")
    chosen = _again(step, plays) if plays else _for_the_monsters(step) if monsters else _marked(step)
    played = tuple([as_part_of(step, action) for action in chosen])
    if not played:
        raise Illegal("None of it can be done now.")
    step.settle(plays=played)


def move_in(action: Action) -> Action:
    """The one move behind an offer that was taken. Any other action is itself."""
    played = _played(action)
    move: Action = played.args["move"] if played.verb == "play" else played
    return move


def in_place_of(old: Action, new: Action) -> Action:
    """A move that corrects one which passed the turn passes it too."""
    played = _played(old)
    if played.verb == "play" and new.verb in ("attack", "cast", "use", "retrieve"):
        return action_for(turns.play, **played.args | {"move": new})
    return new


def is_the_monsters_turn(campaign: Campaign) -> bool:
    """Or that of an ally, or of a hero who has only to pass it."""
    if campaign.fight is None or campaign.questions or turns.is_decided(campaign):
        return False
    actor = moves.to_act(campaign)
    return not (actor and actor.is_hero)


def _played(action: Action) -> Action:
    plays: tuple[Action, ...] = action.args.get("plays", ())
    return plays[0] if len(plays) == 1 else action


def _marked(step: Step) -> Iterator[Action]:
    yield fight_offers.taken(offers(step.campaign)[0])


def _for_the_monsters(step: Step) -> Iterator[Action]:
    questions.require_none(step.campaign)
    if turns.is_decided(step.campaign):
        raise Illegal("One side is beaten. Finish the fight with end.")
    if not is_the_monsters_turn(step.campaign) and (hero := step.campaign.active):
        raise Illegal(f"It is {hero.label}'s turn.")
    last_round = step.fight.round + MOST_ROUNDS
    while is_the_monsters_turn(step.campaign) and step.fight.round < last_round:
        yield from _marked(step)


def _again(step: Step, plays: tuple[Action, ...]) -> Iterator[Action]:
    """Without what no longer applies. A question that is new is answered with nobody."""
    for action in plays:
        while step.campaign.questions and action.verb != "choose":
            yield action_for(attacks.choose, chosen=None)
        if is_allowed(step.campaign, action):
            yield action
