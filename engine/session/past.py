"""The commands that stand, as `history` numbers them, and what correcting one of them would lead to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.common.errors import Ambiguous, FileProblem, Illegal, Malformed, Refusal
from engine.common.text import brief, counted
from engine.dice.source import Dice
from engine.history.standing import fix_in, is_play, marked, replay_of
from engine.language.command import Call
from engine.language.grammar import Context
from engine.language.parser import parse
from engine.model.actions import HAND_EDIT, Action
from engine.model.events import Entry, Event, Fixed, Notice
from engine.model.state import Campaign
from engine.rules import checks
from engine.rules.apply import action_for
from engine.rules.step import Step
from engine.session import replay
from engine.store.merging import merged
from engine.store.store import Store
from engine.store.undo import DEPTH
from engine.tactics import auto
from engine.wording import narration
from engine.wording.changes import changes
from engine.wording.shareable import shareable
from engine.wording.spans import Item, Line, Span, joined

NOTHING = "nothing"
_AIMS = ("caster", "target", "targets", "rollers", "owner", "mover", "joiner")  # that the selection may have supplied
_BY_THE_CHECK = re.compile(r"\b(failed|passed)\b", re.IGNORECASE)
_MOST_PREVIEWED = 8


class _OutOfReach(Illegal):
    pass


class Correction(NamedTuple):
    campaign: Campaign
    fixed: Fixed
    story: tuple[Entry, ...]
    changes: list[Span]
    left_out: list[str]

    @property
    def events(self) -> list[Event]:
        told = "; ".join(text for text, _ in self.changes)
        return [self.fixed, Notice(told), *(Notice(f"Left out: {one}") for one in self.left_out)]

    @property
    def preview(self) -> Line:
        is_replaced = self.story and self.story[0].revision == self.fixed.revision
        now: Line = [(narration.headline(self.story[0].events), "strong")] if is_replaced else []
        left_out: list[Span] = [(f"left out: {one}", "warn") for one in self.left_out]
        return joined([now, *([one] for one in (*_first_few(self.changes), *_first_few(left_out)))])


class Past:
    """True of one state of the store. It reads the log only as far back as it is asked to."""

    def __init__(self, store: Store, seed: object) -> None:
        self._store, self._seed = store, seed
        self._unread = self._read()
        self._entries: list[Entry] = []  # newest first
        self._bases: dict[int, int] = {}  # by revision: the command whose state undo keeps, from which it was played
        self._whole_from = 0  # the log lacks the revision before this one, as far as it has been read
        self._states: dict[int, Campaign] = {}

    def entry(self, number: int) -> Entry:
        entries = self.latest(number)
        if len(entries) < number:
            raise Illegal(f"There is no command {number}: history has {counted(len(entries), 'command')}.")
        return entries[number - 1]

    def latest(self, most: int = DEPTH) -> list[Entry]:
        self._entries += islice(self._unread, max(0, most - len(self._entries)))
        return self._entries[:most]

    def number_of(self, revision: int) -> int | None:
        for number in range(1, DEPTH + 1):
            entries = self.latest(number)
            if len(entries) < number or entries[-1].revision <= revision:
                return number if entries[number - 1 :] and entries[-1].revision == revision else None
        return None

    def items(self, most: int) -> list[Item]:
        return [
            Item(
                f"{number} {brief(one.line, 40)}",
                narration.headline(one.events),
                narration.lines(one.events),
                f"fix {number}",
            )
            for number, one in enumerate(self.latest(most), 1)
        ]

    def context(self, number: int) -> Context:
        """As that command found things, with the row selected that it was aimed at."""
        action = (logged := self.entry(number).action) and auto.move_in(logged)
        aims = [action.args[name] for name in _AIMS if action.args.get(name)] if action else []
        selected = next((aim[0] if isinstance(aim, tuple) else aim for aim in aims), None)
        return Context(self._state_before(number), selected)

    def line_to_edit(self, number: int) -> str:
        """As it was typed, with any real dice. There is none for a form, nor if it would now mean someone else."""
        entry, context = self.entry(number), self.context(number)
        if entry.action is None or not replay_of(entry):
            return ""
        with suppress(Refusal):
            if _is_the_same(_as_of(entry.line, context), entry):
                return replay_of(entry) if any(throw.typed for throw in entry.action.dice) else entry.line
        return ""

    def corrected(self, number: int, line: str) -> Correction:
        old, context, chance = self.entry(number), self.context(number), Random(f"{self._seed}")
        # Ids that later newcomers have are not to be given out again.
        campaign = replace(context.campaign, last_id=self._store.campaign.last_id)
        story: list[Entry] = []
        if line.strip().lower() != NOTHING:
            call = _as_of(line, context)
            action = old.action if _is_the_same(call, old) and old.action else self._action_of(call, number)
            action = auto.in_place_of(old.action, action) if old.action else action
            step = replay.in_place_of(campaign, old.action, action, call.faces, chance)
            story.append(_as_played(replace(old, line=call.line), campaign, step))
            campaign = step.campaign
        left_out = []
        for later in range(number - 1, 0, -1):
            entry = self.entry(later)
            try:
                action = self._following_the_check(later, self._to_replay(later, story, old.revision), campaign)
                step = self._again(later, action, campaign, chance)
            except _OutOfReach:
                raise
            except Refusal as refusal:
                left_out.append(f"{brief(entry.line, 40)} ({refusal.cause.partition('. ')[0].rstrip('.')})")
            else:
                if (lost := replay.lost_members(action, step.action)) > 0:
                    left_out.append(f"{lost} of those in {brief(entry.line, 40)}")
                story.append(_as_played(entry, campaign, step))
                campaign = step.campaign
        fixed = Fixed(old.revision, f"{brief(old.line, 40)} → {brief(line, 40)}", self._bases[old.revision])
        return Correction(campaign, fixed, tuple(story), changes(self._store.campaign, campaign), left_out)

    def _read(self) -> Iterator[Entry]:
        fix: Fixed | None = None  # of the record that is being read

        def records() -> Iterator[Entry]:
            nonlocal fix
            due = self._store.stamp.revision
            for record in self._store.log.newest_first():
                if record.revision < due:
                    self._whole_from = self._whole_from or due + 1
                fix, due = fix_in(record), record.revision - 1
                yield record

        for entry, undone in marked(records()):
            if not undone and is_play(entry):
                self._bases[entry.revision] = fix.base if fix else entry.revision
                yield entry

    def _state_before(self, number: int) -> Campaign:
        """Undo keeps the state that each command found, but not that which it found in a replay."""
        if number not in self._states:
            base = self._bases[self.entry(number).revision]
            change = next((one for one in self._store.undo.stacks.undo if one.revision == base), None)
            if change is None:
                why = "its history is not kept here" if number <= DEPTH else f"undo keeps the last {DEPTH}"
                raise _OutOfReach(f"Command {number} is beyond the reach of undo, and so of fix: {why}.")
            campaign = self._store.as_found_by(change).campaign
            first = number
            while self.latest(first + 1)[first:] and self.entry(first + 1).revision >= base:
                first += 1
            if self._whole_from > base:
                raise _OutOfReach(f"Command {number} cannot be fixed: the log lacks some commands that came after it.")
            for earlier in range(first, number, -1):
                campaign = self._again(earlier, self._logged_action(earlier), campaign, Random(0)).campaign
            self._states[number] = campaign
        return self._states[number]

    def _again(self, number: int, action: Action, campaign: Campaign, chance: Random) -> Step:
        if action.verb != HAND_EDIT.verb:
            return replay.again(campaign, action, chance)
        entry = self.entry(number)
        try:
            edited = merged(*self._store.around(entry.revision), campaign, replaying=True).campaign
        except (Illegal, FileProblem) as problem:  # what was typed is never left out
            raise _OutOfReach(f"Command {number}, a hand edit, cannot be made again. {problem}") from None
        step = Step(edited, Dice(chance), action)
        step.events += entry.events
        return step

    def _logged_action(self, number: int) -> Action:
        entry = self.entry(number)
        if entry.action is None:
            raise _OutOfReach(
                f"Command {number} ({brief(entry.line, 40)}) cannot be played again. Use undo to go behind it."
            )
        return entry.action

    def _action_of(self, call: Call, number: int) -> Action:
        if call.command.name == "share":
            text = call.args.get("text") or shareable(self.latest(number + DEPTH)[number:])
            if text is None:
                raise Illegal("There was nothing to share then.")
            return action_for(checks.share, text=text)
        if call.command.name == "import":
            from engine.session import exchanging  # no other fix needs it

            try:
                return exchanging.import_action(self._store, call.args)
            except FileProblem as problem:
                raise Illegal(problem) from None
        if not call.command.is_rule:
            raise Malformed(f"{call.command.name} is not a part of play, so it cannot stand in the past.")
        return call.action

    def _to_replay(self, number: int, story: list[Entry], since: int) -> Action:
        """A roll or a note that was shared is shared as it now is, and no other ever takes its place."""
        entry, action = self.entry(number), self._logged_action(number)
        if entry.line.lower() != "share":
            return action
        source = next((one for one in self.latest(number + DEPTH)[number:] if shareable([one])), None)
        if source is None or source.revision < since:
            return action
        verb = source.action and source.action.verb
        text = shareable(
            one for one in story if one.revision == source.revision and one.action and one.action.verb == verb
        )
        if text is None:
            raise Illegal("What it shared is gone.")
        return action_for(checks.share, text=text)

    def _following_the_check(self, number: int, action: Action, now: Campaign) -> Action:
        """The log has who `failed` or `passed` were. So the line is read again as of its time, but for that check."""
        line = self.entry(number).line
        if not (_BY_THE_CHECK.search(line) and replay.groups_in(action.args)):
            return action
        context = self.context(number)
        then = context.campaign
        rollers = {key: one for key, one in now.creatures.items() if key in now.passed + now.failed}
        then = replace(then, creatures=then.creatures | rollers, passed=now.passed, failed=now.failed)
        if then == context.campaign:
            return action
        try:
            _as_of(line, context)
        except Refusal:  # its words are no longer a command
            return action
        return replay.regrouped(action, _as_of(line, Context(then, context.selected)).args)


def _first_few(told: list[Span]) -> list[Span]:
    more = len(told) - _MOST_PREVIEWED
    return [*told[:_MOST_PREVIEWED], (f"and {more} more", "dim")] if more > 0 else told


def _as_of(line: str, context: Context) -> Call:
    """The row that a command was aimed at only stands in for a selection, so it never gives a second reading."""
    try:
        return parse(line, context)
    except Ambiguous:
        return parse(line, context._replace(selected=None))


def _is_the_same(call: Call, entry: Entry) -> bool:
    aims = {name: one for name, one in call.args.items() if name in _AIMS}
    return bool(entry.action and call.line == entry.line and aims.items() <= auto.move_in(entry.action).args.items())


def _as_played(entry: Entry, before: Campaign, step: Step) -> Entry:
    in_round = before.fight.round if before.fight else 0
    return replace(entry, round=in_round, faces=step.dice.used, events=tuple(step.events), action=step.action)
