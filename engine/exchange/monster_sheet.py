"""A bestiary from a spreadsheet's rows. One bad row refuses them all."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from engine.common.errors import BadValue, FileProblem, Malformed
from engine.common.text import brief, counted, fold, listed, nearest
from engine.exchange import cells, delimited, headings, layout, workbooks
from engine.exchange.headings import OTHER_KEYS
from engine.exchange.layout import HeadedRow
from engine.exchange.spreadsheet import Grid, GridRow
from engine.model.state import Kind
from engine.schema import gear, lists
from engine.schema.entries import KIND
from engine.schema.fields import Data, Problems, Schema

_NUMBERS = ("level", "pr", "max_hp", "damage")
_LISTS = ("resists", "weak_to", "weapons", "spells", "conditions")

# A campaign file may have used a newer key for something of its own, but here a wrong shape can only be a slip.
_KIND = Schema(Kind, *(dataclasses.replace(field, added=False) for field in KIND.fields))
_MOST_ERRORS = 20
_WORKBOOK, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DEFAULTS = {
    "level": "level 1",
    "pr": "P.R. 6",
    "max_hp": "hit points by level",
    "damage": "damage by level",
}


def read(raw: bytes) -> tuple[tuple[Kind, ...], list[str]]:
    """The kinds, and what the Maze Controller should know of how they were read."""
    sheets, remarks = _sheets_in(raw)
    rows, asides, unread = _laid_out(sheets)
    reading, are_fuller = Problems(), any(len(one.row.filled) > 1 for one in rows)
    kinds: dict[str, tuple[HeadedRow, Kind]] = {}
    for one in rows:
        if doubt := layout.doubt_about(one, others_are_fuller=are_fuller):
            reading.error(one.row.where, doubt)
        elif (kind := _kind_in(one, reading)) and (
            first := kinds.setdefault(fold(kind.name), (one, kind))[0]
        ) is not one:
            reading.error(one.row.where, f"{brief(kind.name)} is on {first.row.where} too. Each needs its own name.")
    if errors := reading.errors:
        total = [f"That is {_MOST_ERRORS} of {len(errors):,} errors."] * (len(errors) > _MOST_ERRORS)
        raise Malformed("\n".join(errors[:_MOST_ERRORS] + total + remarks))
    remarks += [*_defaulted(list(kinds.values())), *unread, *_remarks(rows, asides), *reading.warnings]
    return tuple(kind for _, kind in kinds.values()), remarks


def _sheets_in(raw: bytes) -> tuple[list[Grid], list[str]]:
    """By what the file is, whatever it is called."""
    if raw.startswith(_OLD_WORKBOOK):
        raise FileProblem("It is an older workbook, or has a password. Save it as .xlsx with none, or as CSV.")
    if raw.startswith(_WORKBOOK):
        return workbooks.read(raw), []
    sheet, notices = delimited.read(raw)
    return [sheet], notices


def _laid_out(sheets: list[Grid]) -> tuple[list[HeadedRow], list[GridRow], list[str]]:
    """The rows of every sheet that lists monsters, what they pass over, and why any other sheet was not read."""
    rows, asides, unread, refusals = [], [], [], []
    for sheet in [one for one in sheets if one.rows] or [Grid([])]:
        try:
            if sheet.hidden:
                raise Malformed("It is a hidden sheet.")
            placed, passed = layout.sorted_out(sheet)
            rows += placed
            asides += passed
        except Malformed as bad:
            refusals.append(bad)
            unread.append(f"The sheet {brief(sheet.name, 31)} was not read. {bad}")
    if not rows:
        raise Malformed("\n".join(unread)) if unread[1:] else refusals[0]
    return rows, asides, unread


def _kind_in(one: HeadedRow, reading: Problems) -> Kind | None:
    row, columns, separator = one
    where, errors = row.where, len(reading.errors)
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
                values, is_whole = _values(key, cell, separator)
                for own, value in values.items():
                    _add(data, own, value)
                unknown += [f"{heading}: {cell}"] * (not is_whole)
            except Malformed as bad:
                reading.error(f"{where}, {brief(heading)}", bad)
    if "name" not in data:
        reading.errors += [f"{where}: The monster has no name. If the row is no monster, put # before it."] * (
            len(reading.errors) == errors
        )
        return None
    extra = data.pop(OTHER_KEYS, "")
    kind = _KIND.read(data | {"notes": "\n".join(notes + unknown)}, f"{where} ({brief(data['name'], 40)})", reading)
    return replace(kind, extra=extra) if kind and len(reading.errors) == errors else None


def _values(key: str, cell: str, separator: str) -> tuple[Data, bool]:
    """What a cell says, by key, and whether that is all that it says."""
    if key in _LISTS:
        return {key: cells.entries(cell, key)}, True
    if key not in _NUMBERS:
        return {key: _other_keys(cell) if key == OTHER_KEYS else cell}, True
    if lists.is_nothing(cell):
        return {}, True
    if key == "damage" and len(attacks := gear.arms(cell)) > 1 and all(isinstance(one, dict) for one in attacks):
        return {"weapons": attacks}, True
    amount, is_whole = cells.amount(cell, key)
    return {key: cells.number(amount, separator)}, is_whole


def _other_keys(cell: str) -> str:
    found = cells.toml_value(cell) if cell.startswith("{") else None
    values = KIND.read_values(found, "", Problems()) if isinstance(found, dict) else {}
    if list(values) != ["extra"]:
        raise BadValue(cell, 'keys that have no column, such as { habitat = "caves" }')
    return str(values["extra"])


def _add(data: Data, key: str, value: Any) -> None:
    """Two columns may hold one key: lists are joined, and anything else must agree."""
    if key in _LISTS:
        data[key] = data.get(key, []) + value
    elif data.setdefault(key, value) != value:
        raise Malformed(f'Found "{brief(str(value))}", but another column gives {key} as "{brief(str(data[key]))}".')


def _defaulted(kinds: list[tuple[HeadedRow, Kind]]) -> Iterator[str]:
    lacking: dict[str, list[str]] = {key: [] for key in _DEFAULTS}
    for one, kind in kinds:
        given = {column.key for column, cell in one.filled if not lists.is_nothing(cell)}
        if kind.weapons and all(weapon.damage for weapon in kind.weapons):
            given.add("damage")
        for key in _DEFAULTS.keys() - given:
            lacking[key].append(brief(kind.name, 30))
    of_all = [key for key, names in lacking.items() if len(names) == len(kinds)]
    said = [f"all have {listed(_DEFAULTS[key] for key in of_all)}"] * bool(of_all)
    said += [
        f"{_DEFAULTS[key]} for {listed(names, most=3)}" for key, names in lacking.items() if 0 < len(names) < len(kinds)
    ]
    if said:
        yield f"Not given, so by default: {'; '.join(said)}"


def _remarks(rows: list[HeadedRow], asides: list[GridRow]) -> Iterator[str]:
    if unknown := dict.fromkeys(column.heading for one in rows for column, _ in one.filled if not column.key):
        known = [field.key for field in KIND.fields]
        near = ((one, nearest(one, known, most=1, likeness=0.75)) for one in list(unknown)[:_MOST_ERRORS])
        names = (brief(one, 30) + "".join(f" (did you mean {key}?)" for key in keys) for one, keys in near)
        yield f"Kept in the notes: {listed(names)}"
    if asides:
        passed = (f"{brief(row.filled[0], 30)} ({row.where})" for row in asides)
        yield f"Passed over, as a title or a comment: {listed(passed)}"
