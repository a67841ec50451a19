"""What `find` has found so far. A long log is read in the background, and the keys go on working."""

from threading import Event, Thread

from engine.session.finding import LogSearch
from engine.wording.spans import Listing
from tui.pages.browser import Browser
from tui.state.screen import ScreenState
from tui.text.lines import Drawing

_AT_A_TIME = 400  # entries; the first so many are read before the page is shown


class FindPage(Browser):
    def __init__(self, state: ScreenState, listing: Listing) -> None:
        assert isinstance(listing.items, LogSearch)
        self._finding, self._closed = listing.items, Event()
        self._fault: Exception | None = None
        self._finding.advance(_AT_A_TIME)
        self._is_searching, self._listed = not self._finding.done, len(self._finding.found)
        super().__init__(state, listing._replace(items=self._finding.found.copy))
        self.reader = Thread(target=self._read_the_rest, daemon=True)
        self.reader.start()

    @property
    def is_live(self) -> bool:
        """Until the last of it has been drawn."""
        return self._is_searching

    def close(self) -> None:
        self._closed.set()

    def draw(self, width: int, height: int) -> Drawing:
        finding = self._finding
        self._is_searching = not (finding.done or self._fault)
        if self._fault:
            raise self._fault
        if len(finding.found) != self._listed:
            self._listed = len(finding.found)
            self.resume()
        drawing = super().draw(width, height)
        if not self._listed:
            nothing = "Nothing so far." if self._is_searching else "Nothing in the log has all those words."
            drawing = drawing._replace(lines=[[(nothing, "dim")]])
        if self._is_searching:
            progress = f"searching… {finding.read:,} read, back to {finding.reached:%Y-%m-%d}"
            drawing = drawing._replace(note=" · ".join(filter(None, [progress, drawing.note])))
        return drawing

    def _read_the_rest(self) -> None:
        try:
            while not (self._finding.done or self._closed.is_set()):
                self._finding.advance(_AT_A_TIME)
        except Exception as fault:  # for the screen's thread to report
            self._fault = fault
