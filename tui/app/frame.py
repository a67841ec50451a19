"""What the two full screens share: one way in for keys, a theme, panes, and a clean way out."""

import gc
import os
from collections.abc import Callable, Iterable

from textual import events
from textual.app import App
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.app import terminal
from tui.state.settings import Settings, report_fault
from tui.text.lines import Drawing
from tui.text.theme import Look


class Pane(Widget):
    """Shows what its `draw` returns, and repaints only the lines that changed."""

    ALLOW_SELECT = False

    def __init__(self, name: str, draw: Callable[[int, int], Drawing], look: Callable[[], Look]) -> None:
        super().__init__(id=name)
        self._draw, self._look = draw, look
        self._drawn_for = Size()
        self._placed: Region | None = Region()
        self.drawing = Drawing([])

    def place(self, region: Region | None) -> None:
        if region != self._placed:
            self._placed, self.display = region, region is not None
            self._drawn_for = Size()  # it may have been hidden while things changed
            self.refresh()
            if region:
                self.styles.offset, self.styles.width, self.styles.height = region.offset, *region.size

    def redraw(self) -> None:
        size = self.size
        if not (self._placed and size):
            return
        old, self.drawing, self._drawn_for = self.drawing, self._draw(*size), size
        new, look = self.drawing, self._look()
        if (new.title, new.note) != (old.title, old.note):
            self.border_title, self.border_subtitle = look.title(new.title), look.title(new.note)
        changed = [y for y in range(size.height) if old.lines[y : y + 1] != new.lines[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def forget(self) -> None:
        self.drawing, self._drawn_for = Drawing([]), Size()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self.redraw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        lines = self.drawing.lines
        return self._look().strip(lines[y] if y < len(lines) else [], self._drawn_for.width)


class Frame(App[None], inherit_bindings=False):
    CSS_PATH = "mazectl.tcss"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "mazectl"
    POLL_SECONDS = 1.0

    def __init__(self, settings: Settings, *, ascii_only: bool = False) -> None:
        super().__init__()
        terminal.keep_escape_apart()
        self.fault = ""
        self.put_away: Callable[[], object] = lambda: None
        self.panes: dict[str, Pane] = {}
        self._settings, self._ascii_only = settings, ascii_only
        self._redraw_due = False
        self.look = self._wanted_look()
        self._wear_look()

    def key_pressed(self, key: str, character: str | None) -> None:
        raise NotImplementedError

    def pasted(self, text: str) -> None:
        pass

    def pointed(self, event: events.MouseEvent) -> None:
        pass

    def arrange(self) -> None:
        raise NotImplementedError

    def has_news(self) -> bool:
        """Look at the disk, and say whether there is anything new to draw."""
        raise NotImplementedError

    def make_panes(self, draws: dict[str, Callable[[int, int], Drawing]]) -> Iterable[Pane]:
        self.panes = {name: Pane(name, draw, lambda: self.look) for name, draw in draws.items()}
        self.arrange()
        return self.panes.values()

    def on_mount(self) -> None:
        for name in ("SIGTERM", "SIGINT"):
            terminal.on_signal(name, self.exit)
        terminal.on_signal("SIGHUP", self._hang_up)
        self.set_interval(self.POLL_SECONDS, self._poll)
        self.call_after_refresh(_resume_collecting)

    def on_resize(self) -> None:
        self.redraw_soon()

    async def on_event(self, event: events.Event) -> None:
        """All input passes through here in order. Textual's focus and bindings would reorder a burst."""
        if not isinstance(event, events.Key | events.Paste | events.MouseEvent):
            await super().on_event(event)
            return
        if isinstance(event, events.MouseMove | events.MouseUp) or self._exit:
            return
        if isinstance(event, events.Key):
            self.key_pressed(
                event.key, event.character if event.is_printable and not event.key.startswith("alt+") else None
            )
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
        if not (self.is_headless or os.isatty(0)):  # a terminal can close without sending SIGHUP
            self._hang_up()
        if self.has_news():
            self.redraw_soon()

    def _redraw(self) -> None:
        self._redraw_due = False
        if (wanted := self._wanted_look()) != self.look:
            self.look = wanted
            self._wear_look()
            for pane in self.panes.values():
                pane.forget()
        if self.panes:
            self.arrange()
        for pane in self.panes.values():
            pane.redraw()

    def _wanted_look(self) -> Look:
        return Look(self._settings.theme == "light", self._ascii_only or self._settings.symbols == "ascii")

    def _wear_look(self) -> None:
        theme = self.look.theme()
        self.register_theme(theme)
        self.theme = theme.name
        self.set_class(self.look.ascii_only, "ascii", update=self.is_running)

    def _hang_up(self) -> None:
        """The terminal is gone. There is nothing to restore, and Textual would wait on it for ever."""
        self.put_away()
        os._exit(0)

    def _handle_exception(self, error: Exception) -> None:
        if self.is_headless:
            super()._handle_exception(error)
        else:
            self.fault = report_fault(error)
            self.exit()


def _resume_collecting() -> None:
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
