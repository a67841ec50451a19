"""Telling a key that is held down from one that is pressed, where playing on unseen would matter.

A terminal reports only presses. Those of a held key come at a steady pace, and those of a burst all at once.
"""

from collections.abc import Callable, Iterator

from tui.keys.keymap import Key

SLOWEST_REPEAT = 0.11  # macOS repeats every 0.09 s by default, and the others faster
_AT_ONCE = 0.005


class HeldKeys:
    def __init__(self, is_guarded: Callable[[Key], bool]) -> None:
        self._is_guarded = is_guarded
        self._last: tuple[Key | None, float] = None, 0.0
        self.is_held = False
        self.waiting: Key | None = None  # until it is plain that no repeat follows it

    def sift(self, key: Key, time: float) -> Iterator[Key]:
        """The keys to act on now. Each is to be acted on before the next is asked for."""
        (last, then), self._last = self._last, (key, time)
        if key != last or time - then > SLOWEST_REPEAT:
            self.is_held = False
        elif time - then > _AT_ONCE:
            self.is_held, self.waiting = True, None
        yield from self.let_go()
        if not self._is_guarded(key):
            yield key
        elif not self.is_held:
            self.waiting = key  # a held key's first repeat comes late, and looks like a new press

    def let_go(self) -> Iterator[Key]:
        waiting, self.waiting = self.waiting, None
        if waiting:
            yield waiting
