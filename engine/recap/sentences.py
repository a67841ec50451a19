"""Moments as plain sentences, in the present tense of the log."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from engine.common.text import counted, fold, listed
from engine.model.events import Who
from engine.model.state import Gear
from engine.players.party import pooled
from engine.recap.evening import Chapter, Moment, unnumbered
from engine.rules.belongings import THE_PURSE
from engine.wording.crowds import several

_OUTCOMES = {
    "double_critical": ("succeed", " beyond all hope"),
    "critical": ("succeed", " brilliantly"),
    "success": ("succeed", ""),
    "failure": ("fail", ""),
    "fumble": ("fumble", ""),
    "double_fumble": ("fumble", " horribly"),
}
_IRREGULAR = {"are": "is", "try": "tries", "go": "goes", "reach": "reaches"}
_GEAR_LOST = {"broken": "breaks", "dropped": "loses hold of"}
_ADJECTIVE = re.compile(r"(?:ed|ing|en|less|ous|ible|\b(?:asleep|blind|deaf|prone|sick|slow|stuck|bound|held))$")
_OUR_ARTICLE = re.compile(r"(?:a|an|the) ")


def sentence(text: str) -> str:
    """Only a word of our own gets a capital. A name stays as it was typed."""
    text = text[0].upper() + text[1:] if _OUR_ARTICLE.match(text) or text.startswith("everyone ") else text
    return text if text.removesuffix("”").endswith((".", "!", "?", "…", "。")) else f"{text}."


def all_of(names: Iterable[str]) -> str:
    return listed(names, most=20)


def wounds(taken: Iterable[tuple[str, object]]) -> str:
    (name, amount), *others = taken
    return all_of([f"{name} takes {amount} damage", *(f"{name} {amount}" for name, amount in others)])


class Teller:
    """Words for one chapter, in which a monster is "a Gorville" among several and "the Minotaur" if alone."""

    def __init__(self, chapter: Chapter, is_a_kind: Callable[[str], bool]) -> None:
        self._heads, self._is_a_kind = Counter(map(unnumbered, chapter.monsters)), is_a_kind

    def names(self, creatures: Iterable[Who], *, new: bool = False) -> str:
        heads = Counter((one.name if one.side == "party" else unnumbered(one.name), one.side) for one in creatures)
        return all_of(
            name if side == "party" else self._monsters(name, count, new=new) for (name, side), count in heads.items()
        )

    def tell(self, moment: Moment, place: str = "") -> str:
        """`place` goes after the deed, for a sentence that is read away from its chapter."""
        if moment.kind == "note":
            return f"Note: {moment.what}"
        aside = f": {moment.what}" if moment.kind == "maim" else ""
        return sentence(self._clause(moment) + f" in {place}" * bool(place) + aside)

    def _monsters(self, name: str, count: int, *, new: bool) -> str:
        if count > 1:
            return several(name, count)
        is_alone = self._heads[name] <= 1
        if _OUR_ARTICLE.match(name.lower()) or (is_alone and not self._is_a_kind(name)):
            return name
        return f"{'the' if is_alone and not new else 'an' if fold(name)[:1] in 'aeiou' else 'a'} {name}"

    def does(self, who: list[Who], verb: str, *, new: bool = False) -> str:
        return f"{self.names(who, new=new)} {_agreeing(verb, len(who))}"

    def _all_do(self, moment: Moment, verb: str) -> str:
        return f"everyone {_agreeing(verb, 1)}" if moment.everyone else self.does(moment.who, verb)

    def _clause(self, moment: Moment) -> str:
        who, what, amount = moment.who, moment.what, moment.amount
        by = self.names([moment.by]) if moment.by else ""
        match moment.kind:
            case "arrival" if moment.round:
                return self.does(who, "appear", new=True)
            case "arrival":
                return f"the party meets {self.names(who, new=True)}"
            case "departure":
                return f"{self.does(who, 'leave')} the fight"
            case "joined":
                return f"{self.does(who, 'join')} the party"
            case "fled":
                return self.does(who, "flee")
            case "surrendered":
                return self.does(who, "surrender")
            case "allied":
                return f"{self.does(who, 'take')} the party's side"
            case "turned":
                return f"{self.does(who, 'turn')} on the party"
            case "row":
                return f"the table “{moment.using}” comes up {amount}" + f": “{what}”" * bool(what)
            case "critical":
                return f"{by} lands a critical hit on {self.names(who)}{_with_gear(moment)}"
            case "fumble":
                if loss := next(filter(None, map(_GEAR_LOST.get, moment.details)), ""):
                    return f"{self.does(who, 'fumble')}, and {loss} {_the_gear(moment.using)}"
                return self.does(who, "fumble") + f" ({what})" * bool(what)
            case "death":
                return self._death(moment, by)
            case "maim":
                return f"{by} maims {self.names(who)}{_with_gear(moment)}" if by else f"{self.does(who, 'are')} maimed"
            case "down":
                return f"{by} strikes {self.names(who)} down" if by else f"{self.does(who, 'go')} down"
            case "revived":
                return f"{self.does(who, 'are')} revived"
            case "hurt" if len(who) > 1 and len(set(moment.details)) == 1:
                each = " each" * (not moment.everyone) + f" from {what}" * bool(what)
                return f"{self._all_do(moment, 'take')} {moment.details[0]} damage{each}"
            case "hurt":
                taken = zip((one.name for one in who), moment.details, strict=True)
                return wounds(taken) + f" from {what}" * bool(what)
            case "friendly fire":
                return f"{by} wounds {self.names(who)} for {amount} damage{_with_gear(moment)}"
            case "condition" if _ADJECTIVE.search(what.lower()):
                return f"{self._all_do(moment, 'are')} {what}"
            case "condition":
                return f"{self._all_do(moment, 'get')} the condition {what}"
            case "freed":
                return f"{self.does(who, 'are')} no longer {what}"
            case "spell":
                return f"{self.does(who, 'cast')} {what}"
            case "item":
                return f"{self.does(who, 'use')} {what if what.endswith('s') else _the_gear(what)}"
            case "check" | "challenge":
                return self._attempt(moment)
            case "treasure":
                return f"{self.does(who, 'gain')} {all_of(moment.details)}"
            case "buy" | "sell":
                trader = "the party" if who == [THE_PURSE] else self.names(who)
                return f"{trader} {moment.kind}s {all_of(_goods(moment.details))} for {amount:,} gold"
            case "split":
                return f"the party shares out {all_of(moment.details)}"
            case "experience":
                each = " each" * (len(who) > 1 and not moment.everyone)
                return f"{self._all_do(moment, 'gain')} {amount:,} experience{each}"
            case "level":
                return f"{self._all_do(moment, 'reach')} level {amount}"
            case "finished":
                return "the quest" + f" “{what}”" * bool(what) + " is finished"
            case "rest":
                return "the party rests" + f" for {counted(amount, 'night')}" * (amount > 1)
            case "shared" | "note":
                return f"“{what}”"

    def _death(self, moment: Moment, by: str) -> str:
        who, cause = moment.who, moment.what
        if cause == "own weapon" or [moment.by] == who:
            return f"{self.does(who, 'die')} by their own {'weapon' if cause == 'own weapon' else 'blow'}"
        if not by:
            return f"{self.does(who, 'are')} slaughtered" if cause == "slaughter" else self.does(who, "die")
        if cause == "poison":
            return f"{by} kills {self.names(who)} with poison"
        return f"{by} {'slaughters' if cause == 'slaughter' else 'kills'} {self.names(who)}{_with_gear(moment)}"

    def _attempt(self, moment: Moment) -> str:
        who, what = moment.who, moment.what
        if not who:  # the players are not told who rolled, nor how it went
            return f"the party faces “{what}”"
        if moment.kind == "challenge":
            tried = f"{self._all_do(moment, 'take')} on “{what}”"
        else:
            tried = f"{self._all_do(moment, 'try')} to {what}" if what else f"{self._all_do(moment, 'make')} a check"
        groups = {one: [it for it, own in zip(who, moment.details, strict=True) if own == one] for one in _OUTCOMES}
        results = [(them, *_OUTCOMES[one]) for one, them in groups.items() if them]
        if len(results) == 1:
            return f"{tried}, and {_agreeing(results[0][1], 1 if moment.everyone else len(who))}{results[0][2]}"
        return f"{tried}: " + "; ".join(self.does(them, verb) + how for them, verb, how in results)


def _agreeing(verb: str, count: int) -> str:
    return verb if count > 1 else _IRREGULAR.get(verb, f"{verb}s")


def _the_gear(name: str) -> str:
    return f"the {name}" if name[:1].islower() and not _OUR_ARTICLE.match(name) else name


def _with_gear(moment: Moment) -> str:
    if moment.critical:
        return " with a critical hit"
    return " bare-handed" if moment.using == "hands" else f" with {_the_gear(moment.using)}" * bool(moment.using)


def _goods(names: Iterable[str]) -> list[str]:
    """With each sort added up."""
    return [one.name for one in pooled(one if one.count else Gear(one.noun, 1) for one in map(Gear, names))]
