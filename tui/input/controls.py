"""Where each key, paste and click goes.

Nothing here waits or draws. A key has had its whole effect before the next is looked at, so a burst
of keys does just what the same keys do slowly.
"""

from collections.abc import Callable

from engine.common.errors import MazeError
from engine.common.text import counted
from tui.input.key_actions import KeyActions
from tui.keys import bindings, relay
from tui.panes.all_panes import Panes
from tui.panes.pane import Pane
from tui.state.screen import ScreenState
from tui.text.editor import Editor


class Controls:
    def __init__(self, state: ScreenState) -> None:
        self.state = state
        self.panes = Panes.of(state)
        self._actions = KeyActions(state, self.panes)
        self._is_relaying = False
        self._unseen = Editor()

    def press(self, key: str, character: str | None = None) -> None:
        """`character` is None unless the key is a printable one."""
        self._unseen.set("")
        self._relay(self._press, key, character)

    def press_unseen(self, key: str, character: str | None = None) -> None:
        """While the terminal is too small to show what a key would do. It can only quit, and none is kept for later."""
        self._relay(self._press_unseen, key, character)

    def catch_up(self) -> None:
        for key, text in self.state.page.catch_up() if self.state.page else ():
            if key == "paste":
                self.paste(text or "")
            else:
                self._press(key, text)

    def paste(self, text: str) -> None:
        """Whole lines are run in turn, as far as the first that is refused."""
        self._stop_relaying()
        state, page = self.state, self.state.focused_page
        *whole, last = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        if page and page.holds_keys:
            page.press("paste", text)
            return
        if page and (page.takes_typing or page.fills_screen):
            page.paste([*whole, last])
            return
        for at, line in enumerate(whole, 1):
            if line.strip() or (at == 1 and state.prompt.text):
                state.prompt.insert(line)
                typed = state.prompt.text
                self._press("enter")
                refused = state.message.text if state.message and state.message.role == "bad" else ""
                if state.prompt.text and not (refused or state.page):  # a result was put in its place
                    state.prompt.set(typed)
                    refused = "That line is no command."
                if state.page and state.page.holds_keys:
                    if rest := "\n".join([*whole[at:], last]):
                        state.page.press("paste", rest)
                    return
                if refused or state.page:
                    if left := sum(bool(one.strip()) for one in [*whole[at:], last]):
                        state.say(f"{refused} {counted(left, 'more pasted line')} not run.".strip(), "bad")
                    return
        if last:
            state.prompt.insert(last)

    def click(self, pane: Pane, x: int, y: int) -> None:
        self._stop_relaying()
        try:
            if line := pane.command_at(x, y):
                self.state.message = None
                self._actions.run(line)
            elif key := pane.click(x, y):
                self._press(*key)
        except MazeError as error:
            self.state.say(error, "bad")

    def wheel(self, pane: Pane, step: int, x: int, y: int) -> None:
        if self.state.page:
            self.state.page.wheel(step, x, y)
        else:
            pane.scroll(step)

    def _relay(self, press: Callable[[str, str | None], None], key: str, character: str | None) -> None:
        was_relaying = self._stop_relaying()
        if key == relay.KEY:
            self._is_relaying = True
            self.state.say(relay.ASKS)
        elif meant := relay.relayed(key, character) if was_relaying else (key, character):
            press(*meant)

    def _stop_relaying(self) -> bool:
        was_relaying, self._is_relaying = self._is_relaying, False
        if was_relaying:
            self.state.message = None
        return was_relaying

    def _press(self, key: str, character: str | None = None) -> None:
        state, actions = self.state, self._actions
        state.message = None
        try:
            taken = (
                bindings.EVERYWHERE.press(actions, key, character)
                or (state.focused_page and state.focused_page.press(key, character))
                or state.prompt_keymap.press(actions, key, character)
                or bindings.AT_THE_PROMPT.press(actions, key, character)
            )
            if not taken:
                state.prompt.press(key, character)
        except MazeError as error:
            state.say(error, "bad")

    def _press_unseen(self, key: str, character: str | None) -> None:
        if bindings.UNSEEN.press(self._actions, key, character) or self._unseen.press(key, character):
            return
        if key == "enter" and self._unseen.text.strip().lower() == "quit":
            self._actions.quit()
        self._unseen.set("")
