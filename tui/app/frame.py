"""What the two full screens share: one way in for keys, a theme, panes, and a clean way out."""

import gc
from collections.abc import Callable, Iterable

from textual import events
from textual.app import App

from tui.app import terminal
from tui.app.pane_widget import PaneWidget
from tui.state.settings import Settings, report_fault
from tui.text.lines import Drawing
from tui.text.theme import Look


class Frame(App[None], inherit_bindings=False):
    CSS_PATH = "mazectl.tcss"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "mazectl"
    POLL_SECONDS = 1.0

    def __init__(self, settings: Settings, *, ascii_only: bool = False) -> None:
        super().__init__(driver_class=terminal.driver())
        self.fault = ""
        self.widgets: dict[str, PaneWidget] = {}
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

    def make_widgets(self, draws: dict[str, Callable[[int, int], Drawing]]) -> Iterable[PaneWidget]:
        self.widgets = {name: PaneWidget(name, draw, lambda: self.look) for name, draw in draws.items()}
        self.arrange()
        return self.widgets.values()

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
            self.key_pressed(event.key, event.character if event.is_printable else None)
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
            self._wear_look()
            for widget in self.widgets.values():
                widget.forget()
        if self.widgets:
            self.arrange()
        for widget in self.widgets.values():
            widget.redraw()

    def _wanted_look(self) -> Look:
        return Look(self._settings.theme == "light", self._ascii_only or self._settings.symbols == "ascii")

    def _wear_look(self) -> None:
        theme = self.look.theme()
        self.register_theme(theme)
        self.theme = theme.name
        self.set_class(self.look.ascii_only, "ascii", update=self.is_running)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's hook for any fault that nothing caught. Its own prints a page of traceback."""
        self.note_fault(error)
        self.exit()


def _resume_collecting() -> None:
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
