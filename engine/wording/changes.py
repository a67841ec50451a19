"""How one state of the campaign differs from another, the weightiest first.

The comparison walks whatever fields the state has, so a new one is named without being declared here.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.common.text import brief
from engine.model.state import SHELVES, Campaign, Creature
from engine.wording.spans import Span

# Better words than a field's own name. What is gained or lost on a shelf speaks for itself.
_WORDS = {
    **dict.fromkeys((*SHELVES, "conditions", "maims"), ""),
    "hp": "HP",
    "max_hp": "maximum HP",
    "sp": "SP",
    "max_sp": "maximum SP",
    "xp": "experience",
    "pr": "P.R.",
    "rona": "RONA",
    "active": "turn",
    "seats": "order",
    "begun": "turns begun",
    "done": "turns over",
    "drawn": "in hand",
    "aims": "last attacks",
    "escapes": "escapes due",
    "encounters": "rooms",
    "memories": "play in rooms",
    "questions": "open questions",
}
_HOLDING_IDS = {"id", "active", "begun", "done", "acted", "foe", "passed", "failed", "clock", "behind"}
_HOLDING_IDS |= {"fumbler", "target"}
_LONGEST = 40


def changes(before: Campaign, after: Campaign) -> list[Span]:
    everyone = before.creatures | after.creatures
    compare = _Comparison({key: one.label for key, one in everyone.items()})
    pairs = [(before.creatures.get(one), after.creatures.get(one)) for one in everyone]
    told = [(text, "bad") for old, new in pairs if (text := _fate(old, new))]
    staying = [(old, new) for old, new in pairs if old and new]
    for old, new in sorted(staying, key=lambda pair: pair[0].hp == pair[1].hp):
        if details := ", ".join(compare.values(replace(old, dead=new.dead), new)):
            told.append((f"{new.label} {details}", ""))
    for side in ("party", "monsters"):
        if _is_reordered(*(dict.fromkeys(one.id for one in getattr(state, side)) for state in (before, after))):
            told.append((f"{side}: in another order", ""))
    # Nobody ever sees an id.
    rest = replace(before, creatures=after.creatures, last_id=after.last_id, enlisted=after.enlisted)
    told += [(text, "") for text in compare.values(rest, after)]
    return told or [("nothing else changes", "dim")]


def _fate(old: Creature | None, new: Creature | None) -> str:
    if old and new:
        return f"{new.label} {'dies' if new.dead else 'lives'}" * (old.dead != new.dead)
    return f"{old.label} is not there" if old else f"{new.label} is there" if new else ""


def _is_reordered(old: dict[Any, Any], new: dict[Any, Any]) -> bool:
    return [key for key in old if key in new] != [key for key in new if key in old]


class _Comparison:
    def __init__(self, labels: dict[int, str]) -> None:
        self._labels = labels

    def values(self, old: Any, new: Any, field: str = "") -> Iterator[str]:
        if old == new:
            return
        word = _WORDS.get(field, field.replace("_", " "))
        if isinstance(old, Struct) and isinstance(new, Struct):
            for name in new.__struct_fields__:
                yield from (
                    f"{word} {one}".strip() for one in self.values(getattr(old, name), getattr(new, name), name)
                )
        elif isinstance(new, tuple | frozenset | dict):
            yield f"{word}{': ' * bool(word)}{', '.join(self._members(old, new, field))}"
        elif isinstance(old, Struct) or isinstance(new, Struct):
            yield f"there is {'now a' if old is None else 'no'} {word}"
        elif isinstance(new, bool):
            yield f"{'now' if new else 'no longer'} {word}"
        else:
            was, now = self._name(old, field), self._name(new, field)
            yield f"{word} {was} → {now}" if was != now else f"{word} changed"

    def _members(self, old: Any, new: Any, field: str) -> Iterator[str]:
        had, has = self._by_name(old, field), self._by_name(new, field)
        yield from (f"gains {key[0]}" for key in has if key not in had)
        yield from (f"loses {key[0]}" for key in had if key not in has)
        for key, one in has.items():
            if details := ", ".join(self.values(had.get(key, one), one)):
                yield f"{key[0]} ({details})"
        if _is_reordered(had, has):
            yield "in another order"

    def _by_name(self, members: Any, field: str) -> dict[tuple[str, int], Any]:
        """Namesakes are told apart by which comes first."""
        if isinstance(members, dict):
            return {(str(key), 1): one for key, one in members.items()}
        named, seen = {}, Counter[str]()
        for one in sorted(members) if isinstance(members, frozenset) else members:
            seen[name := self._name(one, field)] += 1
            named[name, seen[name]] = one
        return named

    def _name(self, value: Any, field: str) -> str:
        if isinstance(value, Struct):
            key = "name" if getattr(value, "name", "") else value.__struct_fields__[0]
            first = getattr(value, key)
            return self._name(first, key) if first else "one"
        if isinstance(value, int) and field in _HOLDING_IDS:
            return self._labels.get(value, "someone")
        return "none" if value in (None, "") else brief(str(value), _LONGEST)
