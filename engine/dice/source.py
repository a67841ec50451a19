"""The source of every face: the table's real dice first, then chance."""

from collections import deque
from collections.abc import Iterable
from random import Random

from engine.common.errors import Illegal, Refusal


class FaceNeeded(Refusal):
    """The typed faces ran out, and the app may not roll its own."""

    def __init__(self, sides: int, purpose: str, wanted: int) -> None:
        super().__init__(f"Real dice are on: {purpose} needs {wanted}d{sides}. End the command with dice FACE…")
        self.sides, self.purpose, self.wanted = sides, purpose, wanted


class Dice:
    """The faces of one command. With no `chance`, only typed faces are used."""

    def __init__(self, chance: Random | None, typed: Iterable[int] = ()) -> None:
        self._chance = chance
        self._typed = deque(typed)
        self.used: list[int] = []

    @property
    def typed_left(self) -> int:
        return len(self._typed)

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        faces: list[int] = []
        while self._typed and len(faces) < count:
            face = self._typed.popleft()
            if not 1 <= face <= sides:
                raise Illegal(f"A d{sides} cannot show {face}. It was wanted for {purpose}.")
            faces.append(face)
        if missing := count - len(faces):
            if self._chance is None:
                raise FaceNeeded(sides, purpose, missing)
            # random() is the one generator that Python keeps the same from release to release.
            uniform = self._chance.random
            faces += [int(uniform() * sides) + 1 for _ in range(missing)]
        self.used += faces
        return faces

    def refuse_leftovers(self) -> None:
        if self._typed:
            spare = " ".join(map(str, list(self._typed)[:12]))
            raise Illegal(f"Dice left over: {spare}. The command used {len(self.used)} of the faces given.")
