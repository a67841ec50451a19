"""The source of every face: the table's real dice first, then those kept from an earlier go, then chance."""

from collections import deque
from collections.abc import Iterable
from math import floor
from random import Random
from typing import NamedTuple

from msgspec import Struct

from engine.common import limits
from engine.common.errors import Illegal, Refusal

Whose = tuple[int | str, ...]  # ids of the roller and their target, or the name of a kind


# The purposes that can take over each other's dice.
_SORTS = {"check": "attack", "escape": "attack", "healing": "damage", "roll": "damage"}
_SORTS |= {"check again": "attack again", "escape again": "attack again"}


class Purpose(Struct, frozen=True):
    """What dice are wanted for. `name` and `whose` find them again in a replay, and `words` ask for them."""

    name: str
    words: str
    whose: Whose = ()


UNSTATED = Purpose("", "")  # for dice that nobody sees


class Total(NamedTuple):
    """Among real dice: all the plain dice of one sum, added up at the table."""

    value: int

    def __str__(self) -> str:
        return f"total {self.value}"


Face = int | Total


class Throw(Struct, frozen=True):
    """Dice that were rolled together. With no sides, its one face is a Total."""

    purpose: str
    sides: int
    faces: tuple[int, ...]
    whose: Whose = ()
    typed: int = 0  # how many of the faces, from the first, were real dice

    @property
    def as_typed(self) -> tuple[Face, ...]:
        return self.faces if self.sides else (Total(self.faces[0]),)


class FaceNeeded(Refusal):
    """The typed faces ran out, and the app may not roll its own."""

    def __init__(self, sides: int, purpose: str, wanted: int) -> None:
        super().__init__(f"Real dice are on: {purpose} needs {wanted}d{sides}. End the command with dice FACE…")
        self.sides, self.purpose, self.wanted = sides, purpose, wanted
        self.totals = range(0)  # what the sum that it is for could come to


class Dice:
    """The faces of one command. With no `chance`, none is made up."""

    __slots__ = ("_chance", "_kept", "_rolled", "_spare", "_typed", "throws", "typed_so_far")
    are_seen = True

    def __init__(
        self, chance: Random | None, typed: Iterable[Face] = (), kept: Iterable[Throw] = (), spare: Iterable[Throw] = ()
    ) -> None:
        """Of those `kept`, the `spare` may go to someone else's roll of the same sort."""
        self._spare = list(dict.fromkeys((one.purpose, one.whose, one.sides) for one in spare)) if spare else []
        self._chance = chance
        self._typed = list(typed)[::-1] if typed else []  # the next is last
        self._kept: dict[tuple[str, Whose, int], deque[tuple[int, bool]]] = {}
        for throw in kept:
            faces = ((face, at < throw.typed) for at, face in enumerate(throw.faces))
            self._kept.setdefault((throw.purpose, throw.whose, throw.sides), deque()).extend(faces)
        self.throws: list[Throw] = []
        self.typed_so_far = self._rolled = 0

    @property
    def used(self) -> tuple[int, ...]:
        return tuple(face for throw in self.throws if throw.sides for face in throw.faces)

    def total(self, possible: range, purpose: Purpose) -> int | None:
        """The total that was given for a whole sum of dice, if one was."""
        if self._typed and isinstance(given := self._typed[-1], Total):
            total = given.value
            if total not in possible:
                span = f"{possible[0]} to {possible[-1]}"
                raise Illegal(f"The dice for {purpose.words} cannot total {total}: they give {span}, before any bonus.")
            self._typed.pop()
        elif self._typed or not (kept := self._kept_for(purpose, 0)) or (total := kept.popleft()[0]) not in possible:
            return None
        self.throws.append(Throw(purpose.name, 0, (total,), purpose.whose, 1))
        return total

    @property
    def may_hold_a_total(self) -> bool:
        return bool(self._typed or self._kept)

    def roll(self, count: int, sides: int, purpose: Purpose) -> list[int]:
        self._rolled += count
        if self._rolled > limits.DICE_A_COMMAND:
            raise Illegal(f"That would roll more than {limits.DICE_A_COMMAND:,} dice, the limit for one command.")
        faces: list[int] = []
        while self._typed and len(faces) < count:
            face = self._typed.pop()
            if isinstance(face, Total):
                raise Illegal(
                    f"A total stands for all the plain dice of one sum, but a face is wanted for {purpose.words}."
                )
            if not 1 <= face <= sides:
                raise Illegal(f"A d{sides} cannot show {face}. It was wanted for {purpose.words}.")
            faces.append(face)
        typed = len(faces)
        kept = self._kept_for(purpose, sides) if self._kept else None
        while kept and len(faces) < count:
            face, was_typed = kept.popleft()
            faces.append(face)
            typed += was_typed
        if missing := count - len(faces):
            if self._chance is None:
                raise FaceNeeded(sides, purpose.words, missing)
            faces += _by_chance(self._chance, missing, sides)
        self.throws.append(Throw(purpose.name, sides, tuple(faces), purpose.whose, typed))
        self.typed_so_far += typed
        return faces

    def _kept_for(self, purpose: Purpose, sides: int) -> deque[tuple[int, bool]] | None:
        key = purpose.name, purpose.whose, sides
        if key not in self._kept:
            sort = _SORTS.get(purpose.name, purpose.name)
            if like := next(
                (one for one in self._spare if (_SORTS.get(one[0], one[0]), one[2]) == (sort, sides)), None
            ):
                self._spare.remove(like)
                self._kept[key] = self._kept.pop(like)
        return self._kept.get(key)

    def refuse_leftovers(self) -> None:
        if self._typed:
            spare = " ".join(map(str, self._typed[:-13:-1]))
            raise Illegal(f"Dice left over: {spare}. The command used {len(self.used)} of the faces given.")


class UnseenDice(Dice):
    """The same faces by chance, with no record of them. They serve any number of commands, as a forecast needs."""

    __slots__ = ()
    are_seen = False
    _chance: Random

    def roll(self, count: int, sides: int, purpose: Purpose) -> list[int]:
        return [floor(self._chance.random() * sides) + 1] if count == 1 else _by_chance(self._chance, count, sides)


def _by_chance(chance: Random, count: int, sides: int) -> list[int]:
    uniform = chance.random  # the one generator that Python keeps the same from release to release
    span = float(sides)  # converted once, and not for each die
    return [floor(uniform() * span) + 1 for _ in range(count)]
