"""The Maze Controller's state: the open campaign, and everything that the screen holds about it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import NamedTuple

from engine.commands.grammar import Context
from engine.commands.parser import command_of
from engine.commands.slots.lists import safely
from engine.common.errors import Refusal
from engine.common.text import counted
from engine.dice.source import FaceNeeded
from engine.model.events import Entry
from engine.model.state import Campaign
from engine.reports import narration
from engine.reports.history import travel_in
from engine.reports.prose import plain
from engine.rules import questions
from engine.session.session import Session
from tui.panes.roll_log import LogView
from tui.state.page import Page
from tui.state.prompt import Prompt
from tui.state.selection import Selection
from tui.state.settings import Settings

_CHOOSE = "choose "


class Message(NamedTuple):
    text: str
    role: str = ""


class Asking(NamedTuple):
    """A line that waits for real dice."""

    line: str
    faces: tuple[int, ...]  # given one by one, after any on the line itself
    need: FaceNeeded


class ScreenState:
    def __init__(self, session: Session, settings: Settings, *, ascii_only: bool = False) -> None:
        self.settings = settings
        self.ascii_forced = ascii_only
        self.pages: list[Page] = []
        self.drafts: dict[str, dict[str, str]] = {}  # of forms that were closed unsaved
        self.message: Message | None = None
        self.finished = False
        self.leave_screen: Callable[[], AbstractContextManager[object]] = nullcontext
        self._warned_at: int | None = None
        self.take_up(session)

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def context(self) -> Context:
        return Context(self.campaign, self.selection.creature)

    @property
    def ascii_only(self) -> bool:
        return self.ascii_forced or self.settings.symbols == "ascii"

    @property
    def page(self) -> Page | None:
        return self.pages[-1] if self.pages else None

    @property
    def line(self) -> str:
        """What is typed. A whole command typed over the answer on offer is that command."""
        text = self.prompt.text.strip()
        if self.campaign.questions and text.startswith(_CHOOSE):
            with suppress(Refusal):
                self.session.parse(text)
                return text
            with suppress(Refusal):
                command_of(rest := text.removeprefix(_CHOOSE))
                return rest
        return text

    def take_up(self, session: Session) -> None:
        self.session = session
        self.asking: Asking | None = None
        self.selection = Selection()
        self.prompt = Prompt(session.store.log.newest_first())
        self._read_afresh()

    def say(self, text: object, role: str = "") -> None:
        self.message = Message(self.shortened(str(text)), role)

    def shortened(self, text: str) -> str:
        """On screen, the open campaign goes by its file's name alone."""
        path = self.session.store.path
        return text.replace(str(path), path.name)

    def show(self, entry: Entry) -> None:
        self.log.add(entry)
        self.selection.settle(self.campaign)
        self.offer_an_answer()
        if travel_in(entry):
            self.say(plain(narration.sentence(entry.events[0])), "warn")

    def offer_an_answer(self, step: int = 0) -> None:
        """Fill an idle prompt with a likely answer to a fumble, or with one `step` on from that on offer."""
        at = self.prompt.suggestion_at
        showing = "" if at is None else self.prompt.text[at:]
        if showing:
            self.prompt.set("")
        if self.campaign.questions and not self.prompt.text:
            answers = [*(safely(one.label, ["nobody"]) for one in questions.likely_answers(self.campaign)), "nobody"]
            place = answers.index(showing) + step if step and showing in answers else 0
            self.prompt.set(_CHOOSE, answers[place % len(answers)])

    def tick(self) -> bool:
        """Look at the disk, and say whether anything is different."""
        store = self.session.store
        before = store.trouble
        reloaded = self.check_file(thorough=False)
        store.save(self.session.clock())
        if before and not store.trouble and not reloaded:
            self.say("The campaign is being saved again.", "good")
        return reloaded or store.trouble != before

    def check_file(self, *, thorough: bool = True) -> bool:
        if news := self.session.store.reload_if_changed(thorough=thorough):
            self._read_afresh(news)
            for page in self.pages:
                page.resume()
        return bool(news)

    def open_page(self, page: Page) -> None:
        self.pages.append(page)

    def close_page(self) -> None:
        self.pages.pop().close()
        if self.page:
            self.page.resume()

    def close_pages(self) -> None:
        while self.pages:
            self.pages.pop().close()

    def quit(self) -> None:
        store = self.session.store
        if store.unsaved and self._warned_at != store.stamp.revision:
            self._warned_at = store.stamp.revision
            self.say("Some commands are not saved. save FILE keeps them elsewhere; ^Q again quits anyway.", "bad")
        else:
            self.finished = True

    def _read_afresh(self, news: str = "") -> None:
        self.log = LogView(self.session.store.log.newest_first())
        self.selection.settle(self.campaign)
        self.offer_an_answer()
        warnings = self.session.store.warnings
        more = f"({counted(len(warnings) - 1, 'more warning')}: see mazectl validate.)" if warnings[1:] else ""
        if news or warnings:
            self.say(" ".join(filter(None, [news, *warnings[:1], more])), "warn")
