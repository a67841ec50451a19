"""Every error whose message is meant for the Maze Controller."""

from collections.abc import Iterable

from engine.common.text import brief, fold, listed, nearest, one_letter_wrong, one_slip_apart

_SHORT_LIST = 8


class MazeError(Exception):
    pass


class FileProblem(MazeError):
    """A file cannot be read or written."""


class InvalidCampaign(FileProblem):
    def __init__(self, errors: list[str], warnings: list[str]) -> None:
        super().__init__("\n".join(errors))
        self.errors, self.warnings = errors, warnings


class Refusal(MazeError):
    """A command was turned down and changed nothing."""

    def __init__(
        self, cause: object, *, instead: str = "", or_else: str = "", replacements: Iterable[str] = ()
    ) -> None:
        super().__init__(cause)
        self.instead, self.or_else = instead, or_else  # whole lines that may work
        self.span: tuple[int, int] | None = None  # of the words at fault, in the line
        self._replacements = replacements

    def __str__(self) -> str:
        return self.cause + f" Try: {self.instead}" * bool(self.instead) + f", or: {self.or_else}" * bool(self.or_else)

    @property
    def cause(self) -> str:
        return str(self.args[0])

    @property
    def is_a_slip(self) -> bool:
        """Whether the words at fault are one letter from some that would do."""
        return False

    @property
    def replacements(self) -> list[str]:
        """What might work in place of the words at fault."""
        return list(self._replacements)


class Malformed(Refusal):
    """The words do not fit the command."""


class Illegal(Refusal):
    """The command is understood, and the rules forbid it."""


class Ambiguous(Refusal):
    def __init__(self, typed: str, matches: Iterable[str]) -> None:
        self.typed, self.matches = typed, list(matches)
        super().__init__(f'"{brief(typed)}" could be {listed(map(brief, self.matches), "or")}.')


class Unknown(Refusal):
    """Nothing goes by the name typed."""

    def __init__(self, what: str, typed: str, known: Iterable[str], advice: str = "") -> None:
        super().__init__(what)
        self.what, self.typed, self.known, self.advice = what, typed, list(known), advice

    @property
    def is_a_slip(self) -> bool:
        return bool(self.slipped_from)

    @property
    def slipped_from(self) -> list[str]:
        """The known names that it is one letter from, or from a word of."""
        typed = fold(self.typed)

        def is_near(word: str) -> bool:
            return one_slip_apart(typed, word) or (len(word) > 3 and one_letter_wrong(typed, word))

        return [name for name in self.known if len(typed) > 2 and any(map(is_near, (fold(name), *fold(name).split())))]

    @property
    def replacements(self) -> list[str]:
        return nearest(self.typed, self.known)

    @property
    def cause(self) -> str:
        # Worked out on demand: the parser discards most of these unread, and spelling is slow.
        sentences = [f'No {self.what} matches "{brief(self.typed)}".']
        if close := self.replacements:
            sentences.append(f"Did you mean {listed(map(brief, close), 'or')}?")
        elif self.known and not (self.advice and len(self.known) > _SHORT_LIST):
            sentences.append(f"Choose {listed(map(brief, self.known), 'or')}.")
        return " ".join([*sentences, self.advice]).strip()


class BadValue(Malformed):
    """A typed or stored value is of the wrong kind, or out of range."""

    def __init__(self, found: object, expected: str, replacements: Iterable[str] = ()) -> None:
        super().__init__(f"Found {_shown(found)}, expected {expected}.", replacements=replacements)


def _shown(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case "":
            return "nothing"
        case str():
            return f'"{brief(value)}"'
        case list():
            return "a list"
        case dict():
            return "a table"
    return brief(str(value))
