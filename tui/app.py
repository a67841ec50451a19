"""The Maze Controller's full screen. It passes input to the desk and shows what the desk holds."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult

from tui import controls
from tui.desk import Desk
from tui.drawing import bars, layout
from tui.drawing.lines import Drawing
from tui.drawing.table import TableView
from tui.frame import Frame
from tui.selection import PANES
from tui.settings import report_fault

_LIVE_PAGE_SECONDS = 0.2


class TableApp(Frame):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.settings, ascii_only=desk.ascii_forced)
        self.desk = desk
        desk.leave_screen = self.suspend
        self._view = TableView(desk)
        self._live_page_due = False

    def compose(self) -> ComposeResult:
        desk, view = self.desk, self._view
        return self.make_panes(
            {
                "header": partial(bars.header, desk),
                "initiative": view.initiative,
                "party": view.party,
                "monsters": view.monsters,
                "sheet": view.sheet,
                "log": lambda width, height: desk.log.draw(width, height),
                "page": self._page,
                "prompt": partial(bars.prompt, desk),
                "whole": self._whole_screen,
            }
        )

    def has_news(self) -> bool:
        return self.desk.tick()

    def key_pressed(self, key: str, character: str | None) -> None:
        self._safely(partial(controls.press, self.desk, key, character))

    def pasted(self, text: str) -> None:
        self._safely(partial(controls.paste, self.desk, text))

    def pointed(self, event: events.MouseEvent) -> None:
        x, y = event.screen_offset
        name, pane = next(
            ((name, one) for name, one in self.panes.items() if one.display and one.region.contains(x, y)), ("", None)
        )
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self._scroll(name, -1 if isinstance(event, events.MouseScrollUp) else 1)
        elif isinstance(event, events.MouseDown) and pane:
            line = y - pane.content_region.y
            if name == "page" and self.desk.page:
                self.desk.page.click(x - pane.content_region.x, line)
            elif name in PANES:
                self.desk.selection.focus(self.desk.campaign, name)
                if 0 <= line < len(pane.drawing.rows):
                    self.desk.selection.row = pane.drawing.rows[line]

    def arrange(self) -> None:
        desk = self.desk
        regions = layout.arrange(desk, *self.size)
        for name, pane in self.panes.items():
            pane.place(regions.get(name))
            pane.set_class(name == desk.selection.pane, "focused")
        if desk.page and desk.page.is_live and not self._live_page_due:
            self._live_page_due = True
            self.set_timer(_LIVE_PAGE_SECONDS, self._refresh_live_page)

    def _scroll(self, pane: str, step: int) -> None:
        if self.desk.page:
            self.desk.page.scroll(step)
        elif pane == "log":
            self.desk.log.scroll(-step)
        else:
            self._view.scroll(pane, step)

    def _refresh_live_page(self) -> None:
        self._live_page_due = False
        self.redraw_soon()

    def _page(self, width: int, height: int) -> Drawing:
        return self.desk.page.draw(width, height) if self.desk.page else Drawing([])

    def _whole_screen(self, width: int, height: int) -> Drawing:
        return layout.plea_for_room(width, height) if layout.too_small(width, height) else self._page(width, height)

    def _safely(self, act: Callable[[], None]) -> None:
        """A fault in one command must not end the evening."""
        try:
            act()
        except Exception as error:
            if self.is_headless:
                raise
            self.desk.say(report_fault(error), "bad")
        if self.desk.finished:
            self.exit()
