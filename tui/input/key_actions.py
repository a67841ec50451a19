"""What the keys do while no page takes them. The keymaps name these methods."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.dice.source import Face
from engine.history.standing import replay_of
from engine.model.events import Entry
from engine.tactics import fight_offers
from engine.tactics.offer import Offer
from tui.panes.all_panes import Panes
from tui.state.screen import Request, ScreenState
from tui.state.selection import is_exploring, offers_pane

if TYPE_CHECKING:
    from engine.language.command import Call


class KeyActions:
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

    def submit(self) -> None:
        state = self._state
        is_as_shown = not state.check_file()
        if not (reading := state.read_line()):
            if is_as_shown and (offer := state.offers.marked):
                self._take(offer)
        elif reading.offer:
            self._take(reading.offer, reading.faces)
        elif not (reading.call is None or reading.marked) or not self.take_result():
            self.run(state.line, typed=True)

    def take_result(self) -> bool:
        """It goes to the prompt, and never runs by itself."""
        if found := self._state.search():
            self._state.prompt.set(found.results[found.marked])
        return bool(found)

    def pick_move(self, step: int) -> None:
        self._state.offers.pick_another(step)

    def add_trait(self) -> bool:
        self._state.offers.add_trait()
        return bool(self._state.campaign.fight)

    def cancel(self) -> None:
        state = self._state
        state.prompt.set(state.asking.request.if_cancelled if state.asking else "")
        state.asking = state.alert = None
        state.is_grave = False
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
        is_on_offers = bool(state.campaign.questions) or state.selection.pane == offers_pane(state.campaign)
        if state.being_fixed and state.prompt.text == state.fix_on_offer:
            self.pick_to_fix(-step)
        elif state.prompt.is_recalling:
            state.prompt.recall(-step)
        elif found := state.search():
            found.marked = (found.marked + step) % len(found.results)
        elif state.selection.pane == self._roll_log.name:
            self._roll_log.scroll(step)
        elif is_on_offers and (state.campaign.questions or not state.campaign.fight):
            state.offers.pick_another(step)
        elif is_on_offers and state.offers.targets and not state.prompt.text:
            state.offers.pick_target(step)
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
        state = self._state
        if state.prompt.choices(state.completions):
            state.prompt.complete(state.completions, step)
        else:
            self.take_result()

    def accept_ghost(self) -> bool:
        prompt = self._state.prompt
        if showing := bool(prompt.ghost(prompt.choices(self._state.completions))):
            self.complete(1)
        return showing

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

    def _take(self, offer: Offer, faces: tuple[Face, ...] = ()) -> None:
        state = self._state

        def done(_: Entry) -> None:
            state.prompt.set("")
            state.close_pages()
            state.offers.unpick()

        if offer.action:
            state.carry_out(Request(fight_offers.taken(offer), offer.line, faces, done, state.line))
        else:
            self.run(offer.line)
            if not state.asking:
                state.offers.unpick()

    def _done(self, call: Call, entry: Entry, typed: bool) -> None:
        state = self._state
        if typed:
            state.prompt.accept(call.line, replay_of(entry))
        state.close_pages()
        state.selection.follow(state.campaign, call.creatures(call.command.aims_at), entry.events)
