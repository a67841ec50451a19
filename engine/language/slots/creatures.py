"""WHO and TARGETS: the ways to name creatures."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from engine.common.errors import Illegal, Malformed, Unknown
from engine.common.names import abbreviates, exactly, pick
from engine.common.text import brief, fold, listed, plain_signs, singulars
from engine.language.grammar import Args, Context, Slot
from engine.language.known import EACH, EVERYONE, SIDES
from engine.language.matching import SeveralReadings
from engine.language.words import Phrase, safely
from engine.model.state import PURSE, Campaign, Creature, Side
from engine.rules import questions, turns
from engine.rules.magic import is_kindly
from engine.tactics.moves import implied_target

Suits = Callable[[Creature], bool]  # whether a command could apply to this one

_NUMBER = re.compile(r"#?(h?)0*([0-9]{1,9})")
_RANGE = re.compile(r"(h?)([0-9]{1,9})(?:-| - )h?([0-9]{1,9})")
_NAME_AND_NUMBER = re.compile(r"(?!d[0-9])([^\W\d]+) ?#?([0-9]{1,9})")


def is_present(creature: Creature) -> bool:
    return not (creature.dead or creature.benched)


def find(phrase: Phrase, campaign: Campaign, likely: Sequence[Creature] = (), suits: Suits = is_present) -> Creature:
    everyone, typed = list(campaign.creatures.values()), fold(phrase.text)
    number = _NUMBER.fullmatch(typed)
    numbered = [one for one in everyone if number and one.number == number[1] + number[2]]
    named = [one for one in everyone if fold(one.label) == typed]
    if exact := named + numbered if phrase.quoted else (numbered + named) * bool(phrase.bare):
        return exact[0]
    if number:
        raise Unknown("monster's number", phrase.text, (), _numbers_in_use(campaign))
    spellings = [typed, *_looser_spellings(typed)] if phrase.bare else [typed] * phrase.quoted  # quotes end a name
    for spelling in spellings:
        # "orc" is Orc 1 rather than Orc Chief 2.
        of_that_kind = [one for one in everyone if fold(one.name) == spelling]
        if matches := of_that_kind or [one for one in everyone if abbreviates(spelling, one.label)]:
            if len({one.name for one in matches}) == 1:  # of several orcs, the one that is still standing
                of_that_kind = [one for one in matches if suits(one)] or matches
            return pick(spelling, of_that_kind, likely, everyone, name=lambda one: one.label, what="creature")
    advice = "" if everyone else "Nobody is here yet: hero NAME CLASS, or add KIND."
    raise Unknown("creature", phrase.text, (one.label for one in everyone), advice)


def _looser_spellings(typed: str) -> list[str]:
    """For "the troll", "pip's" and "g2"."""
    plain = typed.removeprefix("the ").removesuffix("'s")
    glued = _NAME_AND_NUMBER.fullmatch(plain)
    return [plain] * (plain != typed) + ([f"{glued[1]} {glued[2]}"] if glued else [])


def _numbers_in_use(campaign: Campaign) -> str:
    labels = [monster.label for monster in campaign.monsters]
    if not labels:
        return "There are no monsters: add KIND."
    return f"There is {', '.join(labels)}." if len(labels) <= 4 else f"They run from {labels[0]} to {labels[-1]}."


def _side(campaign: Campaign, side: str) -> list[Creature]:
    return [one for one in campaign.creatures.values() if one.side == side and not one.benched]


def _group(part: Phrase, campaign: Campaign) -> list[Creature] | None:
    if part.bare in ("party", "monsters"):
        return _side(campaign, part.bare)
    if part.bare == "group":
        active = [campaign.active] if campaign.active else []
        return active + [campaign.creatures[one] for one in turns.rest_of_kind(campaign)]
    if span := _RANGE.fullmatch(plain_signs(part.bare)):
        low, high = sorted((int(span[2]), int(span[3])))
        numbers = ((_NUMBER.fullmatch(one.number), one) for one in campaign.monsters)
        inside = {int(n[2]): one for n, one in numbers if n and n[1] == span[1] and low <= int(n[2]) <= high}
        return [inside[number] for number in sorted(inside)]
    if part.bare in ("failed", "passed"):
        return _by_last_check(part.bare, campaign)
    return None


def _by_last_check(word: str, campaign: Campaign) -> list[Creature] | None:
    ids: tuple[int, ...] = getattr(campaign, word)
    namesakes = [one.label for one in campaign.creatures.values() if abbreviates(word, one.label)]
    if namesakes and ids:
        those = spelled(tuple(one for one in ids if one in campaign.creatures), campaign)
        cause = f'"{word}" could be {listed(namesakes, "or")}, or those who {word}.'
        raise SeveralReadings(word, [*map(safely, namesakes), those], cause)
    if not (namesakes or ids):
        raise Illegal(
            f"Nobody {word} the last check." if campaign.passed + campaign.failed else "No check has been rolled."
        )
    return [one for one in map(campaign.creatures.get, ids) if one and not one.benched] if ids else None


def _group_in_words(part: Phrase, campaign: Campaign, all_means: Side | None) -> list[Creature] | None:
    """For words that name no creature: "all", "the heroes", "both wolves"."""
    if part.bare in EVERYONE:
        if not all_means and campaign.monsters:
            sides = ("party", "monsters", "party,monsters")
            raise SeveralReadings(part.raw, sides, f'"{part.raw}" could be {listed(sides, "or")}.')
        return _side(campaign, all_means or "party")
    rest = part.without(EACH).without(("the",))
    if rest.bare == "allies" or SIDES.get(rest.bare) == "monsters":
        return [one for one in campaign.monsters if one.ally == (rest.bare == "allies")]
    if rest.bare in ("party", "monsters", *SIDES):
        return _side(campaign, SIDES.get(rest.bare, rest.bare))
    forms = singulars(rest.bare) - (set() if len(rest) < len(part.without(("the",))) else {rest.bare})
    alike = [one for one in campaign.monsters if fold(one.name) in forms]
    alike = alike or [
        one for one in campaign.monsters if any(len(form) > 2 and abbreviates(form, one.name) for form in forms)
    ]
    return alike if len({one.name for one in alike}) == 1 else None


def _is_gap(part: Phrase, campaign: Campaign) -> bool:
    number = _NUMBER.fullmatch(part.bare)
    if not number or any(one.number == number[1] + number[2] for one in campaign.monsters):
        return False
    return 1 <= int(number[2]) <= (campaign.last_hidden if number[1] else campaign.last_number)


def _parts(phrase: Phrase, campaign: Campaign, *, spaced_numbers: bool) -> list[Phrase]:
    """Commas divide a list. So do "and" and spaces, where they cannot be within one name."""
    if len(phrase) == 1:
        return [phrase]
    labels = [one.label for one in campaign.creatures.values()]
    if fold(phrase.text) in map(fold, labels):
        return [phrase]
    heroes, parts = {fold(one.name) for one in campaign.party}, []
    for part in phrase.parts():
        words = [word.bare for word in part.words]
        if len(part) < 2 or any(abbreviates(part.text, label) for label in labels):
            parts.append(part)
        elif heroes.issuperset(words) or (spaced_numbers and all(map(_NUMBER.fullmatch, words))):
            parts += [part[at : at + 1] for at in range(len(part))]
        else:
            parts += (part.without(("and",)) if parts else part).parts("and", "&")
    return parts


def _labels(suits: Suits) -> Callable[[Context, Args], list[str]]:
    def labels(context: Context, args: Args) -> list[str]:
        """The foes of whoever is acting come first, unless it is a spell that heals."""
        everyone = context.campaign.creatures
        actor = everyone.get(args.get("caster") or next(iter(args.get("attackers", ())), 0), context.campaign.active)
        heals = actor is not None and any(is_kindly(one) and one.name == args.get("spell") for one in actor.spells)
        unlikely = {one.id for one in everyone.values() if actor and (one.fights_for == actor.fights_for) != heals}
        acting = (*args.get("attackers", ()), None if heals else args.get("caster"))
        offered = (one for one in everyone.values() if suits(one) and one.id not in acting)
        return [one.label for one in sorted(offered, key=lambda one: (one.dead, one.id in unlikely))]

    return labels


def spelled(named: int | tuple[int, ...] | None, campaign: Campaign) -> str:
    """As they would be typed."""
    if not named:
        return "nobody" if named is None else "purse" if named == PURSE else "-"
    ids = named if isinstance(named, tuple) else (named,)
    for sides in (["party"], ["monsters"], ["party", "monsters"]):
        if len(ids) > 1 and ids == tuple(one.id for side in sides for one in _side(campaign, side) if not one.dead):
            return ",".join(sides)
    them = map(campaign.creatures.__getitem__, ids)
    return ",".join(safely(one.label) if one.number else one.handle for one in them)


def who(suits: Suits = is_present) -> Slot:
    def read(phrase: Phrase, context: Context, _: Args) -> int:
        return find(phrase, context.campaign, suits=suits).id

    return Slot("WHO", read, _labels(suits), sorts=("creature",), spell=spelled)


def several(
    suits: Suits = is_present,
    all_means: Side | None = None,
    *,
    spaced_numbers: bool = False,
    the_dead_too: bool = False,
    spares_allies: bool = False,
) -> Slot:
    """With `spaced_numbers`, "1 2" is a list. That is only for commands that take no number of their own.

    With `spares_allies`, a group that has foes in it is those alone.
    """

    def members(part: Phrase, campaign: Campaign) -> list[Creature] | Creature:
        if the_dead_too and part.bare in ("dead", "the dead", "all dead"):
            return [one for one in campaign.monsters if one.dead]
        if (group := _group(part, campaign)) is not None:
            return group
        try:
            return find(part, campaign, suits=suits)
        except Unknown:
            if (group := _group_in_words(part, campaign, all_means)) is None:
                raise
            return group

    def read(phrase: Phrase, context: Context, _: Args) -> tuple[int, ...]:
        campaign = context.campaign
        parts = _parts(phrase, campaign, spaced_numbers=spaced_numbers)
        if not all(parts):
            raise Malformed(f'The list "{brief(phrase.raw)}" needs a name on each side of every comma.')
        found: dict[int, Creature] = {}
        for part in parts:
            named = [] if len(parts) > 1 and _is_gap(part, campaign) else members(part, campaign)
            if isinstance(named, Creature) and len(parts) == 1:
                return (named.id,)
            if spares_allies and isinstance(named, list):
                named = [one for one in named if one.is_foe] or named
            found |= {
                one.id: one for one in (named if isinstance(named, list) else [named]) if the_dead_too or not one.dead
            }
        if not found:
            raise Illegal(f'"{brief(phrase.raw)}" has nobody{"" if the_dead_too else " alive"} in it.')
        return tuple(found)

    def choices(context: Context, args: Args) -> list[str]:
        campaign = context.campaign
        groups = {
            "party": _side(campaign, "party"),
            "monsters": _side(campaign, "monsters"),
            "group": [campaign.active] if campaign.active else [],
            "dead": [one for one in campaign.monsters if one.dead and the_dead_too],
            **{
                word: [*filter(None, map(campaign.creatures.get, getattr(campaign, word)))]
                for word in ("failed", "passed")
            },
        }
        return [*_labels(suits)(context, args), *(word for word, group in groups.items() if any(map(suits, group)))]

    return Slot("TARGETS", read, choices, sorts=("creature", "group"), is_list=True, spell=spelled)


def _holder(phrase: Phrase, context: Context, args: Args) -> Any:
    is_purse = phrase.bare in ("purse", "the purse") and not exactly(phrase.text, context.campaign.party)
    return PURSE if is_purse else ANYONE.read(phrase, context, args)


def _rollers(phrase: Phrase, context: Context, args: Args) -> Any:
    return () if phrase.bare == "-" else FRIENDS.read(phrase, context, args)


def _answers(context: Context) -> list[Creature]:
    return questions.likely_answers(context.campaign) if context.campaign.questions else []


def _answer(phrase: Phrase, context: Context, _: Args) -> int | None:
    answers, typed = _answers(context), phrase.bare
    begun = typed and "nobody".startswith(typed) and not any(abbreviates(typed, one.label) for one in answers)
    return None if begun or typed == "nobody" else find(phrase, context.campaign, answers).id


def selected(context: Context, *_: Args) -> int | None:
    return context.selected if context.selected in context.campaign.creatures else None


def selected_as_group(context: Context, *_: Args) -> tuple[int] | None:
    one = selected(context)
    return None if one is None else (one,)


def likely_foe(context: Context, args: Args) -> int | None:
    """Of whoever attacks. With nobody to do that, it is the selected row, and the rule says what is missing."""
    campaign = context.campaign
    attacker = next(map(campaign.creatures.get, args.get("attackers", ())), campaign.active)
    return implied_target(campaign, attacker, None, context.selected) if attacker else selected(context)


def active_or_selected(context: Context, *_: Args) -> int | None:
    return context.campaign.active.id if context.campaign.active else selected(context)


WHO = who()
ANYONE = who(lambda _: True)
HOLDER = replace(
    ANYONE, read=_holder, choices=lambda context, args: [*ANYONE.choices(context, args), "purse"], words=("purse",)
)
TARGETS = several()
FRIENDS = several(all_means="party")
ROLLERS = replace(FRIENDS, label="WHO", read=_rollers)
ANSWER = replace(
    WHO,
    label="WHO|nobody",
    read=_answer,
    choices=lambda context, _: [*(one.label for one in _answers(context)), "nobody"] * bool(context.campaign.questions),
    words=("nobody",),
)
