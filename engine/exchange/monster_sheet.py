"""A bestiary from a spreadsheet's rows. One bad row refuses them all."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from engine.common.errors import BadValue, Malformed
from engine.common.text import brief, counted, fold, listed, nearest
from engine.exchange import cells, headings, layout, spreadsheet
from engine.exchange.headings import OTHER_KEYS, Column
from engine.exchange.layout import Placed
from engine.exchange.spreadsheet import Row
from engine.model import lore
from engine.model.state import Kind
from engine.schema import lists
from engine.schema.fields import Data, Reading, Table
from engine.schema.tables import KIND

_NUMBERS = ("level", "pr", "max_hp", "damage")
_LISTS = ("resists", "weak_to", "weapons", "spells", "conditions")

# A campaign file may have used a newer key for something of its own, but here a wrong shape can only be a slip.
_KIND = Table(Kind, *(dataclasses.replace(field, added=False) for field in KIND.fields))
_MOST_ERRORS = 20
_HEROES_HEADINGS = {"class", "armor", "helm", "shield", "traits"}


def read(raw: bytes) -> tuple[tuple[Kind, ...], list[str]]:
    """The kinds, and what the Maze Controller should know of how they were read."""
    sheet = spreadsheet.read(raw, headings.worth)
    if not sheet.rows:
        raise Malformed(
            "No row of headings has a column called name. The others may be level, pr, hp, damage and so on."
        )
    if _HEROES_HEADINGS.issubset(map(fold, sheet.rows[0].cells)):
        raise Malformed("Its rows are heroes, and import takes only monsters and encounters.")
    reading, (rows, asides) = Reading(), layout.sorted_out(sheet.rows)
    kinds: dict[str, tuple[Row, Kind]] = {}
    for row, columns, _ in rows:
        if len(reading.errors) >= _MOST_ERRORS:
            break
        if kind := _kind_in(row, columns, sheet.separator, reading):
            if (first := kinds.setdefault(fold(kind.name), (row, kind))[0]) is not row:
                reading.error(
                    f"line {row.line}", f"{brief(kind.name)} is on line {first.line} too. Each needs its own name."
                )
            reading.warnings += (
                f"line {row.line}: {one}" for one in lore.slips(kind.resists + kind.weak_to, lore.WEAPON_KINDS)
            )
    if reading.errors:
        raise Malformed("\n".join(reading.errors))
    if not kinds:
        raise Malformed(f"It has headings, on line {sheet.rows[0].line}, and no monsters under them.")
    return tuple(kind for _, kind in kinds.values()), [*sheet.remarks, *_remarks(rows, asides), *reading.warnings]


def _kind_in(row: Row, columns: list[Column], separator: str, reading: Reading) -> Kind | None:
    where, errors = f"line {row.line}", len(reading.errors)
    if any(row.cells[len(columns) :]):
        cause = f"It has {len(row.cells)} cells, under {counted(len(columns), 'heading')}."
        reading.error(where, f'{cause} A cell with "{separator}" in it needs double quotes.'.replace("\t", "tab"))
        return None
    data: Data = {}
    notes: list[str] = []
    unknown: list[str] = []
    for at, ((heading, key), cell) in enumerate(zip(columns, row.cells, strict=False)):
        if key and at in row.errors:
            reading.error(f"{where}, {brief(heading)}", f"Found {cell}, which is a spreadsheet's error.")
        elif key == "name" and at in row.totals:
            reading.error(where, f"It looks like a row of totals. Delete it or, for a monster, write '{cell}.")
        elif cell and key in ("notes", ""):
            (notes if key else unknown).append(cell if key else f"{heading}: {cell}")
        elif cell.isdigit() and headings.counts_dice(columns[at]):
            reading.error(f"{where}, {brief(heading)}", BadValue(cell, f"the dice in full, such as {brief(cell)}d12"))
        elif cell:
            try:
                _add(data, key, _value(key, cell, separator))
            except Malformed as bad:
                reading.error(f"{where}, {brief(heading)}", bad)
    if "name" not in data:
        reading.errors += [f"{where}: The monster has no name."] * (len(reading.errors) == errors)
        return None
    extra = data.pop(OTHER_KEYS, "")
    kind = _KIND.read(data | {"notes": "\n".join(notes + unknown)}, f"{where} ({brief(data['name'], 40)})", reading)
    return replace(kind, extra=extra) if kind and len(reading.errors) == errors else None


def _value(key: str, cell: str, separator: str) -> Any:
    if key in _NUMBERS:
        return None if lists.is_nothing(cell) else cells.number(cell, separator)
    if key in _LISTS:
        return cells.entries(cell, key)
    return _other_keys(cell) if key == OTHER_KEYS else cell


def _other_keys(cell: str) -> str:
    found = cells.toml_value(cell) if cell.startswith("{") else None
    values = KIND.read_values(found, "", Reading()) if isinstance(found, dict) else {}
    if list(values) != ["extra"]:
        raise BadValue(cell, 'keys that have no column, such as { habitat = "caves" }')
    return str(values["extra"])


def _add(data: Data, key: str, value: Any) -> None:
    """Two columns may hold one key: lists are joined, and anything else must agree."""
    if key in _LISTS:
        data[key] = data.get(key, []) + value
    elif value is not None and data.setdefault(key, value) != value:
        raise Malformed(f'Found "{brief(str(value))}", but another column gives {key} as "{brief(str(data[key]))}".')


def _remarks(rows: list[Placed], asides: list[Row]) -> Iterator[str]:
    if asides:
        yield f"Passed over, as a heading or a comment: {_by_line(asides)}"
    if unknown := dict.fromkeys(column.heading for one in rows for column, _ in one.filled if not column.key):
        known = [field.key for field in KIND.fields]
        near = ((one, nearest(one, known, most=1, likeness=0.75)) for one in list(unknown)[:_MOST_ERRORS])
        names = (brief(one, 30) + "".join(f" (did you mean {key}?)" for key in keys) for one, keys in near)
        yield f"Kept in the notes: {listed(names)}"
    if 0 < len(bare := [one.row for one in rows if one.lone_cell]) < len(rows):
        yield f"Only a name, so a monster of level 1: {_by_line(bare)}. If one is a heading, put # before it"


def _by_line(rows: list[Row]) -> str:
    return listed(f"{brief(next(filter(None, row.cells)), 30)} (line {row.line})" for row in rows)
