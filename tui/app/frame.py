"""What the two full screens share: one way in for keys, a look, the cursor, and a clean way out."""

import gc
import os
from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.color import Color
from textual.filter import LineFilter

from tui.app import terminal
from tui.app.canvas import Canvas, Tiles
from tui.keys.keymap import Key
from tui.state.settings import Settings, report_fault
from tui.text.theme import Look

_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


class Frame(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "mazectl"
    POLL_SECONDS = 1.0

    def __init__(self, settings: Settings, *, ascii_only: bool = False) -> None:
        super().__init__(driver_class=terminal.driver())
        self.fault = ""
        self._settings, self._ascii_only = settings, ascii_only
        self._colourless = bool(os.environ.get("NO_COLOR"))
        self._redraw_due = False
        self.look = self._wanted_look()
        self._canvas = Canvas(self.tiles, self.look)

    def key_pressed(self, key: Key, time: float) -> None:
        raise NotImplementedError

    def pasted(self, text: str) -> None:
        pass

    def pointed(self, event: events.MouseEvent) -> None:
        pass

    def tiles(self, width: int, height: int) -> Tiles:
        raise NotImplementedError

    def has_news(self) -> bool:
        """Look at the disk, and say whether there is anything new to draw."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self.look = self._wanted_look()  # only now is it known whether there is a terminal
        self._canvas.wear(self.look)
        yield self._canvas

    def get_line_filters(self) -> Sequence[LineFilter]:
        """For the bare screen behind the canvas. Textual's own answer to NO_COLOR is shades of grey."""
        return [_NO_COLOUR] if self._colourless else []

    def note_fault(self, error: Exception) -> str:
        """Returns the sentence for the user. It is said again on leaving, even if play went on."""
        self.fault = report_fault(error)
        return self.fault

    def on_mount(self) -> None:
        self.set_interval(self.POLL_SECONDS, self._poll)
        self.call_after_refresh(_resume_collecting)

    def on_resize(self) -> None:
        self.redraw_soon()

    async def on_event(self, event: events.Event) -> None:
        """All input passes through here in order. Textual's focus and bindings would reorder a burst."""
        if not isinstance(event, events.Key | events.Paste | events.MouseEvent):
            await super().on_event(event)
            return
        if isinstance(event, events.MouseMove | events.MouseUp) or self.return_code is not None:
            return
        if isinstance(event, events.Key):
            self.key_pressed((event.key, event.character if event.is_printable else None), event.time)
        elif isinstance(event, events.Paste):
            self.pasted(event.text)
        else:
            self.pointed(event)
        self.redraw_soon()

    def redraw_soon(self) -> None:
        """After the keys that are already waiting, so that a burst is drawn once."""
        if not self._redraw_due:
            self._redraw_due = True
            self.call_later(self._redraw)

    def _poll(self) -> None:
        if self.has_news():
            self.redraw_soon()

    def _redraw(self) -> None:
        self._redraw_due = False
        if (wanted := self._wanted_look()) != self.look:
            self.look = wanted
            self._canvas.wear(wanted)
        if repaint := self._canvas.redraw():
            self._display(self.screen, repaint)  # type: ignore[arg-type]

    def _wanted_look(self) -> Look:
        return Look(
            light=self._settings.theme == "light",
            ascii_only=self._ascii_only or self._settings.symbols == "ascii",
            colourless=self._colourless,
            paints_caret=self.is_headless,  # a picture has no cursor of its own
        )

    def _begin_update(self) -> None:
        """Textual's hook before each painting, which it ends by moving the cursor to `cursor_position`."""
        super()._begin_update()
        self.cursor_position = self._canvas.caret or self.cursor_position
        if self._driver:
            self._driver.write(_HIDE_CURSOR)

    def _end_update(self) -> None:
        if self._driver and self._canvas.caret:
            self._driver.write(_SHOW_CURSOR)
        super()._end_update()

    def _handle_exception(self, error: Exception) -> None:
        """Textual's hook for any fault that nothing caught. Its own prints a page of traceback."""
        self.note_fault(error)
        self.exit()


class _NoColour(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return list(Segment.remove_color(segments))


_NO_COLOUR = _NoColour()


def _resume_collecting() -> None:
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
