"""The choices that a fumble leaves to the Maze Controller."""

from engine.common.errors import Illegal
from engine.common.text import listed
from engine.model.events import Asked, Notice
from engine.model.state import Campaign, Creature, Question
from engine.rules.step import Step

WORDINGS = {
    "ally": "Which ally does {} attack?",
    "opening": "Who takes a free attack on {}?",
    "stray": "Which other enemy does {} strike?",
}


def candidates(campaign: Campaign, question: Question) -> list[Creature]:
    fumbler = campaign.creatures.get(question.fumbler)
    if fumbler is None or not fumbler.is_in_reach:
        return []
    living = [one for one in campaign.creatures.values() if one.is_in_reach and one is not fumbler]
    if question.effect == "ally":
        return [one for one in living if one.fights_for == fumbler.fights_for and fumbler.can_act]
    foes = [one for one in living if one.fights_for != fumbler.fights_for]
    if question.effect == "opening":
        return [foe for foe in foes if foe.can_act]
    return [foe for foe in foes if foe.id != question.target]


def likely_answers(campaign: Campaign) -> list[Creature]:
    """The open question's candidates, led by the creature attacked and ending with the hidden."""
    question = campaign.questions[0]
    return sorted(candidates(campaign, question), key=lambda one: (one.id != question.target, one.hidden))


def wording(campaign: Campaign) -> str:
    question = campaign.questions[0]
    return WORDINGS[question.effect].format(campaign.creatures[question.fumbler].label)


def ask(step: Step, question: Question) -> None:
    if candidates(step.campaign, question):
        step.update(questions=(*step.campaign.questions, question))
    else:
        step.tell(Notice("nobody is in reach"))


def drop_lapsed(step: Step) -> None:
    if asked := step.campaign.questions:
        standing = tuple(question for question in asked if candidates(step.campaign, question))
        if standing != asked:
            step.update(questions=standing)
            step.tell(Notice("The fumble's question lapses"))


def announce(step: Step) -> None:
    names = tuple(one.label for one in candidates(step.campaign, step.campaign.questions[0]))
    step.tell(Asked(wording(step.campaign), names))


def require_none(campaign: Campaign) -> None:
    if campaign.questions:
        names = [one.label for one in likely_answers(campaign)]
        raise Illegal(
            f"First answer the fumble. {wording(campaign)} choose {listed(['nobody', *names], 'or')}.",
            instead="choose nobody",
        )
