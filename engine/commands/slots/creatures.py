"""WHO and TARGETS: the ways to name creatures."""

import re
from collections.abc import Iterable, Sequence

from engine.commands.grammar import Args, Context, Slot
from engine.commands.words import Phrase
from engine.common.errors import Illegal, Malformed, Unknown
from engine.common.names import abbreviates, pick
from engine.common.text import brief, fold
from engine.model.state import Campaign, Creature
from engine.rules import questions, turns

_NUMBER = re.compile(r"(h?)0*([0-9]{1,9})")
_RANGE = re.compile(r"(h?)([0-9]{1,9})(?:-| - )h?([0-9]{1,9})")
_GROUPS = ("party", "monsters", "group")


def find(phrase: Phrase, campaign: Campaign, likely: Sequence[Creature] = ()) -> Creature:
    everyone, typed = list(campaign.creatures.values()), fold(phrase.text)
    number = _NUMBER.fullmatch(typed)
    numbered = [one for one in everyone if number and one.number == number[1] + number[2]]
    named = [one for one in everyone if fold(one.label) == typed]
    if exact := named + numbered if phrase.quoted else numbered + named:
        return exact[0]
    if number:
        raise Unknown("monster's number", phrase.text, (), _numbers_in_use(campaign))
    # "orc" is Orc 1 rather than Orc Chief 2.
    of_that_kind = [one for one in everyone if fold(one.name) == typed]
    if not of_that_kind and not any(abbreviates(typed, one.label) for one in everyone):
        advice = "" if everyone else "Nobody is here yet: hero NAME CLASS, or add KIND."
        raise Unknown("creature", phrase.text, (one.label for one in everyone), advice)
    return pick(phrase.text, of_that_kind, likely, everyone, name=lambda one: one.label, what="creature")


def _numbers_in_use(campaign: Campaign) -> str:
    labels = [monster.label for monster in campaign.monsters]
    if not labels:
        return "There are no monsters: add KIND."
    return f"There is {', '.join(labels)}." if len(labels) <= 4 else f"They run from {labels[0]} to {labels[-1]}."


def _group(part: Phrase, campaign: Campaign) -> list[Creature] | None:
    if part.bare == "party":
        return [one for one in campaign.party if not one.benched]
    if part.bare == "monsters":
        return list(campaign.monsters)
    if part.bare == "group":
        active = [campaign.active] if campaign.active else []
        return active + [campaign.creatures[one] for one in turns.rest_of_kind(campaign)]
    if span := _RANGE.fullmatch(part.bare):
        low, high = sorted((int(span[2]), int(span[3])))
        numbers = ((_NUMBER.fullmatch(one.number), one) for one in campaign.monsters)
        inside = {int(n[2]): one for n, one in numbers if n and n[1] == span[1] and low <= int(n[2]) <= high}
        return [inside[number] for number in sorted(inside)]
    return None


def _is_gap(part: Phrase, campaign: Campaign) -> bool:
    number = _NUMBER.fullmatch(part.bare)
    if not number or any(one.number == number[1] + number[2] for one in campaign.monsters):
        return False
    return 1 <= int(number[2]) <= (campaign.last_hidden if number[1] else campaign.last_number)


def _targets(phrase: Phrase, campaign: Campaign, *, the_dead_too: bool = False) -> tuple[int, ...]:
    parts = phrase.parts()
    if not all(parts):
        raise Malformed(f'The list "{brief(phrase.raw)}" needs a name on each side of every comma.')
    found: dict[int, Creature] = {}
    for part in parts:
        group = _group(part, campaign)
        if the_dead_too and part.bare == "dead":
            group = [one for one in campaign.monsters if one.dead]
        if group is None and len(parts) == 1:
            return (find(part, campaign).id,)
        if group is None:
            group = [] if _is_gap(part, campaign) else [find(part, campaign)]
        found |= {one.id: one for one in group if the_dead_too or not one.dead}
    if not found:
        raise Illegal(f'"{brief(phrase.raw)}" has nobody{"" if the_dead_too else " alive"} in it.')
    return tuple(found)


def _labels(context: Context, args: Args) -> list[str]:
    """The foes of whoever is acting come first, unless it is a spell that heals; the dead come last."""
    everyone = context.campaign.creatures
    actor = everyone.get(args.get("caster") or next(iter(args.get("attackers", ())), 0), context.campaign.active)
    heals = actor is not None and any(one.heals and one.name == args.get("spell") for one in actor.spells)
    unlikely = {one.id for one in everyone.values() if actor and (one.side == actor.side) != heals}
    return [one.label for one in sorted(everyone.values(), key=lambda one: (one.dead, one.id in unlikely))]


def _labels_and_groups(context: Context, args: Args) -> Iterable[str]:
    return [*_labels(context, args), *_GROUPS]


def _answers(context: Context) -> list[Creature]:
    return questions.likely_answers(context.campaign) if context.campaign.questions else []


def _answer(phrase: Phrase, context: Context, _: Args) -> int | None:
    answers, typed = _answers(context), phrase.bare
    begun = typed and "nobody".startswith(typed) and not any(abbreviates(typed, one.label) for one in answers)
    return None if begun or typed == "nobody" else find(phrase, context.campaign, answers).id


def selected(context: Context) -> int | None:
    return context.selected if context.selected in context.campaign.creatures else None


def selected_as_group(context: Context) -> tuple[int] | None:
    one = selected(context)
    return None if one is None else (one,)


def active_or_selected(context: Context) -> int | None:
    return context.campaign.active.id if context.campaign.active else selected(context)


WHO = Slot("WHO", lambda phrase, context, _: find(phrase, context.campaign).id, _labels)
TARGETS = Slot(
    "TARGETS", lambda phrase, context, _: _targets(phrase, context.campaign), _labels_and_groups, is_list=True
)
LEAVERS = Slot(
    "TARGETS",
    lambda phrase, context, _: _targets(phrase, context.campaign, the_dead_too=True),
    lambda context, args: [*_labels_and_groups(context, args), "dead"],
    is_list=True,
)
ROLLERS = Slot(
    "WHO",
    lambda phrase, context, _: () if phrase.bare == "-" else _targets(phrase, context.campaign),
    _labels_and_groups,
    is_list=True,
)
ANSWER = Slot("WHO|nobody", _answer, lambda context, _: [*(one.label for one in _answers(context)), "nobody"])
