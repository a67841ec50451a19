"""An open campaign: typed lines and forms in, saved entries out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.common import writing
from engine.common.errors import Illegal, Malformed, Refusal
from engine.common.text import brief, counted
from engine.dice.source import Dice, Face
from engine.files.document import Document
from engine.history.standing import standing
from engine.model.actions import HAND_EDIT, Action
from engine.model.events import Entry, Event, Notice, Redone, Undone
from engine.model.state import Campaign
from engine.rules import checks
from engine.rules.apply import action_for, apply
from engine.session import campaigns
from engine.session.locating import slips_located
from engine.session.open_file import OpenFile, local_time
from engine.store.undo import Change
from engine.wording import narration
from engine.wording.spans import Listing

if TYPE_CHECKING:
    from engine.language.command import Call
    from engine.players.view import PlayersView
    from engine.session.past import Correction, Past
    from engine.session.reader import Reader

# What a command gives back: what it did and logged, a list to browse, or a word that is not logged.
Answer = Entry | Listing | Notice
_SHARING_REACH = 200
_HISTORY_SHOWN = 20


class Session(OpenFile):
    def __init__(self, path: Path, seed: int | None = None, clock: Callable[[], datetime] = local_time) -> None:
        super().__init__(path, clock)
        self.seed = seed
        self._past: tuple[object, Past] | None = None

    @property
    def past(self) -> Past:
        from engine.session.past import Past  # kept out of the launch

        state = self.store, self.readings, self.revision
        if self._past is None or self._past[0] != state:
            # One seed for the preview and the fix, so that any dice which it adds fall as they were shown.
            self._past = state, Past(self.store, self._chance().random())
        return self._past[1]

    def entries(self) -> Iterator[Entry]:
        """The log as of now, newest first, read only as far as it is asked for."""
        return self.store.log.newest_first()

    def players_view(self) -> PlayersView:
        from engine.session.watching import players_view  # kept out of the launch

        return players_view(self.campaign, self.store.log)

    @property
    def reader(self) -> Reader:
        """The command language is loaded on first use, which the screen sees to once it has been drawn."""
        from engine.session.reader import Reader

        return Reader(self)

    def parse(self, line: str, selected: int | None = None) -> Call:
        return self.reader.parse(line, selected)

    def run(self, call: Call) -> Answer:
        if call.command.is_rule:
            return self.do(call.action, call.line, call.faces)
        if call.command.name in HANDLERS:
            return HANDLERS[call.command.name](self, call)
        from engine.session.listings import LISTINGS  # kept out of the launch

        return LISTINGS[call.command.name](self.store, call.args)

    def do(self, action: Action, line: str, faces: Sequence[Face] = (), *, roll_the_rest: bool = False) -> Entry:
        """Apply an action and save it. With real dice on, a missing face raises FaceNeeded."""
        asking = self.campaign.rules.real_dice and not roll_the_rest
        with slips_located(self.path):
            step = apply(self.campaign, action, Dice(None if asking else self._chance(), faces))
        entry = self._entry(line, step.events, step.dice.used, step.action)
        self.store.commit(step.campaign, entry, _described(entry))
        return entry

    def rehearse(self, action: Action) -> Campaign:
        """How an action might leave the campaign. Nothing is saved."""
        return apply(self.campaign, action, Dice(self._chance())).campaign

    def _chance(self) -> Random:
        # Seeded by revision, so that a refusal or a forecast cannot move the dice.
        return Random() if self.seed is None else Random(f"{self.seed}:{self.revision}")

    def _entry(
        self, line: str, events: Sequence[Event], faces: Sequence[int] = (), action: Action | None = None
    ) -> Entry:
        fight = self.campaign.fight
        return Entry(
            self.revision + 1, self.clock(), line, fight.round if fight else 0, tuple(faces), tuple(events), action
        )

    # The handlers of the commands that need more than the state

    def _undo(self, call: Call) -> Entry:
        return self._travel(call, back=True)

    def _redo(self, call: Call) -> Entry:
        return self._travel(call, back=False)

    def _travel(self, call: Call, *, back: bool) -> Entry:
        steps = self.steps(call, back=back)
        entry = self._entry("", [(Undone if back else Redone)(one.revision, one.what) for one in steps])
        self.store.travel(entry, len(steps), back=back)
        return entry

    def steps(self, call: Call, *, back: bool) -> tuple[Change, ...]:
        stacks, wanted, verb = self.store.undo.stacks, call.args.get("steps", 1), call.command.name
        stack = stacks.undo if back else stacks.redo
        if not stack:
            raise Illegal(f"There is nothing to {verb}.")
        if wanted > len(stack):
            raise Illegal(
                f"{verb} can go {counted(len(stack), 'step')}, and no further.", instead=f"{verb} {len(stack)}"
            )
        return stacks.steps(wanted, back=back)

    def _history(self, call: Call) -> Listing:
        most = call.args.get("most", _HISTORY_SHOWN)
        return Listing("History: Enter fixes one", lambda: self.past.items(most), printed="brief")

    def _fix(self, call: Call) -> Entry:
        correction = self.correction(call)
        if self.past.entry(call.args["number"]).action == HAND_EDIT:
            self.store.keep_edit(correction.fixed.revision)
        entry = replace(self._entry(call.line, correction.events), story=correction.story)
        self.store.commit(correction.campaign, entry, brief(f"the fix of {correction.fixed.what}", 120))
        return entry

    def correction(self, call: Call) -> Correction:
        number = call.args["number"]
        if "command" not in call.args:
            was = self.past.line_to_edit(number) or "nothing"
            raise Malformed("fix needs the command as it should have been, or nothing.", instead=f"fix {number} {was}")
        try:
            return self.past.corrected(number, call.args["command"])
        except Refusal as refusal:
            raise Refusal(refusal.cause) from None  # its advice would be for the present

    def _share(self, call: Call) -> Entry:
        from engine.wording.shareable import shareable  # kept out of the launch

        text = call.args.get("text") or shareable(islice(standing(self.entries()), _SHARING_REACH))
        if text is None:
            raise Illegal("The last thing rolled or noted is not one to share. To tell them something: share TEXT.")
        return self.do(action_for(checks.share, text=text), call.line)

    def _restore(self, call: Call) -> Answer:
        from engine.store import restoring  # kept out of the launch

        store = self.store
        match which := call.args["which"]:
            case "latest":
                return Notice(restoring.bring_latest(store))
            case "both":
                return self._commit_file(call, "Kept both the play and the edit", restoring.bring_both(store))
            case "this":
                return self._keep_this_copy(call)
        backup = restoring.numbered(restoring.all_kept(store.places, store.found), which)
        if brought := restoring.bring_backup(store, backup):
            return self._commit_file(call, f"Restored the backup of {backup.time:%Y-%m-%d %H:%M}", *brought)
        return Notice("Brought back that play, with its log. The play that was here is among the backups.")

    def _keep_this_copy(self, call: Call) -> Entry:
        from engine.store import restoring

        if not self.store.found.lacking:
            raise Illegal("This copy is not behind any other play, so there is nothing to set aside.")
        entry = self._entry(call.line, [Notice("Went on with this copy, and set the other play aside")])
        self.store.commit(self.campaign, entry, _described(entry))
        if not self.unsaved:
            restoring.set_the_rest_aside(self.store)
        return entry

    def _commit_file(self, call: Call, told: str, document: Document, back_to: int | None = None) -> Entry:
        entry = replace(self._entry(call.line, [Notice(told)]), back_to=back_to)
        self.store.commit(document.campaign, entry, _described(entry), document)
        return entry

    def _save_copy(self, call: Call) -> Notice:
        self.save_copy(path := self.path_for(call.args["file"]))
        if self.trouble:
            return self._move_to(path)
        return Notice(f"Saved a copy as {path}. Play goes on in {self.path.name}.")

    def _export(self, call: Call) -> Notice:
        from engine.session import exchanging  # kept out of the launch

        return exchanging.export(self.store, call)

    def _import(self, call: Call) -> Entry:
        from engine.session import exchanging

        with exchanging.offering(f"{call.line} skip"):
            return self.do(exchanging.import_action(self.store, call.args), call.line)

    def _write_recap(self, call: Call) -> Notice:
        players, full, own = "players" in call.args, "full" in call.args, self.store.places.campaign
        text = campaigns.recap_of(
            self.campaign, self.store.log, players=players, everything="all" in call.args, full=full
        )
        name = f"{own.stem}-recap{'-players' * players}{'-full' * full}-{self.clock():%Y-%m-%d}.md"
        writing.create(path := writing.unused(own.with_name(name)), text.encode(), like=None if players else own)
        return Notice(f"Wrote {path}" if players else f"Your own copy (recap players has no secrets). Wrote {path}")


HANDLERS: dict[str, Callable[[Session, Call], Answer]] = {
    "undo": Session._undo,
    "redo": Session._redo,
    "history": Session._history,
    "fix": Session._fix,
    "share": Session._share,
    "restore": Session._restore,
    "save": Session._save_copy,
    "export": Session._export,
    "import": Session._import,
    "recap": Session._write_recap,
}


def _described(entry: Entry) -> str:
    """What undo says that it took back."""
    told = narration.headline(entry.events)
    return brief(f"{brief(entry.line, 40)}: {told}" if entry.line else told, 120)
