"""What the keys do at the table. The keymaps name these methods."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.common.errors import Refusal
from engine.common.text import in_quotes
from engine.model.events import Entry
from engine.reports.history import replay_of
from tui.panes.all_panes import Panes
from tui.state.screen import Request, ScreenState
from tui.state.selection import is_exploring

if TYPE_CHECKING:
    from engine.commands.command import Call


class TableControls:
    def __init__(self, state: ScreenState, panes: Panes) -> None:
        self._state, self._roll_log, self._room = state, panes.roll_log, panes.room

    def run(self, line: str, *, typed: bool = False) -> None:
        """A refusal leaves the prompt as it is. Only a `typed` line is cleared from it and remembered."""
        state = self._state
        state.check_file()
        call = state.session.parse(line, state.selection.creature)
        if call.command.name == "fix" and "command" not in call.args:
            state.begin_fix(call.args["number"])
            return
        if call.command.is_rule and not call.wants_form:
            state.carry_out(
                Request(call.action, call.line, call.faces, lambda entry: self._done(call, entry, typed), line)
            )
            return
        from tui.input import commands  # it brings the pages, which are kept out of the launch

        prompt = state.prompt
        commands.run(state, call)
        if typed:
            prompt.accept(line, line)
            state.offer_an_answer()

    def submit(self) -> None:
        state, campaign = self._state, self._state.campaign
        if state.line:
            self._run_what_is_typed()
        elif campaign.questions:
            state.offer_an_answer()
        elif step := state.selection.step(campaign):
            self.run(step.line)
            if not (state.asking or state.campaign.fight):
                state.selection.pick(None)
        elif campaign.monsters and not campaign.fight:
            self.run("start")
        elif offer := state.selection.offer(campaign):
            self.run(f"start {in_quotes(offer.name)}")

    def cancel(self) -> None:
        state = self._state
        state.prompt.set(state.asking.request.if_cancelled if state.asking else "")
        state.asking = state.drama = None
        self._roll_log.follow()

    def quit(self) -> None:
        self._state.quit()

    def show_players(self) -> bool:
        if self._state.page and self._state.page.fills_screen:
            return False
        self.run("players")
        return True

    def select(self, step: int) -> None:
        state = self._state
        if state.being_fixed and state.prompt.text == state.fix_on_offer:
            self.pick_to_fix(-step)
        elif state.prompt.is_recalling:
            state.prompt.recall(-step)
        elif state.selection.pane == self._roll_log.name:
            self._roll_log.scroll(step)
        else:
            state.selection.move(state.campaign, step)

    def pick_to_fix(self, step: int) -> None:
        """A step of 1 goes back in time."""
        self._state.close_pages()
        self._state.begin_fix(max(1, self._state.being_fixed + step))

    def next_pane(self, step: int) -> None:
        self._state.selection.next_pane(self._state.campaign, step)

    def page_log(self, step: int) -> None:
        if step > 0 and self._roll_log.is_at_the_end and is_exploring(self._state.campaign):
            self._room.read_on()
        else:
            self._roll_log.turn_page(step)

    def recall(self, step: int, with_dice: bool | None) -> None:
        self._state.prompt.recall(step, with_dice=with_dice)

    def complete(self, step: int) -> None:
        self._state.prompt.complete(self._state.completions, step)

    def accept_ghost(self) -> bool:
        prompt = self._state.prompt
        if showing := bool(prompt.ghost(prompt.choices(self._state.completions))):
            self.complete(1)
        return showing

    def other_answer(self, step: int) -> None:
        self._state.offer_an_answer(step)

    def give_faces(self) -> None:
        state = self._state
        assert state.asking
        faces = state.session.reader.faces(state.prompt.text)
        state.check_file()
        state.carry_out(state.asking.request, state.asking.faces + faces, roll_the_rest=not faces)

    def take_face_back(self) -> None:
        asking = self._state.asking
        if asking and asking.faces:
            self._state.carry_out(asking.request, asking.faces[:-1])
        else:
            self.cancel()

    def ignore(self) -> None:
        pass

    def _run_what_is_typed(self) -> None:
        state = self._state
        try:
            self.run(state.line, typed=True)
        except Refusal as refusal:
            instead = next(iter(state.session.reader.search(state.line, state.selection.creature)), refusal.instead)
            state.prompt.offer(instead)
            state.say(refusal.cause + f" Tab gives: {instead}" * bool(instead), "bad")

    def _done(self, call: Call, entry: Entry, typed: bool) -> None:
        state = self._state
        if typed:
            state.prompt.accept(call.line, replay_of(entry))
        state.close_pages()
        state.selection.follow(state.campaign, call.creatures(call.command.aims_at), entry.events)
