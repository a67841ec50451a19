"""The open campaign, and everything that the screen holds about it."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.common.text import counted
from engine.dice.source import Face, FaceNeeded
from engine.model.actions import Action
from engine.model.events import Entry
from engine.model.state import Campaign
from engine.session.session import Session
from engine.tactics.offer import Offer
from tui.keys import bindings
from tui.keys.keymap import Keymap
from tui.state.alerts import Alert, alert_in, befalls_a_hero
from tui.state.log_entries import LogEntries
from tui.state.offers import Offers
from tui.state.page import Page
from tui.state.phones import Phones
from tui.state.prompt import Prompt
from tui.state.selection import Selection
from tui.state.settings import Settings
from tui.state.typed_line import TypedLine

if TYPE_CHECKING:
    from engine.language.completion import Completion

_FIXING = re.compile(r"fix ([1-9][0-9]{0,5})\b")


class Message(NamedTuple):
    text: str
    role: str = ""


class Request(NamedTuple):
    """An action on its way to the session, from the prompt or from a form."""

    action: Action
    line: str
    faces: tuple[Face, ...]
    done: Callable[[Entry], None]
    if_cancelled: str = ""  # what goes back to the prompt
    form: Page | None = None


class Asking(NamedTuple):
    """A request that waits for real dice."""

    request: Request
    faces: tuple[Face, ...]  # given one by one, after any on the line itself
    need: FaceNeeded


class ScreenState:
    prompt: Prompt
    log: LogEntries
    alert: Alert | None  # of the last command, until the next or Esc
    is_grave: bool  # whether that command befell a hero
    shown: TypedLine | None  # what is drawn under the prompt. It follows a key's echo, and so may be of an older line
    _shown_for: object

    def __init__(self, session: Session, settings: Settings, *, ascii_only: bool = False) -> None:
        self.session, self.settings = session, settings
        self.ascii_forced = ascii_only
        self.pages: list[Page] = []
        self.message: Message | None = None
        self.phones = Phones()
        self.finished = False
        self.leave_screen: Callable[[], AbstractContextManager[object]] = nullcontext
        self._warned_at: int | None = None
        self._warned_of: Page | None = None
        self.start_afresh()

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def ascii_only(self) -> bool:
        return self.ascii_forced or self.settings.symbols == "ascii"

    @property
    def page(self) -> Page | None:
        return self.pages[-1] if self.pages else None

    @property
    def focused_page(self) -> Page | None:
        """A form lends the keys to the prompt while it waits for real dice."""
        return None if self.asking and self.asking.request.form is self.page else self.page

    @property
    def prompt_keymap(self) -> Keymap:
        if self.asking:
            return bindings.ROLLING
        return bindings.TYPING if self.prompt.text else bindings.EMPTY_LINE

    @property
    def line(self) -> str:
        return self.prompt.text.strip()

    @property
    def needs_attention(self) -> bool:
        """Whether a key that is held down must not play on."""
        is_idle = not (self.prompt.text or self.page or self.asking)
        return is_idle and (self.is_grave or bool(self.campaign.questions))

    @property
    def is_line_unread(self) -> bool:
        return self._shown_for != self._all_that_a_reading_needs()

    def read_line(self) -> TypedLine | None:
        """None while the prompt is empty, or is taking dice."""
        if self.is_line_unread:
            self._shown_for, self.shown = self._all_that_a_reading_needs(), None
            if self._shown_for:
                complete = partial(self.prompt.choices, self.completions)
                self.shown = TypedLine(self.session, self.offers, self.line, self.selection.creature, complete)
        return self.shown

    def search(self) -> TypedLine | None:
        """The line's reading, if it has results to pick from."""
        reading = self.read_line()
        return reading if reading and not self.being_fixed and reading.results else None

    @property
    def being_fixed(self) -> int:
        """The number in history that the prompt's line is a fix of, or 0."""
        found = _FIXING.match(self.prompt.text)
        return int(found[1]) if found else 0

    def completions(self, line: str) -> list[Completion]:
        return self.session.reader.completions(line, self.selection.creature) if line else []

    def begin_fix(self, number: int) -> None:
        self.prompt.set(line := f"fix {number} {self.session.past.line_to_edit(number)}")
        self.fix_on_offer, self.alert = line, None

    def start_afresh(self) -> None:
        """For a campaign that has just been opened."""
        self.close_pages()
        self.drafts: dict[object, Any] = {}  # of forms that were closed unsaved
        self.asking: Asking | None = None
        self.fix_on_offer = ""  # while the prompt still holds it, the arrows go to other commands
        self.selection = Selection()
        self.offers = Offers(self.selection)
        self.clicked: Offer | None = None  # as the last click left it, so that a second can take it
        self.prompt = Prompt(self.session.entries())
        self._read_afresh()

    def say(self, text: object, role: str = "") -> None:
        self.message = Message(self.shortened(str(text)), role)

    def shortened(self, text: str) -> str:
        """On screen, the open campaign goes by its file's name alone."""
        return text.replace(str(self.session.path), self.session.path.name)

    def carry_out(self, request: Request, faces: tuple[Face, ...] = (), *, roll_the_rest: bool = False) -> None:
        """Do it, or ask for the real dice that it still lacks."""
        try:
            entry = self.session.do(request.action, request.line, request.faces + faces, roll_the_rest=roll_the_rest)
        except FaceNeeded as need:
            self.asking = Asking(request, faces, need)
            self.prompt.set("")
            return
        if self.asking:
            self.asking = None
            self.prompt.set("")
        request.done(entry)
        self.show(entry)

    def show(self, entry: Entry) -> None:
        if self.log.is_retold_by(entry):
            self.log = LogEntries(self.session.entries())
        else:
            self.log.add(entry)
        self.alert, self.is_grave = alert_in(entry.events), befalls_a_hero(entry.events)
        self.selection.leave_the_dead(self.campaign, entry.events)
        self._settle()

    def tick(self) -> bool:
        """Look at the disk, and say whether anything is different."""
        before = self.session.trouble
        reloaded = self.check_file(thorough=False)
        self.session.save()
        if before and not self.session.trouble and not reloaded:
            self.say("The campaign is being saved again.", "good")
        if lost := self.phones.lost():
            self.say(lost, "warn")
        return reloaded or bool(lost) or self.session.trouble != before

    def check_file(self, *, thorough: bool = True) -> bool:
        if news := self.session.reload(thorough=thorough):
            self._read_afresh(news)
            for page in self.pages:
                page.resume()
        return bool(news)

    def follow_the_log(self) -> None:
        """After a command that may have put another state in place, with its own log."""
        if self._reading_of_log != self.session.readings:
            self._read_afresh()
            for page in self.pages:
                page.resume()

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
        if self.session.unsaved and self._warned_at != self.session.revision:
            self._warned_at = self.session.revision
            self.say("Some commands are not saved. save FILE keeps them elsewhere; quit again to drop them.", "bad")
        elif (form := next((one for one in self.pages if one.has_unsaved_typing), None)) not in (None, self._warned_of):
            self._warned_of = form
            self.say("This form is not saved. ^S saves it; quit again to drop it.", "bad")
        else:
            self.finished = True

    def _settle(self) -> None:
        self.selection.settle(self.campaign)
        self.offers.follow(self.campaign)
        self.clicked = self.shown = self._shown_for = None

    def _all_that_a_reading_needs(self) -> object:
        prompt = self.prompt
        is_for_reading = self.line and not self.asking
        return (prompt.text, prompt.cursor, self.selection.row, self.offers.marked) if is_for_reading else None

    def _read_afresh(self, news: str = "") -> None:
        self.log, self._reading_of_log = LogEntries(self.session.entries()), self.session.readings
        self.alert, self.is_grave = None, False
        self._settle()
        warnings = self.session.warnings
        more = f"({counted(len(warnings) - 1, 'more warning')}: see mazectl validate.)" if warnings[1:] else ""
        if news or warnings:
            self.say(" ".join(filter(None, [news, *warnings[:1], more])), "warn")
