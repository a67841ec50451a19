"""The name of a quest that is to be generated. What was meant as its size or its verdict must not end up in it."""

import re
from dataclasses import replace

from engine.commands.grammar import Args, Context
from engine.commands.slots import naming, new_things
from engine.commands.words import ARTICLES, Phrase
from engine.common.text import one_slip_apart
from engine.forecast.verdicts import VERDICTS

VERDICT_SYNONYMS = {"medium": "fair", "average": "fair"}
_PLACE = new_things.place(naming.QUEST)
_HOW_HARD = {*VERDICTS, *VERDICT_SYNONYMS, "balanced", "challenging", "difficult", "easier", "harder", "lethal"}
_HOW_HARD |= {"moderate", "normal", "simple", "tough", "difficulty"}
_BEFORE_A_VERDICT = {"boss", "extra", "fairly", "level", "not", "pretty", "quite", "really", "super", "too", "very"}
_ANY_QUEST = {"adventure", "dungeon", "maze", "one", "quest"}
_NO_SLIPS = {"ease", "east", "hand", "hardy", "hare", "harm", "harp", "hart", "heard", "herd", "hoard", "shard"}
_NO_SLIPS |= {"bard", "card", "chard", "lard", "ward", "yard"}
_OPTION = re.compile(r"(rooms?|verdict|difficulty|seed)([=:]\S*|[0-9]+)|[0-9]+-?rooms?")


def _name(phrase: Phrase, context: Context, args: Args) -> str:
    name = _PLACE.read(phrase, context, args)
    if stray := _stray_in(phrase, follows_a_verdict="verdict" in args):
        naming.refuse_unless_known(phrase, context, stray)
    return str(name)


def _stray_in(phrase: Phrase, *, follows_a_verdict: bool) -> str:
    """A capital or quotes mark a word as part of the name, as they do in any other."""
    plain = ["" if word.is_titled else word.bare for word in phrase.words]
    before, last, following = ["", *plain][-2], plain[-1], phrase.following[:1].bare
    if option := next(filter(_OPTION.fullmatch, plain), ""):
        return f"the option {option}"
    if (before == "seed" and last.isdigit()) or (last == "seed" and following.isdigit()):
        return "a seed, which is given with --seed when mazectl starts"
    if following and phrase.words[-1].text in (*ARTICLES, "The", "of"):
        return f"a loose {phrase.words[-1].text}"
    if follows_a_verdict and plain[0]:
        return "what may be the rest of a name. The verdict goes after the name"
    if len(plain) == 1:
        return ""
    if plain[0] in ("a", "an") and last in _ANY_QUEST and all(plain):
        return "a sort of quest, and no name for one"
    if last in _BEFORE_A_VERDICT and following in _HOW_HARD:
        return f"a loose {last}"
    is_a_slip = last not in _NO_SLIPS and any(one_slip_apart(last, one) for one in ("easy", "hard", "medium"))
    if (last in _HOW_HARD or is_a_slip) and phrase.words[-2].bare not in (*ARTICLES, "of"):
        return f"{last}, which looks like a verdict. Those are {', '.join(VERDICTS)}"
    return ""


NAME = replace(_PLACE, read=_name)
