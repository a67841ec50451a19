"""An open campaign that takes typed lines: parse, apply the rules, save."""

from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path
from random import Random

from engine.commands import parser
from engine.commands.grammar import Context
from engine.commands.parser import Call
from engine.common.errors import FileProblem, Illegal, MazeError, Refusal
from engine.common.text import brief
from engine.dice.source import Dice
from engine.model.events import AssetChanged, Entry, Event, Notice, Redone, Shared, Undone
from engine.model.state import Campaign
from engine.reports import narration
from engine.reports.history import standing
from engine.reports.players import shareable
from engine.rules.step import Step
from engine.store import backups, disk
from engine.store.store import Store

_SHARING_REACH = 200


class LineRefused(MazeError):
    """One of several lines that were to be done together."""

    def __init__(self, at: int, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        self.at = at


def local_time() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


class Session:
    def __init__(self, path: Path, seed: int | None = None, clock: Callable[[], datetime] = local_time) -> None:
        self.store = Store(path)
        self.seed, self.clock = seed, clock

    @property
    def campaign(self) -> Campaign:
        return self.store.campaign

    def close(self) -> None:
        self.store.close()

    def parse(self, line: str, selected: int | None = None) -> Call:
        return parser.parse(line, Context(self.campaign, selected))

    def do(self, call: Call, *, roll_the_rest: bool = False) -> Entry:
        """Carry out a rule or a session command. With real dice on, a missing face raises FaceNeeded."""
        match call.command.name:
            case "undo" | "redo":
                return self._travel(call.command.name)
            case "share":
                return self._share(call)
            case "restore":
                return self._restore(call)
        asking = self.campaign.rules.real_dice and not roll_the_rest
        step = parser.perform(self.campaign, call, Dice(None if asking else self._chance(), call.faces))
        return self._commit(step.campaign, self._entry(call.line, step.events, step.dice.used))

    def rehearse(self, lines: Sequence[str]) -> Step:
        """What several lines would do together, as a form's do."""
        step = Step(self.campaign, Dice(self._chance()))
        for at, line in enumerate(lines):
            try:
                parser.apply(step, parser.parse(line, Context(step.campaign)))
            except Refusal as refusal:
                raise LineRefused(at, refusal) from None
        return step

    def run_together(self, lines: Sequence[str], instead: str = "") -> Entry:
        """Several lines as one command, and so one step of undo. The log can say one thing `instead` of each."""
        step = self.rehearse(lines)
        events = step.events
        if instead:
            events = [*(event for event in events if not isinstance(event, Notice | AssetChanged)), Notice(instead)]
        return self._commit(step.campaign, self._entry("", events))

    def _chance(self) -> Random:
        # Seeded by revision, so that a refusal or a forecast cannot move the dice.
        return Random() if self.seed is None else Random(f"{self.seed}:{self.store.stamp.revision}")

    def _entry(self, line: str, events: Sequence[Event], faces: Sequence[int] = ()) -> Entry:
        fight = self.campaign.fight
        revision = self.store.stamp.revision + 1
        return Entry(revision, self.clock(), line, fight.round if fight else 0, tuple(faces), tuple(events))

    def _commit(self, campaign: Campaign, entry: Entry) -> Entry:
        self.store.commit(campaign, entry, _described(entry))
        return entry

    def _travel(self, direction: str) -> Entry:
        history, back = self.store.history, direction == "undo"
        stack = history.undo if back else history.redo
        if not stack:
            why = ": the file was changed by hand since the last command" if history.edited_since else ""
            raise Illegal(f"There is nothing to {direction}{why}.")
        entry = self._entry("", [(Undone if back else Redone)(stack[-1].revision, stack[-1].what)])
        self.store.travel(entry, back=back)
        return entry

    def _share(self, call: Call) -> Entry:
        recent = islice(standing(self.store.log.newest_first()), _SHARING_REACH)
        text = call.args.get("text") or shareable(recent)
        if text is None:
            raise Illegal("The last thing rolled or noted is not one to share. To tell them something: share TEXT.")
        return self._commit(self.campaign, self._entry(call.line, [Shared(text)]))

    def _restore(self, call: Call) -> Entry:
        backup = backups.numbered(self.store.places, call.args["number"])
        try:
            document = disk.load(backup.path)
        except FileProblem as problem:
            raise Illegal(f"That backup does not open. {problem}") from None
        entry = self._entry(call.line, [Notice(f"Restored the backup of {backup.time:%Y-%m-%d %H:%M}")])
        self.store.commit_file(document, entry, _described(entry))
        return entry


def _described(entry: Entry) -> str:
    """What undo says that it took back."""
    told = narration.headline(entry.events)
    return brief(f"{brief(entry.line, 40)}: {told}" if entry.line else told, 120)
