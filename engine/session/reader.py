"""What the command language makes of a line in an open campaign, short of running it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from engine.common.errors import Illegal, Refusal
from engine.common.text import brief
from engine.dice.source import Face
from engine.language import parser
from engine.language.command import Call
from engine.language.completion import Completion, completions
from engine.language.grammar import Context
from engine.language.preview import preview
from engine.language.slots import creatures
from engine.language.slots.faces import read_faces
from engine.language.words import Phrase
from engine.model.state import Campaign
from engine.session import campaigns
from engine.session.open_file import path_beside
from engine.store.undo import Change
from engine.wording.spans import Line, joined

if TYPE_CHECKING:
    from engine.session.past import Correction, Past
    from engine.store.store import Store

_FIXING = re.compile(r"\s*fix ([1-9][0-9]{0,5}) ", re.IGNORECASE)
_IMPORTING = re.compile(r"\s*import +(?:from +)?", re.IGNORECASE)
_MOST_STEPS_SHOWN = 10
_ANY_WIDTH = 80


class _Session(Protocol):
    @property
    def campaign(self) -> Campaign: ...

    @property
    def store(self) -> Store: ...

    @property
    def past(self) -> Past: ...

    def correction(self, call: Call) -> Correction: ...

    def steps(self, call: Call, *, back: bool) -> tuple[Change, ...]: ...


class Reader:
    def __init__(self, session: _Session) -> None:
        self._session = session

    def parse(self, line: str, selected: int | None = None) -> Call:
        return parser.parse(line, Context(self._session.campaign, selected))

    def creatures(self, text: str) -> tuple[int, ...]:
        """Those whom the words name, as TARGETS."""
        named: tuple[int, ...] = creatures.TARGETS.read(Phrase(text), Context(self._session.campaign), {})
        return named

    def faces(self, text: str) -> tuple[Face, ...]:
        return read_faces(Phrase(text))

    def preview(self, call: Call, width: int) -> Line:
        """What it would do. Raises the refusal that it would meet."""
        match call.command.name:
            case "fix":
                return self._session.correction(call).preview
            case "export" | "import":
                from engine.session import exchanging  # no other command needs it

                with exchanging.offering(f"{call.line} {'skip' if call.command.name == 'import' else 'replace'}"):
                    return exchanging.preview(self._session.store, call.command.name, call.args)
            case "open" if "file" in call.args:
                if not campaigns.exists(path := path_beside(self._session.store.path, call.args["file"])):
                    raise Illegal(f"There is no file {brief(path.name)} to open.")
            case "undo" | "redo":
                steps = self._session.steps(call, back=call.command.name == "undo")[:_MOST_STEPS_SHOWN]
                return joined([(brief(one.what, width // len(steps) + 8), "")] for one in steps)
        return preview(call, self._session.campaign, width)

    def completions(self, line: str, selected: int | None = None) -> list[Completion]:
        """The command in a fix is completed as of its own time."""
        if fixing := _FIXING.match(line):
            with suppress(Refusal):
                found = completions(line[fixing.end() :], self._session.past.context(int(fixing[1])))
                return [Completion(fixing[0] + one.line, one.choice) for one in found]
        if importing := _IMPORTING.match(line):
            from engine.session import exchanging

            if found := exchanging.files_to_import(self._session.store, importing[0], line[importing.end() :]):
                return found
        return completions(line, Context(self._session.campaign, selected))

    def search(self, line: str, selected: int | None = None) -> list[str]:
        """The lines to list for one that does not run, best first. Each would be accepted."""
        from engine.language.search.results import Search  # no line that runs needs it

        if fixing := _FIXING.match(line):
            with suppress(Refusal):
                search = Search(self._session.past.context(int(fixing[1])))
                return [one for found in search.lines(line[fixing.end() :]) if self._accepts(one := fixing[0] + found)]
        return Search(Context(self._session.campaign, selected), self._try_out).lines(line, self._last_line)

    def warming_up(self) -> Iterator[object]:
        """Loads the search a little at a time, so that a key need not wait for all of it."""
        for module in ("line", "filling", "results"):
            yield import_module(f"engine.language.search.{module}")
        yield from map(self.search, ("oops", "how do fumbles work"))

    def _accepts(self, line: str) -> bool:
        with suppress(Refusal):
            self._try_out(self.parse(line))
            return True
        return False

    def _try_out(self, call: Call) -> None:
        self.preview(call, _ANY_WIDTH)

    def _last_line(self) -> str:
        with suppress(Refusal):
            return self._session.past.line_to_edit(1)
        return ""
