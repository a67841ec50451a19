"""The Maze Controller's full screen. It passes input to the state and shows what the state holds."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult

from tui.app.frame import Frame
from tui.input import controls
from tui.panes import layout
from tui.panes import prompt as bars
from tui.panes.roster import TableView
from tui.state.screen import ScreenState
from tui.state.selection import PANES
from tui.state.settings import report_fault
from tui.text.lines import Drawing

_LIVE_PAGE_SECONDS = 0.2


class TableApp(Frame):
    def __init__(self, state: ScreenState) -> None:
        super().__init__(state.settings, ascii_only=state.ascii_forced)
        self.state = state
        state.leave_screen = self.suspend
        self._view = TableView(state)
        self._live_page_due = False

    def compose(self) -> ComposeResult:
        state, view = self.state, self._view
        return self.make_panes(
            {
                "header": partial(bars.header, state),
                "initiative": view.initiative,
                "party": view.party,
                "monsters": view.monsters,
                "sheet": view.sheet,
                "log": lambda width, height: state.log.draw(width, height),
                "page": self._page,
                "prompt": partial(bars.prompt, state),
                "whole": self._whole_screen,
            }
        )

    def has_news(self) -> bool:
        return self.state.tick()

    def key_pressed(self, key: str, character: str | None) -> None:
        self._safely(partial(controls.press, self.state, key, character))

    def pasted(self, text: str) -> None:
        self._safely(partial(controls.paste, self.state, text))

    def pointed(self, event: events.MouseEvent) -> None:
        x, y = event.screen_offset
        name, pane = next(
            ((name, one) for name, one in self.panes.items() if one.display and one.region.contains(x, y)), ("", None)
        )
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self._scroll(name, -1 if isinstance(event, events.MouseScrollUp) else 1)
        elif isinstance(event, events.MouseDown) and pane:
            line = y - pane.content_region.y
            if name == "page" and self.state.page:
                self.state.page.click(x - pane.content_region.x, line)
            elif name in PANES:
                self.state.selection.focus(self.state.campaign, name)
                if 0 <= line < len(pane.drawing.rows):
                    self.state.selection.row = pane.drawing.rows[line]

    def arrange(self) -> None:
        state = self.state
        regions = layout.arrange(state, *self.size)
        for name, pane in self.panes.items():
            pane.place(regions.get(name))
            pane.set_class(name == state.selection.pane, "focused")
        if state.page and state.page.is_live and not self._live_page_due:
            self._live_page_due = True
            self.set_timer(_LIVE_PAGE_SECONDS, self._refresh_live_page)

    def _scroll(self, pane: str, step: int) -> None:
        if self.state.page:
            self.state.page.scroll(step)
        elif pane == "log":
            self.state.log.scroll(-step)
        else:
            self._view.scroll(pane, step)

    def _refresh_live_page(self) -> None:
        self._live_page_due = False
        self.redraw_soon()

    def _page(self, width: int, height: int) -> Drawing:
        return self.state.page.draw(width, height) if self.state.page else Drawing([])

    def _whole_screen(self, width: int, height: int) -> Drawing:
        return layout.plea_for_room(width, height) if layout.too_small(width, height) else self._page(width, height)

    def _safely(self, act: Callable[[], None]) -> None:
        """A fault in one command must not end the evening."""
        try:
            act()
        except Exception as error:
            if self.is_headless:
                raise
            self.state.say(report_fault(error), "bad")
        if self.state.finished:
            self.exit()
