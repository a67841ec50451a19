"""The Maze Controller's full screen. It passes input to the controls, and shows what the panes draw."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from textual import events
from textual.geometry import Region

from tui.app.canvas import Tiles
from tui.app.frame import Frame
from tui.app.held_keys import SLOWEST_REPEAT, HeldKeys
from tui.input.controls import Controls
from tui.keys.bindings import PLAYING_ON
from tui.keys.keymap import Key
from tui.panes import frames, layout
from tui.panes.overlays import too_small
from tui.panes.pane import Pane
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, wrapped

_WARM_UP_SECONDS = 0.02  # after the first frame, so that the first key finds the language and its search loaded
_LIVE_PAGE_SECONDS = 0.2
_ECHO_SECONDS = 0.002  # for a key's echo to be written, before its line is read


class PlayApp(Frame):
    def __init__(self, state: ScreenState) -> None:
        super().__init__(state.settings, ascii_only=state.ascii_forced)
        self.state, self.controls = state, Controls(state)
        state.leave_screen = self.suspend
        self.held = HeldKeys(lambda key: (key[1] or key[0]) in PLAYING_ON and state.needs_attention)
        self._live_page_due = self._reading_due = False
        self._placed: dict[Pane, Region] = {}

    def on_ready(self) -> None:
        self.set_timer(_WARM_UP_SECONDS, lambda: self._warm_up(self.state.session.reader.warming_up()))

    def has_news(self) -> bool:
        return self.state.tick()

    def key_pressed(self, key: Key, time: float) -> None:
        self._press(self.held.sift(key, time))
        if self.held.waiting is key:
            self.set_timer(SLOWEST_REPEAT, partial(self._stop_waiting_for, key))

    def pasted(self, text: str) -> None:
        self._press(self.held.let_go())
        if not too_small(*self.size):
            self._safely(partial(self.controls.paste, text))

    def pointed(self, event: events.MouseEvent) -> None:
        self._press(self.held.let_go())
        pane = frames.pane_at(self._placed, *event.screen_offset)
        if pane is None or too_small(*self.size):
            return
        place = event.screen_offset - frames.inside(pane, self._placed[pane]).offset
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            step = -1 if isinstance(event, events.MouseScrollUp) else 1
            self._safely(partial(self.controls.wheel, pane, step, *place))
        elif isinstance(event, events.MouseDown):
            self._safely(partial(self.controls.click, pane, *place))

    def tiles(self, width: int, height: int) -> Tiles:
        state, panes = self.state, self.controls.panes
        try:
            self._placed = layout.arrange(state, panes, width, height)
        except Exception as error:  # to measure the results or a card is to try out their rules
            state.say(self.note_fault(error), "bad")
            self._placed = layout.unmeasured(panes, width, height)
        tiles = frames.framed(panes, self._placed, self._drawn_safely, colourless=self.look.colourless)
        if state.page and state.page.is_live and not self._live_page_due:
            self._live_page_due = True
            self.set_timer(_LIVE_PAGE_SECONDS, self._refresh_live_page)
        if not self._reading_due and state.is_line_unread:
            self._reading_due = True
            self.set_timer(_ECHO_SECONDS, self._read_line)
        return tiles

    def _warm_up(self, steps: Iterator[object]) -> None:
        """Keys are answered between the steps."""
        for _ in islice(steps, 1):
            self.set_timer(_WARM_UP_SECONDS, partial(self._safely, partial(self._warm_up, steps)))

    def _press(self, keys: Iterable[Key]) -> None:
        press = self.controls.press_unseen if too_small(*self.size) else self.controls.press
        for key in keys:
            self._safely(partial(press, *key))

    def _stop_waiting_for(self, key: Key) -> None:
        if self.held.waiting is key:
            self._press(self.held.let_go())
            self.redraw_soon()

    def _read_line(self) -> None:
        self._reading_due = False
        self._safely(self.state.read_line)
        self.redraw_soon()

    def _refresh_live_page(self) -> None:
        self._live_page_due = False
        self._safely(self.controls.catch_up)
        self.redraw_soon()

    def _safely(self, act: Callable[[], object]) -> None:
        """A fault in one command must not end the evening."""
        try:
            act()
        except Exception as error:
            self.state.say(self.note_fault(error), "bad")
        if self.state.finished:
            self.exit()

    def _drawn_safely(self, pane: Pane, width: int, height: int) -> Drawing:
        """Nor must a fault in one pane, or in the rule that the prompt previews."""
        try:
            return pane.draw(width, height)
        except Exception as error:
            return Drawing(wrapped([(self.note_fault(error), "bad")], width))
