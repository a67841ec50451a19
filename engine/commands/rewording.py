"""Putting a line that is no command, but one of the sayings, into the words of a command."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from engine.commands.declarations.sayings import SAYINGS
from engine.commands.grammar import Context
from engine.commands.slots import creatures, new_things, numbers
from engine.commands.words import Phrase
from engine.common.errors import Ambiguous, Malformed, Refusal
from engine.common.names import abbreviates, exactly
from engine.common.text import fold, in_quotes, plain_signs
from engine.model.lore import CLASSES, COMMON_CONDITIONS, worn_piece
from engine.model.state import MAZED
from engine.rules import bestiary, weapons
from engine.rules.traits import named_traits
from engine.schema import values

Blank = Callable[[Phrase, Context], str]  # the words as the command is to have them; none if they do not fit

WHOEVER = "{whoever}"  # left for the parser, which needs it to work for exactly one creature
_MOST_WORDS = 24
_LONGEST_BLANK = 6
_FIELDS = ("hp", "sp", "pr", "max_hp", "max_sp")
_ASKED = (
    "hp",
    "sp",
    "pr",
    "spells",
    "items",
    "inventory",
    "inv",
    "gear",
    "traits",
    "weapons",
    "stats",
    "status",
    "sheet",
)


def rewordings(words: Phrase, context: Context) -> Iterator[str]:
    """When there are no more, it raises the reason why some saying nearly fitted, if one did."""
    if len(words) > _MOST_WORDS:
        return
    unclear: list[Refusal] = []
    typed = {word.bare for word in words.words}
    actor = in_quotes(context.campaign.active.label) if context.campaign.active else ""

    @cache
    def blank(name: str, start: int, end: int) -> str:
        try:
            return _BLANKS[name](words[start:end], context)
        except Refusal as refusal:
            if isinstance(refusal, Ambiguous) and name in ("who", "whom") and len(words[start:end].bare) > 2:
                refusal.span = words[start:end].span
                unclear.append(refusal)
            return ""

    def matches(pattern: list[str], at: int, filled: dict[str, str]) -> Iterator[dict[str, str]]:
        if not pattern or pattern == ["{rest}"]:
            if pattern or at == len(words):
                yield filled | {"rest": _as_typed(words[at:], context)}
        elif (token := pattern[0]).startswith("{"):
            most = len(words) if token == "{text}" else min(len(words), at + _LONGEST_BLANK)
            for end in range(most, at, -1):
                if value := blank(token[1:-1], at, end):
                    yield from matches(pattern[1:], end, filled | {token[1:-1]: value})
        else:
            if at < len(words) and words.words[at].bare in token.strip("()").split("|"):
                yield from matches(pattern[1:], at + 1, filled)
            if token.startswith("("):
                yield from matches(pattern[1:], at, filled)

    for pattern, needed, command in _patterns():
        if not any(map(typed.isdisjoint, needed)):
            for filled in matches(pattern, 0, {}):
                if not command:
                    raise Malformed(
                        "That weapon does more than damage, so give the roll too: attack WHO TARGET for N dice FACE."
                    )
                yield command.format(whoever=WHOEVER, actor=actor, **filled).strip()
    if unclear:
        raise unclear[0]


@cache
def _patterns() -> list[tuple[list[str], list[list[str]], str]]:
    """Each with the words that it cannot do without, which rule most out at a glance."""
    split = ((saying.split(), command) for saying, command in SAYINGS)
    return [(tokens, [one.split("|") for one in tokens if one[0] not in "{("], command) for tokens, command in split]


def _as_typed(words: Phrase, _: Context) -> str:
    return words.line[slice(*words.span)]


def _who(words: Phrase, context: Context) -> str:
    """A letter or two is too little to go on, where no command says that a name is due."""
    if (
        len(words.bare) < 3
        and not any(map(str.isdigit, words.bare))
        and not exactly(words.text, context.campaign.party)
    ):
        return ""
    if words.bare in creatures.EVERYONE:
        return words.bare
    named = map(context.campaign.creatures.__getitem__, creatures.TARGETS.read(words, context, {}))
    return ",".join(one.handle for one in named)


def _active(words: Phrase, context: Context) -> str:
    return words.raw * (creatures.find(words, context.campaign) is context.campaign.active)


def _with_their_one_condition(words: Phrase, context: Context) -> str:
    one = creatures.find(words, context.campaign)
    return f"{one.handle} {in_quotes(one.conditions[0].name)}" if len(one.conditions) == 1 and not one.maims else ""


def _not_mazed(words: Phrase, context: Context) -> str:
    """What the Mazed try may well be an escape."""
    named = creatures.FRIENDS.read(words, context, {})
    return "" if len(named) == 1 and context.campaign.creatures[named[0]].has(MAZED) else _who(words, context)


def _trait_of_the_active(words: Phrase, context: Context) -> str:
    active, everyone = context.campaign.active, context.campaign.creatures.values()
    if active is None or len(words.bare) < 3 or any(abbreviates(words.bare, one.label) for one in everyone):
        return ""
    return in_quotes(named_traits([active], words.text)[active.id])


def _armed_with_an_effect(words: Phrase, context: Context) -> str:
    weapon = weapons.in_hand(creatures.find(words, context.campaign))
    return words.raw if weapon and (weapon.poisoned or weapon.condition or weapon.mazes is not None) else ""


def _hero(words: Phrase, context: Context) -> str:
    return "" if numbers.is_numeric(words.words[0]) else _who(words, context)


def _signed(sign: str) -> Blank:
    return lambda words, _: values.amount(text[1:].strip()) if (text := plain_signs(words.bare))[:1] == sign else ""


def _spell(words: Phrase, context: Context) -> str:
    known = (exactly(words.text, one.spells) for one in context.campaign.creatures.values())
    return next((in_quotes(spell.name) for spell in known if spell), "")


def _state(words: Phrase, context: Context) -> str:
    return in_quotes(words.text) if new_things.is_usual_condition(words.text, context) else ""


def _participle(verb: str) -> str:
    forms = (f"{verb}ed", f"{verb}d", f"{verb}{verb[-1:]}ed")
    return next((in_quotes(form.title()) for form in forms if form in COMMON_CONDITIONS), "")


def _kind(words: Phrase, context: Context) -> str:
    """Not while one of them is at the table, since that one may be meant."""
    kind = bestiary.find_kind(context.campaign, words.text)
    is_here = any(fold(one.kind) == fold(kind.name) for one in context.campaign.creatures.values())
    return "" if is_here or len(words.text) < 3 else in_quotes(kind.name)


def _encounter(words: Phrase, context: Context) -> str:
    found = exactly(words.without(("the",)).text, context.campaign.encounters)
    return in_quotes(found.name) if found else ""


_BLANKS: dict[str, Blank] = {
    "who": _who,
    "whom": _who,
    "hero": _hero,
    "unmazed": _not_mazed,
    "active": _active,
    "armed": _armed_with_an_effect,
    "trait": _trait_of_the_active,
    "afflicted": _with_their_one_condition,
    "text": _as_typed,
    "word": lambda words, _: words.raw * (not any(map(numbers.is_numeric, words.words))),
    "amount": lambda words, _: values.amount(words.text),
    "less": _signed("-"),
    "more": _signed("+"),
    "field": lambda words, _: words.bare * (words.bare in _FIELDS),
    "asked": lambda words, _: words.bare * (words.bare.removesuffix("?") in _ASKED),
    "spell": _spell,
    "state": _state,
    "less_state": lambda words, _: in_quotes(words.raw[1:]) * (words.bare[:1] == "-" and words.bare[1:2].isalpha()),
    "more_state": lambda words, context: _state(Phrase(words.raw[1:]), context) * (words.bare[:1] == "+"),
    "stating": lambda words, _: _participle(words.bare) * (words.bare != "maze"),
    "unstating": lambda words, _: _participle(re.sub(r"^un|^.*", "", words.bare, count=1)),
    "worn": lambda words, _: worn_piece(words.bare) * (len(words) == 1),
    "calling": lambda words, _: in_quotes(words.bare) * (words.bare in CLASSES),
    # With no count, "the mummy appears" may be one that is hidden.
    "newcomers": lambda words, _: words.raw * numbers.starts_a_count(words.words[0]),
    "kind": _kind,
    "encounter": _encounter,
}
