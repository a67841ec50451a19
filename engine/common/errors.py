"""Every error whose message is meant for the Maze Controller."""

from collections.abc import Iterable

from engine.common.text import brief, listed, nearest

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


class Malformed(Refusal):
    """The words do not fit the command."""


class Illegal(Refusal):
    """The command is understood, and the rules forbid it."""


class Ambiguous(Refusal):
    def __init__(self, typed: str, matches: Iterable[str]) -> None:
        super().__init__(f'"{brief(typed)}" could be {listed(map(brief, matches), "or")}.')


class Unknown(Refusal):
    """Nothing goes by the name typed."""

    def __init__(self, what: str, typed: str, known: Iterable[str], advice: str = "") -> None:
        super().__init__(what, typed)
        self.what, self.typed, self.known, self.advice = what, typed, list(known), advice

    def __str__(self) -> str:
        # Worked out on demand: the parser discards most of these unread, and spelling is slow.
        sentences = [f'No {self.what} matches "{brief(self.typed)}".']
        if close := nearest(self.typed, self.known):
            sentences.append(f"Did you mean {listed(map(brief, close), 'or')}?")
        elif self.known and not (self.advice and len(self.known) > _SHORT_LIST):
            sentences.append(f"Choose {listed(map(brief, self.known), 'or')}.")
        return " ".join([*sentences, self.advice]).strip()


class BadValue(Malformed):
    """A typed or stored value is of the wrong kind, or out of range."""

    def __init__(self, found: object, expected: str) -> None:
        super().__init__(f"Found {_shown(found)}, expected {expected}.")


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
