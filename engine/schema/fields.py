"""A TOML table declared once, then read forgivingly and written tidily."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

import tomli
import tomli_w
from msgspec import NODEFAULT, Struct

from engine.common.errors import BadValue, Malformed
from engine.common.text import brief, fold, nearest
from engine.model.house_rules import Rules
from engine.schema import lists

S = TypeVar("S", bound=Struct)
Data = dict[str, Any]
Key = tuple[int, str]  # the id() of a table as it was parsed, and one of its keys

_MOST_MISFITS = 5
_UNUSED = "It is kept, but not used."
_UNUSABLE = "That entry cannot be used until this is put right."
_SUGGESTIONS = 200  # a file with more unknown keys than this is not worth spelling out


@dataclass
class Problems:
    """Everything wrong with a file, gathered so that it can all be said at once."""

    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    rules: Rules = field(default_factory=Rules)  # some defaults depend on them
    names: frozenset[str] = frozenset()  # of the file's own kinds and rooms, folded. Each is whole, whatever it holds
    at: Key = (0, "")  # the one being read
    keys: dict[str, Key] = field(default_factory=dict)  # at fault, by what is said of them

    def error(self, where: str, problem: object) -> None:
        self.errors.append(f"{where}: {problem}")
        self.keys[self.errors[-1]] = self.at

    def forgive(self, errors_before: int, outcome: str) -> bool:
        """Any errors since then become warnings. Says whether there were some."""
        if len(self.errors) == errors_before:
            return False
        for error in self.errors[errors_before:][:_MOST_MISFITS]:
            self.warnings.append(f"{error} {outcome}")
            self.keys[self.warnings[-1]] = self.keys.pop(error, self.at)
        del self.errors[errors_before:]
        return True


@dataclass(frozen=True, eq=False)
class Field:
    key: str
    read: Callable[[Any], Any] = lambda found: found
    attribute: str = ""
    aliases: tuple[str, ...] = ()
    write: Callable[[Any], Any] = lambda value: list(value) if isinstance(value, tuple) else value
    one: "Schema[Any] | None" = None
    many: "Schema[Any] | None" = None
    worded: Callable[[str], list[Any]] | None = None  # its entries, from one string in place of the list
    always: bool = False  # written even at its default
    added: bool = False  # since the first release, so a file may have used its key for something of its own
    is_dispensable: bool = False  # a release let an entry be used with any value here, so a slip does not stop it


@cache
def defaults_of(struct: type[Struct]) -> Data:
    """As msgspec.structs.fields would say, but without evaluating every annotation at each launch."""
    names, defaults = struct.__struct_fields__, getattr(struct, "__struct_defaults__", ())
    return dict(zip(names, (NODEFAULT,) * (len(names) - len(defaults)) + defaults, strict=True))


@lru_cache(maxsize=1024)
def plain_key(key: str) -> str:
    return re.sub(r"[ -]", "_", fold(key))


def toml_of(data: Data) -> str:
    """Prose keeps its lines, unless it holds a carriage return, which tomli-w would then drop."""
    text = tomli_w.dumps(data, multiline_strings=True)
    return tomli_w.dumps(data) if '"""' in text and "\\r\\n" in repr(data) else text


def _as_entries(known: Field, found: object, reading: Problems) -> object:
    if not (isinstance(found, str) and known.many and known.many.shorthand):
        return found
    if known.worded:
        return known.worded(found)
    return [found] if fold(found) in reading.names else lists.names(found, lambda name: fold(name) in reading.names)


class Schema(Generic[S]):
    def __init__(
        self,
        struct: type[S],
        *fields: Field,
        shorthand: bool = False,
        finish: Callable[[Data, str, Problems], None] | None = None,
    ) -> None:
        """With `shorthand`, a lone string stands for the first field. `finish` fills in and cross-checks."""
        self.struct, self.fields, self.shorthand, self.finish = struct, fields, shorthand, finish
        self._by_key = {key: one for one in fields for key in (one.key, *one.aliases)}
        self.defaults = defaults_of(struct)
        self._required = [one for one in fields if self.defaults[one.attribute or one.key] is NODEFAULT]

    def field_for(self, key: str) -> Field | None:
        return self._by_key.get(key) or self._by_key.get(plain_key(key))

    def is_unset(self, value: S, one: Field) -> bool:
        return bool(getattr(value, one.attribute or one.key) == self.defaults[one.attribute or one.key])

    def read(self, data: object, where: str, reading: Problems, *, sparing: bool = False) -> S | None:
        if self.shorthand and isinstance(data, str):
            data = {self.fields[0].key: data}
        if not isinstance(data, dict):
            reading.error(where, BadValue(data, "a name in quotes or a table" if self.shorthand else "a table"))
            return None
        values = self.read_values(data, where, reading, sparing=sparing)
        if any((one.attribute or one.key) not in values for one in self._required):
            return None
        if self.finish:
            self.finish(values, where, reading)
        return self.struct(**values)

    def read_all(self, entries: object, where: str, reading: Problems) -> tuple[S, ...]:
        if self.shorthand and isinstance(entries, dict):
            entries = [entries] if entries else []
        if not isinstance(entries, list):
            reading.error(where, BadValue(entries, "a list, or entries with [[double brackets]]"))
            return ()
        read = (self.read(entry, self._place(where, at, entry), reading) for at, entry in enumerate(entries, 1))
        return tuple(one for one in read if one is not None)

    def read_each(self, entries: list[Any], where: str, reading: Problems) -> tuple[tuple[S, ...], list[Any]]:
        """A slip costs only its own entry. One that has not even a name is given back, to be kept as it is."""
        read, unread, its_key = [], [], reading.at
        for at, entry in enumerate(entries, 1):
            errors, reading.at = len(reading.errors), its_key
            one = self.read(entry, self._place(where, at, entry), reading, sparing=True)
            if reading.forgive(errors, _UNUSED) or one is None:
                unread.append(entry)
            else:
                read.append(one)
        return tuple(read), unread

    def read_values(self, data: Data, where: str, reading: Problems, *, sparing: bool = False) -> Data:
        """What cannot be read is kept among the unknown keys if its field was added, or else if `sparing`."""
        values: Data = {}
        unknown: Data = {}
        seen: dict[str, str] = {}
        for key, found in data.items():
            known, reading.at = self.field_for(key), (id(data), key)
            if known is None:
                unknown[key] = found
                self._warn_of(key, where, reading)
                continue
            place, errors = f"{where}, {known.key}" if where else known.key, len(reading.errors)
            if known.added and known.many and isinstance(found, list):
                entries, unread = known.many.read_each(found, place, reading)
                value = known.read(entries)
                unknown |= {key: unread} if unread else {}
            else:
                value = self.read_field(known, found, place, reading)
            may_be_spared = known.added or (sparing and known not in self._required)
            if may_be_spared and reading.forgive(
                errors, _UNUSABLE if sparing and not known.is_dispensable else _UNUSED
            ):
                unknown[key] = found
            elif seen.setdefault(known.key, key) != key:
                reading.error(place, f"Given twice, as {brief(seen[known.key])} and as {brief(key)}. Keep one.")
            elif value is not None:
                values[known.attribute or known.key] = value
        for missing in (one.key for one in self._required if one.key not in seen):
            reading.error(where, f"The key {missing} is missing.")
        if unknown:
            values["extra"] = tomli_w.dumps(unknown)
        return values

    def write(self, value: S) -> Data:
        data: Data = {}
        for one in self.fields:
            attribute = one.attribute or one.key
            held = getattr(value, attribute)
            if held is None or (held == self.defaults[attribute] and not one.always):
                continue
            if one.many:
                data[one.key] = one.many.write_all(one.write(held))
            else:
                data[one.key] = one.one.write_all([held])[0] if one.one else one.write(held)
        for key, held in tomli.loads(extra).items() if (extra := getattr(value, "extra", "")) else ():
            known = self.field_for(key)
            if known is None or self.is_unset(value, known):
                data.pop(known.key if known else key, None)
                data[key] = held
            elif known.many and isinstance(held, list):
                data[known.key] += held
            else:  # we now need a key that the file used for something else, so its value is kept beside ours
                data[f"was_{key}"] = held
        return data

    def write_all(self, values: Sequence[S]) -> list[Any]:
        first = self.fields[0].key
        entries = map(self.write, values)
        return [entry[first] if self.shorthand and list(entry) == [first] else entry for entry in entries]

    def read_field(self, known: Field, found: object, place: str, reading: Problems) -> Any:
        if known.one:
            return known.one.read(found, place, reading)
        errors = len(reading.errors)
        try:
            if known.many:
                found = known.many.read_all(_as_entries(known, found, reading), place, reading)
            return known.read(found)
        except Malformed as bad:
            if len(reading.errors) == errors:  # else it only follows from a fault that is listed
                reading.error(place, bad)
            return None

    def _place(self, where: str, at: int, entry: object) -> str:
        if isinstance(entry, dict):
            first = self.fields[0]
            entry = next((found for key, found in entry.items() if self.field_for(key) is first), None)
        return f"{where} {at} ({brief(entry, 40)})" if isinstance(entry, str) and entry else f"{where} {at}"

    def _warn_of(self, key: str, where: str, reading: Problems) -> None:
        keys = [one.key for one in self.fields]
        close = nearest(key, self._by_key, most=1) if len(reading.warnings) < _SUGGESTIONS else []
        advice = f"Did you mean {close[0]}?" if close else f"Known keys: {', '.join(keys)}."
        reading.warnings.append(f'{where or "top level"}: Unknown key "{brief(key)}" is kept but not used. {advice}')
