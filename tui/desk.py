"""The Maze Controller's desk: what each key does.

Nothing here waits or draws. A key has had its whole effect before the next is looked at, so a burst
of keys does just what the same keys do slowly.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from engine.dice import FaceNeeded
from engine.errors import MazeError
from engine.events import Entry
from engine.language.grammar import Context
from engine.language.interpreter import read_faces
from engine.language.lists import safely
from engine.language.words import Phrase, in_quotes
from engine.model import Campaign
from engine.reports import narration
from engine.reports.history import replay_of, travel_in
from engine.reports.prose import plain
from engine.rules import questions
from engine.session import Session
from engine.text import counted
from tui import errands, keys
from tui.drawing.log import LogView
from tui.pages.page import Page
from tui.prompt import Prompt
from tui.selection import Selection
from tui.settings import Settings

_LOG_PAGE = 5


class Message(NamedTuple):
    text: str
    role: str = ""


class Asking(NamedTuple):
    """A line that waits for real dice."""

    line: str
    faces: tuple[int, ...]  # given one by one, after any on the line itself
    need: FaceNeeded


class Desk:
    def __init__(self, session: Session, settings: Settings, *, ascii_only: bool = False) -> None:
        self.settings = settings
        self.ascii_forced = ascii_only
        self.pages: list[Page] = []
        self.drafts: dict[str, dict[str, str]] = {}  # of forms that were closed unsaved
        self.message: Message | None = None
        self.finished = False
        self.leave_screen: Callable[[], AbstractContextManager[object]] = nullcontext
        self._warned_of_quitting = False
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

    def take_up(self, session: Session) -> None:
        self.session = session
        self.asking: Asking | None = None
        self.selection = Selection()
        self.prompt = Prompt(session.store.log.newest_first())
        self._read_afresh()

    def say(self, text: object, role: str = "") -> None:
        path = self.session.store.path
        self.message = Message(str(text).replace(str(path), path.name), role)

    def press(self, key: str, character: str | None = None) -> None:
        """`character` is None unless the key is a printable one."""
        self.message = None
        if key == "ctrl+q":
            self.quit()
            return
        self._warned_of_quitting = False
        try:
            if not (self.page and self.page.press(key, character)):
                self._press_at_the_table(key, character)
        except MazeError as error:
            self.say(error, "bad")

    def paste(self, text: str) -> None:
        """Whole lines are run in turn, as far as the first that is refused."""
        *whole, last = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        if self.page and self.page.editor:
            self.page.paste(" ".join([*whole, last]).strip())
            return
        if self.page and self.page.fills_screen:
            return
        for at, line in enumerate(whole, 1):
            if line.strip() or self.prompt.text:
                if self.prompt.suggestion_at is not None and line.lower().startswith("choose"):
                    self.prompt.set("")
                self.prompt.insert(line)
                self.press("enter")
            if self.message and self.message.role == "bad":
                left = sum(bool(one.strip()) for one in [*whole[at:], last])
                self.say(
                    self.message.text + (f" ({counted(left, 'more pasted line')} not run.)" if left else ""), "bad"
                )
                return
        if last:
            self.prompt.insert(last)

    def tick(self) -> bool:
        """Look at the disk, and say whether anything is different."""
        store = self.session.store
        before = store.trouble
        reloaded = self.check_file(thorough=False)
        store.save(self.session.clock())
        return reloaded or store.trouble != before

    def check_file(self, *, thorough: bool = True) -> bool:
        if reloaded := self.session.store.reload_if_changed(thorough=thorough):
            self._read_afresh("The file changed on disk, and was reloaded.")
        return reloaded

    def run(self, line: str, faces: tuple[int, ...] = (), *, typed: bool = False, roll_the_rest: bool = False) -> None:
        """A refusal leaves the prompt as it is. Only a `typed` line is cleared from it and remembered."""
        self.check_file()
        call = self.session.parse(line, self.selection.creature)
        if call.wants_form or call.command.action in ("screen", "report"):
            prompt = self.prompt
            errands.run(self, call)
            if typed:
                prompt.remember(line, line)
                prompt.set("")
                self._offer_an_answer()
            return
        try:
            entry = self.session.do(call._replace(faces=call.faces + faces), roll_the_rest=roll_the_rest)
        except FaceNeeded as need:
            self.asking = Asking(line, faces, need)
            self.prompt.set("")
            return
        if typed:
            self.prompt.remember(call.line, replay_of(entry))
            self.prompt.set("")
        self.asking = None
        self.close_pages()
        if call.command.name in ("attack", "cast"):
            self.selection.select(
                self.campaign, call.args.get("target") or call.args.get("targets", [self.selection.row])[0]
            )
        elif call.command.name in ("start", "add") and self.selection.pane == "party":
            self.selection.row = None
        self.show(entry)

    def show(self, entry: Entry) -> None:
        self.log.add(entry)
        self.selection.settle(self.campaign)
        self._offer_an_answer()
        if travel_in(entry):
            self.say(plain(narration.sentence(entry.events[0])), "warn")

    def open_page(self, page: Page) -> None:
        self.pages.append(page)

    def close_page(self) -> None:
        self.pages.pop().close()
        if self.page:
            self.page.resume()

    def close_pages(self) -> None:
        while self.pages:
            self.pages.pop().close()

    def scroll(self, pane: str, step: int) -> None:
        if self.page:
            self.page.scroll(step)
        elif pane == "log":
            self.log.scroll(-step)
        elif pane in ("party", "monsters", "initiative"):
            self.selection.focus(self.campaign, pane)
            self.selection.move(self.campaign, step)

    def quit(self) -> None:
        if self.session.store.unsaved and not self._warned_of_quitting:
            self._warned_of_quitting = True
            self.say("Some commands are not saved. save FILE keeps them elsewhere; ^Q again quits anyway.", "bad")
        else:
            self.finished = True

    # What keys.ACTIONS names.

    def submit(self) -> None:
        text = self.prompt.text.strip()
        if self.asking:
            faces = read_faces(Phrase(text))
            self.run(self.asking.line, self.asking.faces + faces, typed=True, roll_the_rest=not faces)
        elif text:
            self.run(text, typed=True)
        elif self.campaign.monsters and not self.campaign.fight:
            self.run("start")
        elif offer := self.selection.offer(self.campaign):
            self.run(f"start {in_quotes(offer.name)}")

    def next_turn(self) -> None:
        if not self.asking:
            self.run("next")

    def undo(self) -> None:
        if self.asking and self.asking.faces:
            self.run(self.asking.line, self.asking.faces[:-1])
        elif self.asking:
            self.cancel()
        else:
            self.run("undo")

    def redo(self) -> None:
        if not self.asking:
            self.run("redo")

    def cancel(self) -> None:
        self.prompt.set(self.asking.line if self.asking else "")
        self.asking = None
        self.log.follow()

    def up(self) -> None:
        self._arrow(-1)

    def down(self) -> None:
        self._arrow(1)

    def tab(self, step: int = 1) -> None:
        if self.prompt.suggestion_at is not None:
            self._arrow(step)
        elif self.prompt.text:
            self.prompt.complete(self.context, step)
        else:
            self.selection.next_pane(self.campaign, step)

    def back_tab(self) -> None:
        self.tab(-1)

    def earlier(self) -> None:
        self.prompt.recall(1, with_dice=False)

    def earlier_with_dice(self) -> None:
        self.prompt.recall(1, with_dice=True)

    def later(self) -> None:
        self.prompt.recall(-1)

    def page_up(self) -> None:
        self.log.scroll(max(_LOG_PAGE, self.log.height - 1))

    def page_down(self) -> None:
        self.log.scroll(-max(_LOG_PAGE, self.log.height - 1))

    def show_players(self) -> None:
        self.run("players")

    def show_help(self) -> None:
        self.run("help")

    def _press_at_the_table(self, key: str, character: str | None) -> None:
        untouched = not self.prompt.text or (character == "?" and self.prompt.suggestion_at is not None)
        action = keys.ACTIONS.get(key) or (keys.ON_AN_EMPTY_LINE.get(character or "") if untouched else None)
        if action:
            getattr(self, action)()
        elif key == "right" and self.prompt.ghost(self.prompt.choices(self.context)):
            self.prompt.complete(self.context)
        else:
            self.prompt.press(key, character)

    def _arrow(self, step: int) -> None:
        if self.prompt.suggestion_at is not None and self.campaign.questions:
            answers = self._answers()
            showing = self.prompt.text[self.prompt.suggestion_at :]
            at = answers.index(showing) + step if showing in answers else 0
            self.prompt.set("choose ", answers[at % len(answers)])
        elif self.prompt.is_recalling:
            self.prompt.recall(-step)
        elif self.selection.pane == "log":
            self.log.scroll(-step)
        else:
            self.selection.move(self.campaign, step)

    def _answers(self) -> list[str]:
        likely = questions.likely_answers(self.campaign)
        return [*(safely(one.label, ("nobody",)) for one in likely), "nobody"]

    def _offer_an_answer(self) -> None:
        if self.prompt.suggestion_at is not None:
            self.prompt.set("")
        if self.campaign.questions and not self.prompt.text:
            self.prompt.set("choose ", self._answers()[0])

    def _read_afresh(self, news: str = "") -> None:
        self.log = LogView(self.session.store.log.newest_first())
        self.selection.settle(self.campaign)
        self._offer_an_answer()
        warnings = self.session.store.warnings
        more = f"({counted(len(warnings) - 1, 'more warning')}: see mazectl validate.)" if warnings[1:] else ""
        if news or warnings:
            self.say(" ".join(filter(None, [news, *warnings[:1], more])), "warn")
