"""Playing only as many fights as a question needs, and searching for the fight that earns a verdict."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from engine.forecast import verdicts
from engine.forecast.fights import Matchup
from engine.forecast.tally import Tally
from engine.forecast.verdicts import VERDICTS, severity
from engine.forecast.workers import Workers

R = TypeVar("R", bound=Hashable)  # a rung: one version of the fight

_FIRST_BATCH = 24
_TO_STEER, _TO_REPORT, _TO_CONFIRM = 150, 180, 1500  # fights
_ACTIONS = 130_000
_STEERING_Z = 1.2  # loose, since a wrong turn can be put right
_MOST_CLIMBS = 3
_FIRST_STRIDE = 4  # rungs, at most
_NEAR, _WORTH_CONFIRMING = 0.3, 0.45  # from the middle of a verdict, whose edges are 0.5 from it


def sample(workers: Workers, matchup: Matchup, tally: Tally, most: int, is_enough: Callable[[Tally], bool]) -> Tally:
    """Adds batches to the tally. Their sizes are fixed, so it stops at the same fight on any machine."""
    while not tally.fights or (tally.fights < most and not is_enough(tally)):
        played = tally.fights
        workers.play(matchup, range(played, played + max(_FIRST_BATCH, played // 3)), tally.add)
    return tally


class Tuned(NamedTuple, Generic[R]):
    rung: R
    tally: Tally

    @property
    def verdict(self) -> str:
        return verdicts.verdict_of(self.tally)

    def __str__(self) -> str:
        is_near_an_edge = severity(self.tally) > 0.5 and abs(severity(self.tally) % 1 - 0.5) > 0.35
        only_just = ", but only just" * (is_near_an_edge and not verdicts.is_sure(self.tally))
        return f"{self.verdict}{only_just} (house scale): {verdicts.in_words(self.tally)}"


class Tuning(Generic[R]):
    """For the version of a fight that lies nearest to the middle of a verdict, and so is the surest to keep it."""

    def __init__(
        self,
        workers: Workers,
        verdict: str,
        stage: Callable[[R], Matchup],
        tell: Callable[[R], None],
        effort: int = _ACTIONS,
    ) -> None:
        """`tell` hears of each version as it is tried. Past `effort` actions, no more are played just to be surer."""
        self._workers, self._verdict, self._stage, self._tell = workers, verdict, stage, tell
        self._effort = effort
        self._aim = VERDICTS.index(verdict) + 0.5
        self._tallies: dict[R, Tally] = {}

    @property
    def is_met(self) -> bool:
        return verdicts.is_surely(self.nearest().tally, self._verdict)

    @property
    def is_done(self) -> bool:
        """Met, and not at the edge: a massacre is surely deadly, but is not what was asked for."""
        return self._will_do(self.nearest().tally)

    def nearest(self) -> Tuned[R]:
        def fault(rung: R) -> tuple[bool, float]:
            tally = self._tallies[rung]
            return not verdicts.is_surely(tally, self._verdict), self._miss(tally)

        rung = min(self._tallies, key=fault)
        return Tuned(rung, self._tallies[rung])

    def best(self, fights: int = 0, actions: int = 0) -> Tuned[R]:
        """The nearest, once it has been played enough to be quoted, and for so many fights or actions."""

        def is_enough(tally: Tally) -> bool:
            return tally.fights >= _TO_REPORT and (tally.fights >= fights or tally.actions >= actions)

        while not is_enough((found := self.nearest()).tally):
            self._sample(found.rung, max(fights, _TO_REPORT), is_enough)
        return found

    def confirm(self, rung: R, most: int = _TO_CONFIRM) -> None:
        """Play it until it surely has the verdict, or surely has not."""
        self._sample(rung, most, self._is_settled)

    def climb(self, ladder: Sequence[R], at: int) -> list[R]:
        """Search rungs that get ever harder, from one of them. Returns the one or two at which it ended."""
        for _ in range(_MOST_CLIMBS):
            ends = self._bracket(ladder, at)
            if self.is_done:
                break
            # A few fights may have misled it. If more show that an end is on the wrong side, go on from there.
            sides = {end: self._is_too_easy(self._tallies[ladder[end]]) for end in ends}
            replayed = {end: self._sample(ladder[end], _TO_STEER, self._will_do) for end in ends}
            wrong = [end for end in ends if self._is_too_easy(replayed[end]) != sides[end]]
            if self.is_done or not wrong or all(self._miss(replayed[end]) < _NEAR for end in wrong):
                break
            at = wrong[0]
        for end in sorted(ends, key=lambda end: self._miss(self._tallies[ladder[end]])):
            if not self.is_done and self._miss(self._tallies[ladder[end]]) < _WORTH_CONFIRMING:
                self.confirm(ladder[end])
        return [ladder[end] for end in ends]

    def _bracket(self, ladder: Sequence[R], at: int) -> list[int]:
        """The places of the rungs on either side of the aim, or of one that will do."""
        easier, harder, stride = -1, len(ladder), min(_FIRST_STRIDE, max(1, (at + 1) // 3))
        while harder - easier > 1:
            tally = self._sample(ladder[at], _TO_STEER, self._shows_the_way)
            if self._will_do(tally):
                return [at]
            easier, harder = (at, harder) if self._is_too_easy(tally) else (easier, at)
            if harder == len(ladder):
                at, stride = min(at + stride, harder - 1), stride * 2
            elif easier < 0:
                at, stride = max(at - stride, 0), stride * 2
            else:
                at = (easier + harder) // 2
        return [end for end in (easier, harder) if 0 <= end < len(ladder)]

    def _sample(self, rung: R, most: int, is_enough: Callable[[Tally], bool]) -> Tally:
        self._tell(rung)
        return sample(self._workers, self._stage(rung), self._tallies.setdefault(rung, Tally()), most, is_enough)

    def _miss(self, tally: Tally) -> float:
        return abs(severity(tally) - self._aim)

    def _is_too_easy(self, tally: Tally) -> bool:
        return severity(tally) < self._aim

    def _will_do(self, tally: Tally) -> bool:
        is_good_enough = self._is_spent and tally.fights >= _TO_STEER
        return self._miss(tally) < _NEAR and (is_good_enough or verdicts.is_surely(tally, self._verdict))

    @property
    def _is_spent(self) -> bool:
        return sum(one.actions for one in self._tallies.values()) > self._effort

    def _is_settled(self, tally: Tally) -> bool:
        return (
            self._is_spent or verdicts.is_surely(tally, self._verdict) or verdicts.is_surely_not(tally, self._verdict)
        )

    def _shows_the_way(self, tally: Tally) -> bool:
        is_off = not severity(tally, -_STEERING_Z) <= self._aim <= severity(tally, _STEERING_Z)
        return is_off or self._will_do(tally)
