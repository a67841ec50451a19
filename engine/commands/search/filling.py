"""A command's parameters, filled by type from what a line names, and from what the moment implies."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.commands.command import Command
from engine.commands.grammar import Args, Context, Param, Several, Slot
from engine.commands.search.mentions import Mention, Words, stems_of
from engine.commands.words import Phrase, safely
from engine.common.errors import Refusal
from engine.common.names import FILLERS

_KEPT = 10  # of the ways to fill the parameters so far
_MOST_ON_OFFER = 3
_NAMING = ("named", "called")
_PASSED_OVER = ("the", "a", "an", "his", "her", "their", "its", "of", "is")

# What counts for or against a result, beside a word that it accounts for, which is 1.
_CUE, _UNIT, _ANOTHERS_CUE = 0.35, 0.6, -0.5
_DOER_FIRST, _NOT_THE_DOER, _OUT_OF_ORDER = 0.3, -0.6, -0.15
_AT_HAND = 0.1  # for a thing that someone has, beside a new one of that name
_IMPLIED, _LESS_LIKELY = -0.2, -0.05
_NEW_TEXT = 0.3  # for each word, up to 1 in all


class Filling(NamedTuple):
    given: dict[Param, Mention]
    args: Args
    used: dict[int, float]  # by place, what each token that it accounts for is worth
    bonus: float = 0

    @property
    def worth(self) -> float:
        return sum(self.used.values()) + self.bonus


class Filler:
    def __init__(self, command: Command, words: Words, context: Context, on_offer: Sequence[Args]) -> None:
        """`on_offer` has the arguments of each offer that is this command."""
        self._command, self._words, self._context, self._on_offer = command, words, context, on_offer
        self._params = command.in_order
        self._own_words = words.commands.get(command.name, {})
        said = [at for at, weight in self._own_words.items() if weight and not words.tokens[at].is_chatter]
        shown = [one.first for one in words.mentions if one.sort in command.shown_by and command.verbs]
        self.verb, self._is_said = min(said or shown, default=-1), bool(said)

    def fillings(self) -> list[Filling]:
        """Free text comes last, since it takes the words that are left."""
        found = [Filling({}, {}, {})]
        for param in self._params:
            found = [further for one in found for further in self._with(one, param)]
            found = sorted(found, key=lambda one: -one.worth)[:_KEPT]
        for param in (one for one in self._params if one.slot):
            found = [further for one in found for further in self._with_text(one, param)]
        return found

    def line(self, filling: Filling) -> str:
        parts = [self._command.name]
        for param in (one for one in self._params if one in filling.given):
            is_a_place = param.bare and param.label and not filling.given[param].text.startswith(('"', "-"))
            parts += ["" if is_a_place else param.keyword, filling.given[param].text]
        return " ".join(filter(None, parts))

    def _with(self, filling: Filling, param: Param) -> Iterator[Filling]:
        slot = _slot_of(param, filling.args)
        if slot is None:
            yield from self._with_flag(filling, param)
            return
        for mention in self._candidates(slot, param.bare or slot):
            if filling.used.keys().isdisjoint(mention.weights):
                yield from self._with_mention(filling, param, slot, mention)
        if not param.is_needed or "text" in slot.sorts:
            yield filling
        if param.is_needed or (self._command.verbs and param is self._params[0]):
            for order, text in enumerate(dict.fromkeys(self._implied(filling, param, slot))):
                likelihood = _IMPLIED + _LESS_LIKELY * order
                yield from self._read(
                    filling._replace(bonus=filling.bonus + likelihood), param, slot, Mention("", text, {})
                )

    def _with_flag(self, filling: Filling, param: Param) -> Iterator[Filling]:
        yield filling
        wanted = stems_of(" ".join([*param.keywords, param.cues])) - stems_of(" ".join(FILLERS))
        places = [at for at, token in enumerate(self._words.tokens) if token.stem in wanted and at not in filling.used]
        if param.slot is None and any(not self._words.tokens[at].is_chatter for at in places):
            used = filling.used | dict.fromkeys(places, 1.0)
            yield filling._replace(given=filling.given | {param: Mention("", "", {})}, used=used)

    def _candidates(self, slot: Slot, bare: Slot) -> Iterator[Mention]:
        for mention in self._words.mentions:
            if mention.sort in (*slot.sorts, *bare.sorts) and (slot.is_list or not mention.is_list):
                yield mention
        yield from (one for one in self._words.values if one.text in slot.words)

    def _with_mention(self, filling: Filling, param: Param, slot: Slot, mention: Mention) -> Iterator[Filling]:
        cues, tokens = self._cues(param, slot, mention), self._words.tokens
        can_be_bare = param.required or (param.bare and not param.bare.units)
        is_the_subject = mention.sort == "creature" and mention.first < self.verb
        if param.keyword and not (cues or can_be_bare or is_the_subject or mention.sort == "faces"):
            return
        bonus = self._by_its_place(filling, param, mention) if mention.sort in ("creature", "group") else 0
        bonus += _AT_HAND * bool(mention.holders and not slot.is_new and mention.sort != "creature")
        if not cues and (before := self._before(mention)) >= 0:
            is_anothers = any(tokens[before].stem in _cue_stems(other) for other in self._params)
            bonus += _ANOTHERS_CUE * (is_anothers and before not in filling.used)
        further = filling._replace(used=cues | filling.used | mention.weights, bonus=filling.bonus + bonus)
        yield from self._read(further, param, slot if cues else param.bare or slot, mention)

    def _read(self, filling: Filling, param: Param, slot: Slot, mention: Mention) -> Iterator[Filling]:
        """What its slot refuses goes no further."""
        args = filling.args
        if not (slot.read_last or slot.entry):
            try:
                value = slot.read(Phrase(mention.text), self._context, args)
            except Refusal:
                return
            args = args | (value if isinstance(value, Several) else {param.name: value})
        yield filling._replace(given=filling.given | {param: mention}, args=args)

    def _before(self, mention: Mention) -> int:
        at = mention.first - 1
        while self._words.word(at) in _PASSED_OVER:
            at -= 1
        return at

    def _cues(self, param: Param, slot: Slot, mention: Mention) -> dict[int, float]:
        """The words on either side that say what it is: "with the axe", "3 rounds", "party surprised"."""
        tokens, cues = self._words.tokens, {}
        if (before := self._before(mention)) >= 0 and tokens[before].stem in _cue_stems(param):
            cues[before] = _CUE if tokens[before].is_chatter else _UNIT
        units = stems_of(" ".join([*slot.units, *(param.bare.units if param.bare else ())])) | _cue_stems(param)
        for at in range(mention.last + 1, min(mention.last + 3, len(tokens))):
            if tokens[at].stem in units and tokens[at].word not in FILLERS:
                cues[at] = _UNIT
            elif tokens[at].word not in ("is", "are", "more"):
                break
        return cues if mention.weights else {}

    def _by_its_place(self, filling: Filling, param: Param, mention: Mention) -> float:
        """Whoever comes before the verb does the deed, and creatures keep their order."""
        earlier = (one for one in filling.given.values() if one.sort in ("creature", "group"))
        bonus = _OUT_OF_ORDER * any(one.first > mention.first for one in earlier)
        if self._command.verbs and mention.first < self.verb:
            bonus += _DOER_FIRST if param is self._params[0] else _NOT_THE_DOER
        return bonus

    def _implied(self, filling: Filling, param: Param, slot: Slot) -> Iterator[str]:
        """Whoever alone has what was named, what is on offer, whoever is acting or selected, or the only choice."""
        campaign = self._context.campaign
        is_needed_by = (one for other, one in filling.given.items() if other.needs == param.name)
        if self._names_a_stranger(filling) or any(one.first > self.verb for one in is_needed_by if one.weights):
            return
        if slot.spell:
            sorts = {sort for one in self._params if one.slot and not one.slot.is_new for sort in one.slot.sorts}
            things = (one for one in self._words.mentions if one.sort in sorts or self._command.answers)
            owners = [one.holders[0] for one in things if len(set(one.holders)) == 1 and one.sort != "creature"]
            yield from (slot.spell(one, campaign) for one in owners if param is self._params[0])
            if not param.is_needed:
                return
            actor = campaign.active if self._command.verbs and param is self._params[0] else None
            usual = param.implied(self._context, filling.args) if param.implied else None
            on_offer = (args.get(param.name) for args in self._on_offer if not campaign.fight or usual is None)
            if (
                likeliest := next((one for one in (actor and actor.id, *on_offer, usual) if one is not None), None)
            ) is not None:
                yield slot.spell(likeliest, campaign)
        else:
            values = (args[param.name] for args in self._on_offer[:_MOST_ON_OFFER] if param.name in args)
            yield from (safely(one) if isinstance(one, str) else str(one) for one in values)
        if "file" in slot.sorts:
            yield from reversed([*slot.choices(self._context, filling.args)])
        choices = set(slot.choices(self._context, filling.args)) - {"party", "monsters", "group", "failed", "passed"}
        if len(choices) == 1 and not slot.is_new and slot is param.slot:
            yield safely(choices.pop())

    def _names_a_stranger(self, filling: Filling) -> bool:
        """In "attack the dragon", with no dragon there, nobody else will do."""
        words, at = self._words, max(self._own_words, default=len(self._words.tokens)) + 1
        while words.word(at) in FILLERS:
            at += 1
        return at < len(words.tokens) and words.is_stranger(at) and at not in filling.used

    def _with_text(self, filling: Filling, param: Param) -> Iterator[Filling]:
        slot = _slot_of(param, filling.args)
        if param in filling.given or not (slot and "text" in slot.sorts):
            yield filling
            return
        if not param.is_needed:
            yield filling
        for run in self._left_over(filling, to_the_end=slot.reach == "text"):
            mention = Mention(
                "text", self._words.typed(run[0], run[-1]), dict.fromkeys(run, min(_NEW_TEXT, 1 / len(run)))
            )
            if slot.reach == "text":
                mention = mention._replace(text=self._words.line[self._words.tokens[run[0]].start :].strip())
            cues = self._cues(param, slot, mention)
            is_named = self._words.word(run[0] - 1) in _NAMING
            if (self._is_said or is_named) and (cues or not param.keyword) and not self._hides_a_name(run, slot):
                used = cues | mention.weights | filling.used
                yield filling._replace(given=filling.given | {param: mention}, used=used)

    def _hides_a_name(self, run: list[int], slot: Slot) -> bool:
        """What is known is that thing, and no new name for another."""
        names = (one for one in self._words.mentions if one.sort in ("creature", "kind", "trait", "spell", "weapon"))
        is_titled = self._words.typed(run[0], run[0]).istitle()
        is_known = any(one.weights.get(at, 0) >= 0.9 for one in names for at in run)
        return slot.is_new and not is_titled and (is_known or all(self._words.is_a_commands(at) for at in run))

    def _left_over(self, filling: Filling, *, to_the_end: bool) -> Iterator[list[int]]:
        """Each run of words after the verb that nothing else accounts for, less the chatter at its ends."""
        tokens, taken = self._words.tokens, filling.used.keys() | self._own_words.keys()
        after = range(self.verb + 1, len(tokens))
        if to_the_end:
            after = range(max(at for at in (self.verb, *self._own_words) if at <= self.verb + 2) + 1, len(tokens))
            start = next((at for at in after if at not in taken and tokens[at].word not in ("that", "to")), len(tokens))
            yield from [[*range(start, len(tokens))]] * (start < len(tokens) and max(filling.used, default=0) <= start)
            return
        for is_taken, run in groupby(after, lambda at: at in taken or tokens[at].word in _NAMING):
            if not is_taken and (kept := [at for at in run if not tokens[at].is_chatter]):
                yield [*range(kept[0], kept[-1] + 1)]


def _slot_of(param: Param, args: Args) -> Slot | None:
    return param.slot and param.slot.given(args)


def _cue_stems(param: Param) -> frozenset[str]:
    return stems_of(" ".join([*param.keywords, param.cues]))
