"""A command's parameters, filled by type from what a line names, and from what the moment implies."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.common.errors import Refusal
from engine.common.names import FILLERS
from engine.language.command import Command
from engine.language.grammar import Args, Context, Param, Several, Slot
from engine.language.known import GROUP_WORDS
from engine.language.search import lexicon
from engine.language.search.line import Line, Mention, Weights
from engine.language.search.tokens import stems_of
from engine.language.search.verb import verb_for
from engine.language.words import Phrase, safely

BEINGS = ("creature", "group")
_NO_NEW_NAMES = ("creature", "kind", "trait", "spell", "weapon", "challenge", "treasure", "group", "price")
_KEPT = 6  # of the ways to fill the parameters so far
_MOST_ON_OFFER, _MOST_SUITING = 3, 12

# What counts for or against a result, beside a word that it accounts for, which is 1.
CUE, _KEYWORD, _ANOTHERS_CUE = 0.35, 0.6, -0.5
_DOER_FIRST, _NOT_THE_DOER, _OUT_OF_ORDER = 0.3, -0.6, -0.25
_AT_HAND = 0.2  # for a thing that someone has, beside a new one of that name
_AS_USUAL = 0.25  # for the side that "they" are likelier to be
_IMPLIED, _LESS_LIKELY = -0.2, -0.05
_NEW_TEXT = 0.3  # for each word, up to 1 in all


class Filling(NamedTuple):
    given: dict[Param, Mention]
    args: Args
    used: Weights  # what each token that it accounts for is worth
    bonus: float = 0

    @property
    def worth(self) -> float:
        return sum(self.used.values()) + self.bonus

    def plus(self, param: Param, mention: Mention, cues: Weights, bonus: float = 0) -> "Filling":
        return Filling(self.given | {param: mention}, self.args, cues | self.used | mention.weights, self.bonus + bonus)


class Filler:
    def __init__(
        self, command: Command, line: Line, named: list[Mention], context: Context, on_offer: Sequence[Args]
    ) -> None:
        """`on_offer` has the arguments of each offer that is this command."""
        self.command, self._line, self._named, self._context, self._on_offer = command, line, named, context, on_offer
        self.verb = verb_for(command, line, named)
        self._doer = command.params[0] if command.verbs else None
        self._candidates: dict[tuple[Param, int], list[tuple[Mention, Weights, float]]] = {}

    def fillings(self) -> list[Filling]:
        """Free text comes last, since it takes the words that are left."""
        found = [Filling({}, {}, {})]
        for param in self.command.in_order:
            ways = sorted((way for one in found for way in self._ways(one, param)), key=lambda way: -way.worth)
            found = [*self._those_that_read(ways, param)]
        for param in self.command.in_order:
            found = [further for one in found for further in self._with_text(one, param)]
        return found

    def spelled(self, filling: Filling) -> str:
        parts = [self.command.name]
        for param in (one for one in self.command.in_order if one in filling.given):
            text = filling.given[param].text
            parts += ["" if param.bare and param.label and not text.startswith(('"', "-")) else param.keyword, text]
        return " ".join(filter(None, parts))

    def _ways(self, filling: Filling, param: Param) -> Iterator[Filling]:
        slot = _slot_of(param, filling.args)
        if slot is None or not param.is_needed or "text" in slot.sorts:
            yield filling
        if slot is None:
            last_words = (re.split("[ _]", keyword)[-1] for keyword in param.keywords)  # "until" is no until_hurt
            wanted, tokens = stems_of(" ".join([*last_words, param.cues])), self._line.tokens
            if places := [at for at, one in enumerate(tokens) if one.stem in wanted and not one.is_chatter]:
                yield filling.plus(param, Mention("", "", dict.fromkeys(places, 1.0)), {})
            return
        for mention, cues, bonus in self._suiting(param, slot):
            is_early = self._doer not in filling.given or not filling.given[self._doer].weights
            is_early &= any(self.verb.at < mention.first < one.first for one in filling.given.values())
            if filling.used.keys().isdisjoint(mention.weights) and not (is_early and _needs_its_place(param, cues)):
                later = (one for one in filling.given.values() if one.sort in BEINGS and one.first > mention.first)
                yield filling.plus(
                    param, mention, cues, bonus + _OUT_OF_ORDER * (mention.sort in BEINGS and any(later))
                )
        if (param.is_needed or param.usual or param is self._doer) and self._may_imply(filling, param, slot):
            for order, text in enumerate(dict.fromkeys(self._implied(filling, param, slot))):
                yield filling.plus(param, Mention("", text, {}), {}, _IMPLIED + _LESS_LIKELY * order)

    def _those_that_read(self, ways: list[Filling], param: Param) -> Iterator[Filling]:
        """The best few that its slot does not refuse, each with its value for the slots that come after."""
        kept = 0
        for way in ways:
            slot, mention = _slot_of(param, way.args), way.given.get(param)
            if slot and mention and not (slot.read_last or slot.entry):
                reader = param.bare if param.bare and not self._cues(param, slot, mention) else slot
                try:
                    value = reader.read(Phrase(mention.text), self._context, way.args)
                except Refusal:
                    continue
                way = way._replace(args=way.args | (value if isinstance(value, Several) else {param.name: value}))
            yield way
            if (kept := kept + 1) == _KEPT:
                return

    # What the line names

    def _suiting(self, param: Param, slot: Slot) -> list[tuple[Mention, Weights, float]]:
        """Each mention of its type, with the words that point to it, and what its place in the line counts for."""
        sorts = (*slot.sorts, *(param.bare.sorts if param.bare else ()))
        if (key := (param, hash((sorts, slot.words)))) not in self._candidates:
            typed = [one for one in self._named if one.sort in sorts and (slot.is_list or not one.is_list)]
            if slot.is_new:
                typed = [
                    one for one in typed if not (one.is_a_pile or (one.sort == "weapon" and one.first == self.verb.at))
                ]
            typed += (one for one in self._line.values if one.text in slot.words)
            cued = ((one, self._cues(param, slot, one)) for one in typed)
            self._candidates[key] = [
                (one, cues, self._by_its_place(param, one, cues) + _AT_HAND * _is_at_hand(one, slot))
                for one, cues in cued
                if (cues or self._needs_no_cue(param, one)) and not self._has_another_unit(param, one, cues)
            ][:_MOST_SUITING]
        return self._candidates[key]

    def _has_another_unit(self, param: Param, mention: Mention, cues: Weights) -> bool:
        """In "2 rounds", 2 is no amount and no monster."""
        unit = mention.last + 1
        is_measured = self._line.word(mention.first).isdigit() and self._line.word(unit) in lexicon.UNITS
        return is_measured and unit not in cues and not (param.slot and param.slot.depends)

    def _needs_no_cue(self, param: Param, mention: Mention) -> bool:
        beside = {self._before(mention), mention.last + 1}
        is_in_place = any(at in self.verb.words or not self._line.word(at) for at in beside)
        if mention.is_faint and not (self.verb.is_said and is_in_place):
            return False
        is_a_figure = mention.sort == "number" and self._line.word(mention.first).isdigit()
        if is_a_figure and self._line.word(mention.first - 1) in ("to", "a", "an"):  # so it is no amount
            return bool(param.slot and param.slot.depends)
        if mention.sort in BEINGS and self._line.word(self._before(mention)) == "from" and param.keyword == "to":
            return False
        is_the_subject = mention.sort == "creature" and mention.first < self.verb.at
        can_be_bare = param.required or (param.bare and not param.bare.units)
        return bool(not param.keyword or can_be_bare or is_the_subject or mention.sort == "faces")

    def _cues(self, param: Param, slot: Slot, mention: Mention) -> Weights:
        """The words on either side that say what it is: "with the axe", "3 rounds", "party surprised"."""
        tokens, cues, own = self._line.tokens, {}, _cue_stems(param)
        if (before := self._before(mention)) >= 0 and tokens[before].stem in own:
            cues[before] = CUE if tokens[before].is_chatter else _KEYWORD
        units = own | stems_of(" ".join([*slot.units, *(param.bare.units if param.bare else ())]))
        for at in range(mention.last + 1, min(mention.last + 3, len(tokens))):
            if tokens[at].stem in units and tokens[at].word not in FILLERS:
                cues[at] = _KEYWORD
            elif tokens[at].word not in ("is", "are", "more"):
                break
        return cues if mention.weights else {}

    def _before(self, mention: Mention) -> int:
        at = mention.first - 1
        while self._line.word(at) in lexicon.BEFORE_A_NOUN:
            at -= 1
        return at

    def _by_its_place(self, param: Param, mention: Mention, cues: Weights) -> float:
        """Whoever comes before the verb does the deed. What follows another parameter's word is likelier that one's."""
        bonus, before = 0.0, self._before(mention)
        if self._doer and mention.sort in BEINGS and mention.first < self.verb.at:
            bonus += _DOER_FIRST if (param is self._doer) != self.verb.is_passive else _NOT_THE_DOER
        bonus += _AS_USUAL * (mention.text == param.usual and self._line.word(mention.first) in lexicon.EITHER_SIDE)
        if not cues and before >= 0 and before not in self.verb.words:
            takers = (one for one in self.command.in_order if one.slot and mention.sort in one.slot.sorts)
            bonus += _ANOTHERS_CUE * any(self._line.tokens[before].stem in _cue_stems(one) for one in takers)
        return bonus

    # What the moment implies

    def _may_imply(self, filling: Filling, param: Param, slot: Slot) -> bool:
        """In "attack the dragon", with no dragon there, nobody else will do. In "shoot Odo", Odo is no attacker."""
        line, at = self._line, max(self.verb.words, default=len(self._line.tokens)) + 1
        while line.word(at) in FILLERS:
            at += 1
        needing = (one for other, one in filling.given.items() if other.needs == param.name and one.weights)
        sorts = {one.sort for one in self._named if at in one.weights}
        is_its_object = (slot.spell and not param.usual) or line.word(at - 1) in ("the", "to")
        is_absent = (is_its_object and line.is_stranger(at)) or ("kind" in sorts and sorts <= {"kind", "squad", "room"})
        return not is_absent and all(one.first < self.verb.at for one in needing)

    def _implied(self, filling: Filling, param: Param, slot: Slot) -> Iterator[str]:
        """Whoever alone has what was named; whoever is acting, on offer or selected; or the only choice."""
        campaign, offered = self._context.campaign, [one[param.name] for one in self._on_offer if param.name in one]
        if slot.spell and param is self.command.params[0]:
            yield from (owners := [slot.spell(one, campaign) for one in self._sole_owners()])
            if owners and self.command.answers:
                return
        if not (param.is_needed or param.usual):
            return
        if slot.spell:
            actor = campaign.active.id if campaign.active and (param is self._doer or self.command.answers) else None
            selected = param.implied(self._context, filling.args) if param.implied else None
            likely = (actor, selected, *offered) if campaign.fight else (*offered, selected)
            spelled = [slot.spell(one, campaign) for one in likely if one is not None][:1]
            if self.command.answers and self.verb.is_said and not (campaign.fight or self._has("creature")):
                spelled += (slot.spell(one.id, campaign) for one in campaign.party if not one.benched)
            is_only = param.usual and (self.command.is_grave or param.usual in slot.words)  # as the purse is
            yield from [param.usual] if is_only else spelled + [param.usual] * bool(param.usual and self.verb.is_named)
        elif param.usual:
            yield from [param.usual] * (not self._has(*slot.sorts, "item"))
        else:
            yield from (safely(one) if isinstance(one, str) else str(one) for one in offered[:_MOST_ON_OFFER])
        choices = [
            one
            for one in dict.fromkeys(slot.choices(self._context, filling.args))
            if one not in (*GROUP_WORDS, *slot.words)
        ]
        is_open = slot.is_new or ("dice" in slot.sorts and all(one.word != "table" for one in self._line.tokens))
        if "file" in slot.sorts or (len(choices) == 1 and not is_open and slot is param.slot):
            yield from map(safely, reversed(choices))

    def _has(self, *sorts: str) -> bool:
        return any(one.sort in sorts and not one.is_faint for one in self._named)

    def _sole_owners(self) -> Iterator[int]:
        slots = (one.slot for one in self.command.params if one.slot and not one.slot.is_new)
        sorts = {sort for slot in slots for sort in slot.sorts}
        for one in self._named:
            if one.sort != "creature" and len(set(one.holders)) == 1 and (one.sort in sorts or self.command.answers):
                yield one.holders[0]

    # New names and free text

    def _with_text(self, filling: Filling, param: Param) -> Iterator[Filling]:
        slot, line = _slot_of(param, filling.args), self._line
        is_wanted = slot is not None and "text" in slot.sorts and param not in filling.given
        if not (is_wanted and param.is_needed):
            yield filling
        for run in self._left_over(filling, slot) if slot and is_wanted else ():
            assert slot
            text = line.text[line.tokens[run[0]].start :] if slot.reach == "text" else line.typed(run[0], run[-1])
            mention = Mention("text", text, dict.fromkeys(run, min(_NEW_TEXT, 1 / len(run))))
            cues, is_called = self._cues(param, slot, mention), line.word(run[0] - 1) in lexicon.NAMING
            is_unsure = param.optional or not (self.verb.is_named or all(one.weights for one in filling.given.values()))
            is_no_name = slot.is_new and (self._is_known(run) or (is_unsure and text.islower() and not is_called))
            if (self.verb.is_said or is_called) and (cues or not param.keyword) and not is_no_name:
                yield filling.plus(param, mention, cues)

    def _left_over(self, filling: Filling, slot: Slot) -> Iterator[range]:
        """Each run of words after the verb that nothing else accounts for, less the chatter at its ends."""
        tokens, after = self._line.tokens, range(self.verb.at + 1, len(self._line.tokens))
        if slot.reach == "text":
            taken = [self.verb.at, *filling.used, *(at for at in self.verb.words if at <= self.verb.at + 2)]
            kept = [at for at in after if at > max(taken) and tokens[at].word not in ("that", "to")]
            yield from (range(at, len(tokens)) for at in kept[:1])
            return
        accounted = filling.used.keys() | self.verb.words.keys()
        for is_taken, run in groupby(after, lambda at: at in accounted or tokens[at].word in lexicon.NAMING):
            if not is_taken and (kept := [at for at in run if not tokens[at].is_chatter]):
                yield range(kept[0], kept[-1] + 1)

    def _is_known(self, run: range) -> bool:
        """Such words are that thing, and no new name for another, unless they have a capital."""
        names = (one for one in self._named if one.sort in _NO_NEW_NAMES)
        is_a_name = any(not one.is_faint and at in one.weights for one in names for at in run)
        return (is_a_name or all(map(self._line.is_a_commands, run))) and not self._line.typed(run[0], run[0]).istitle()


def _slot_of(param: Param, args: Args) -> Slot | None:
    return param.slot and param.slot.given(args)


def _cue_stems(param: Param) -> frozenset[str]:
    return stems_of(" ".join([*param.keywords, param.cues]))


def _needs_its_place(param: Param, cues: Weights) -> bool:
    """In "cast pip flame", Pip is no target."""
    return bool(param.keyword and param.slot and param.slot.spell) and not (cues or param.required)


def _is_at_hand(mention: Mention, slot: Slot) -> bool:
    return mention.sort == "treasure" or (bool(mention.holders) and mention.sort != "creature" and not slot.is_new)
