"""What a command declares, and a line that has been matched to one."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from engine.dice.source import Face
from engine.language.grammar import DICE, Args, Grammar, Param
from engine.language.slots import faces
from engine.model.actions import Action
from engine.model.state import Campaign
from engine.rules.apply import Rule, action_for

REAL_DICE = Param("faces", faces.FACES, DICE)


@dataclass(frozen=True)
class Command(Grammar):
    # A rule, or else whose table of handlers has it: the session's, each front end's, or the screen's alone.
    handler: Rule | Literal["session", "front end", "screen"] = "screen"
    summary: str = ""
    example: str = ""
    short: str = ""
    _: KW_ONLY
    also: tuple[str, ...] = ()  # other spellings of its name, such as "level up"
    verbs: tuple[str, ...] = ()  # what may follow its first argument instead, as in "pip attacks 1"
    # Other words by which the search and help find it. A hyphen joins those of a phrase. One after a + goes with
    # the command, and is too common to suggest it.
    words: str = ""
    # A sort of thing, or several together, that suggest it with no word for it. After a +, only beside a +word.
    shown_by: tuple[str, ...] = ()
    answers: bool = False  # it only tells, so the search may list it for a question
    is_grave: bool = False  # it does harm, so the search lists it only on good evidence
    warning: Callable[[Args], str] | None = None  # for the preview of a command that is not a rule
    has_form: bool = False  # on screen, the bare word opens a form
    actors: str = ""  # the parameter that says who rolls
    aims_at: str = ""  # the parameter that the selection follows
    about: Callable[[Campaign, Args], str] | None = None  # for the preview, if it rolls before it has anything to tell

    @property
    def is_rule(self) -> bool:
        return callable(self.handler)

    @cached_property
    def options(self) -> tuple[Param, ...]:
        return tuple(one for one in self.params if one.keyword) + (REAL_DICE,) * self.is_rule


class Call(NamedTuple):
    command: Command
    args: Args
    faces: tuple[Face, ...] = ()
    line: str = ""  # as typed, less its dice
    wants_form: bool = False
    naming: tuple[str, ...] = ()  # the parameters that may give a name to something

    @property
    def action(self) -> Action:
        assert callable(self.command.handler)
        if self.wants_form:
            raise self.command.missing(self.command.params[0])
        return action_for(self.command.handler, **self.args)

    def creatures(self, param: str) -> tuple[int, ...]:
        named: int | tuple[int, ...] = self.args.get(param, ())
        return named if isinstance(named, tuple) else (named,)
