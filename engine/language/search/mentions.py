"""What a line names at this table: creatures, things and numbers, and what is made of several of those."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.common.text import fold, singulars
from engine.language.search import lexicon
from engine.language.search.line import BY_ANOTHER_WORD, MORE_SURELY, PART_OF_A_NAME, Line, Mention, Weights, longest
from engine.language.search.tokens import DICE, stems_of
from engine.language.slots import creatures, settable
from engine.language.words import IN_WORDS
from engine.model import lore
from engine.model.state import Creature, Gear
from engine.rules import counts, trade

_MOST_NAMESAKES = 6
_BY_NUMBER_ALONE = 0.9
_LISTED = ("creature", "squad", "weapon", "item", "spell", "trait")
_JOINED = re.compile(r"\s*(,|,? ?and|&|\+)\s*((an?|the|his|her|some) )?", re.IGNORECASE)
_NUMBERS = IN_WORDS | lexicon.SO_MANY
_FIELDS = {*settable.CREATURE, *settable.KIND, *settable.ROOM, *settable.CHALLENGE, *settable.RULES}


def mentions(line: Line) -> list[Mention]:
    named = [one for name in line.names if name.sort == "creature" for one in _of_that_name(line, name)]
    beings = longest([*named, *_by_initial(line), *_ranges(line)])
    in_a_label = {at for one in beings if len(one.weights) > 1 for at in one.weights}
    numbers = [one for one in _numbers(line) if one.first not in in_a_label]
    beings += _otherwise_named(line, beings, numbers)
    things = [one for one in line.names if one.sort != "creature" and in_a_label.isdisjoint(one.weights)]
    things += [*_common_items(line), *_new_conditions(line)]
    counted = [*_counted(line, things, numbers)]
    so_many = {one.first for one in counted if one.sort != "squad"}  # in "takes 30 gold", 30 is no amount
    so_many |= {*_in_labels_of_the_absent(line, things, named)}
    beings, numbers = ([one for one in these if one.first not in so_many] for these in (beings, numbers))
    so_many &= {at for at, token in enumerate(line.tokens) if token.word in _NUMBERS or token.word[0].isdigit()}
    things = [one for one in things if one.sort not in ("item", "treasure") or one.first - 1 not in so_many]
    found = [*beings, *numbers, *things, *counted, *_money(line, counted, numbers)]
    found += [*_signed(line, numbers), *_fields(line)]
    return [*found, *_lists(line, found), *_moments(line, beings)]


# Creatures


def _being(line: Line, them: list[Creature], weights: Weights) -> Mention:
    ids = tuple(one.id for one in them)
    return Mention("creature", creatures.spelled(ids, line.campaign), weights, ids, is_list=len(ids) > 1)


def _of_that_name(line: Line, name: Mention) -> Iterator[Mention]:
    """The one whose number goes with it, or else each of them, or all for a plural."""
    alike = [one for one in line.campaign.creatures.values() if one.name == name.text]
    living, before = [one for one in alike if not one.dead], line.word(name.first - 1)
    after = name.last + 1 + (line.word(name.last + 1) in ("number", "no"))
    number, last = str(IN_WORDS.get(line.word(after), line.word(after))), line.word(name.last)
    is_plural = len(singulars(last)) > 1 and not fold(name.text).endswith(last)
    if numbered := [one for one in alike if number and one.number == number]:
        yield _being(line, numbered, name.weights | dict.fromkeys(range(name.last + 1, after + 1), 1.0))
    elif before in lexicon.ORDINALS and (nth := alike[lexicon.ORDINALS.index(before) :][:1]):
        yield _being(line, nth, name.weights | {name.first - 1: 1.0})
    elif len(living) > 1 and (is_plural or before in ("all", "every", "each")):
        yield _being(line, living, name.weights)
    else:
        yield from (_being(line, [one], name.weights) for one in (living or alike)[:_MOST_NAMESAKES])


def _in_labels_of_the_absent(line: Line, things: list[Mention], named: list[Mention]) -> Iterator[int]:
    """With no orc there, the number in "hit orc 1" is still no amount."""
    for kind in (one for one in things if one.sort == "kind" and not one.is_faint):
        is_a_label = line.word(kind.last + 1).isdigit() and line.word(kind.last + 2) not in lexicon.UNITS
        yield from [kind.last + 1] * (is_a_label and all(kind.first not in one.weights for one in named))


def _by_initial(line: Line) -> Iterator[Mention]:
    """Such as "g2"."""
    for at, letter in ((at, one.word) for at, one in enumerate(line.tokens[:-1]) if len(one.word) == 1):
        if not line.between(at, at + 1):
            numbered = (one for one in line.campaign.monsters if one.number == line.word(at + 1))
            yield from (_being(line, [one], {at: 1.0, at + 1: 1.0}) for one in numbered if fold(one.name)[0] == letter)


def _ranges(line: Line) -> Iterator[Mention]:
    """Such as "1-3", with any name before it."""
    for at in range(len(line.tokens) - 1):
        if line.word(at).isdigit() and line.word(at + 1).isdigit() and line.between(at, at + 1) == "-":
            span = range(int(line.word(at)), int(line.word(at + 1)) + 1)
            them = [one for one in line.campaign.monsters if one.number.isdigit() and int(one.number) in span]
            named = (one.weights for one in line.names if one.sort == "creature" and one.last == at - 1)
            yield from [_being(line, them, next(named, {}) | {at: 1.0, at + 1: 1.0})] if them else ()


def _otherwise_named(line: Line, named: list[Mention], numbers: list[Mention]) -> list[Mention]:
    """By number, class or side, or as "himself"."""
    campaign, found = line.campaign, []
    by_number, figures = {one.number: one for one in campaign.monsters}, {one.first: one.text for one in numbers}
    taken = {at for one in named for at in one.weights}
    for at, token in enumerate(line.tokens):
        is_nth = token.word in lexicon.ORDINALS and line.word(at + 1) in ("one", "guy")
        number = str(lexicon.ORDINALS.index(token.word) + 1) if is_nth else figures.get(at, token.word)
        if number in by_number and at not in taken and line.word(at - 1) not in ("plus", "minus"):
            found.append(_being(line, [by_number[number]], {at: _BY_NUMBER_ALONE}))
        elif token.word in lexicon.ONESELF:
            found += (replace(one, weights={at: 1.0}) for one in named[:1])
        elif token.word in ("dead", "corpses", "bodies") and any(one.dead for one in campaign.monsters):
            found.append(Mention("group", "dead", {at: BY_ANOTHER_WORD}))
        elif token.word in lexicon.BIGGEST | lexicon.WEAKEST and _is_pointed_at(line, at):
            foes = sorted(campaign.foes, key=lambda one: -one.max_hp if token.word in lexicon.BIGGEST else one.hp)
            found += (_being(line, [one], {at: BY_ANOTHER_WORD}) for one in foes[:1])
        elif line.word(at - 1) in ("the", "our"):
            called = (one for one in campaign.party if fold(one.hero_class).split()[:1] == [token.word])
            found += (_being(line, [one], {at: BY_ANOTHER_WORD}) for one in called)
    sides = (one for one in line.values if one.text in ("party", "monsters", "failed", "passed"))
    plurals = [*(one for one in named if one.is_list), *(one for one in line.values if one.text == "them")]
    of_a_kind = {at for one in plurals for at in (one.first - 2, one.first - 1, one.last + 1)}
    of_a_kind |= {at - 1 for at, token in enumerate(line.tokens) if token.word in ("her", "his", "its", "their")}
    return found + [
        replace(one, sort="group") for one in sides if line.word(one.first) != "all" or one.first not in of_a_kind
    ]


def _is_pointed_at(line: Line, at: int) -> bool:
    """As in "the big one" and "the boss"."""
    return line.word(at + 1) in ("one", "guy") or (line.word(at - 1) == "the" and line.word(at) in lexicon.CHIEFS)


def _moments(line: Line, beings: list[Mention]) -> Iterator[Mention]:
    """Such as "the end of Odo's next turn"."""
    for one in beings:
        for at in (at for at in (one.first - 1, one.first - 2) if line.word(at) in ("start", "end")):
            after = (at for at in (one.last + 1, one.last + 2) if line.word(at) in ("next", "turn"))
            yield one.and_words("moment", f"{line.word(at)} {one.text}", at, *after)


# Things and numbers


def _common_items(line: Line) -> Iterator[Mention]:
    """Such as "rope" and, with the words that describe it, "silver key" or "ring of fire"."""
    for at in (at for at, one in enumerate(line.tokens) if not singulars(one.word).isdisjoint(lore.COMMON_ITEMS)):
        before, last = line.word(at - 1), at + 2 * (line.word(at + 1) == "of" and bool(line.word(at + 2)))
        is_usual = before in (*lore.COMMON_ITEMS, *lore.COMMON_ELEMENTS) or before.endswith("ing")
        describes = before.isalpha() and (is_usual or line.is_stranger(at - 1))
        for first in {at, at - describes}:
            yield Mention("item", line.typed(first, last), dict.fromkeys(range(first, last + 1), PART_OF_A_NAME))


def _new_conditions(line: Line) -> Iterator[Mention]:
    """Such as "is enraged"."""
    for at, token in enumerate(line.tokens):
        if token.word.endswith("ed") and line.word(at - 1) in lexicon.BECOMING and line.is_stranger(at):
            yield Mention("condition", token.word.title(), {at: PART_OF_A_NAME})


def _fields(line: Line) -> Iterator[Mention]:
    for value in line.values:
        if (field := settable.SYNONYMS.get(value.text, value.text)) in _FIELDS:
            yield replace(value, sort="field", text=field)
    for first in range(len(line.tokens)):
        for end in (first + 2, first + 3):
            if (field := "_".join(map(line.word, range(first, end)))) in _FIELDS:
                yield Mention("field", field, dict.fromkeys(range(first, end), 1.0))


def _numbers(line: Line) -> Iterator[Mention]:
    for at, token in enumerate(line.tokens):
        is_a_pronoun = token.word == "one" and not {line.word(at - 1), line.word(at - 2)}.isdisjoint(lexicon.POINTING)
        if re.fullmatch("[0-9,]+", token.word) or (token.word in _NUMBERS and not is_a_pronoun):
            yield Mention("number", str(_NUMBERS.get(token.word, token.word.replace(",", ""))), {at: 1.0})
        elif re.fullmatch(DICE, token.word):
            yield Mention("dice", token.word.replace(" ", ""), {at: 1.0})
        elif "." in token.word:
            yield Mention("file", line.typed(at, at), {at: 1.0})


def _signed(line: Line, numbers: list[Mention]) -> Iterator[Mention]:
    """A number that a word before it adds or takes away."""
    for number in (one for one in numbers if one.sort == "number" and line.word(one.first - 1) != "to"):
        for at in range(max(0, number.first - 5), number.first):
            for sign, words in (("+", lexicon.MORE), ("-", lexicon.LESS)):
                if line.tokens[at].stem in stems_of(words):
                    yield number.and_words("signed", sign + number.text, at)


def _counted(line: Line, things: list[Mention], numbers: list[Mention]) -> Iterator[Mention]:
    """Such as "10 gold", "2 more rats" or "rat x2"."""
    figures = {one.first: one.text for one in numbers if one.sort == "number"}
    for thing in things:
        before = thing.first - 1 - (line.word(thing.first - 1) in ("more", "extra", "hidden", "new"))
        places = [thing.last + 2, thing.last + 1] if line.word(thing.last + 1) == "x" else [before]
        count, held = figures.get(places[0]), Gear(thing.text.strip('"'))
        if thing.sort == "kind":
            yield thing.and_words("squad", f"{count} {thing.text}", *places) if count else replace(thing, sort="squad")
        elif thing.sort in ("item", "weapon") and (count or (held.count and line.word(before) in ("a", "an"))):
            yield thing.and_words(thing.sort, counts.recounted(held, int(count or 1)).name, *places)
        elif thing.sort == "treasure" and count == str(held.count):
            yield thing.and_words("treasure", thing.text, *places)


def _money(line: Line, counted: list[Mention], numbers: list[Mention]) -> Iterator[Mention]:
    """So much gold is a price too. Beside a word such as "pay", a number alone is gold."""
    for one in (one for one in counted if trade.is_gold(Gear(one.text))):
        yield replace(one, sort="price", text=str(Gear(one.text).count))
    if not stems_of(lexicon.MONEY).isdisjoint(token.stem for token in line.tokens):
        sums = (
            one for one in numbers if line.word(one.last).isdigit() and line.word(one.last + 1) not in lexicon.UNITS
        )
        yield from (Mention("item", f"{one.text} gold", {one.first: MORE_SURELY}) for one in sums)


def _are_joined(line: Line, first: Mention, second: Mention) -> bool:
    between = line.between(first.last, second.first)
    if line.word(first.first).isdigit() != line.word(second.first).isdigit() and "," in between:
        return first.sort != "creature"  # "Odo takes 4, Pip takes 2"
    return bool(_JOINED.fullmatch(between)) or (between == " " and first.sort == "creature" and not second.is_list)


def _lists(line: Line, found: list[Mention]) -> Iterator[Mention]:
    """Things of one sort, with no more than "and" between them."""
    for sort in _LISTED:
        run = None
        for one in sorted((one for one in found if one.sort == sort), key=lambda one: (one.first, -one.last)):
            if run is None or (one.first > run.last and not _are_joined(line, run, one)):
                run = one
            elif one.first > run.last:
                text = f"{run.text}{',' if sort == 'creature' else ', '}{one.text}"
                yield (run := Mention(sort, text, run.weights | one.weights, run.holders, is_list=True))
