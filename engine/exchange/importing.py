"""From a file that was made elsewhere to the action that takes it in."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.common.errors import FileProblem, Illegal, Malformed, MazeError
from engine.common.text import brief, counted
from engine.editing import imports
from engine.exchange import monster_sheet
from engine.files.encoding import READ_AS
from engine.model.actions import Action
from engine.model.state import Encounter, Kind, Table
from engine.rules.apply import action_for
from engine.store import disk

WORKBOOKS = (".xlsx", ".xlsm", ".ods")
SPREADSHEETS = (".csv", ".tsv", *WORKBOOKS)
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".numbers")
_MOST_REMARKS = 8


class _Held(NamedTuple):
    kinds: tuple[Kind, ...]
    rooms: tuple[Encounter, ...]
    remarks: list[str]
    tables: tuple[Table, ...] = ()


def action(path: Path, on_clash: str) -> Action:
    if isinstance(held := _looked_into(path, disk.fingerprint(path)), MazeError):
        raise held.with_traceback(None)
    kinds, rooms, remarks, tables = held
    if (more := len(remarks) - _MOST_REMARKS) > 1:
        remarks = [*remarks[:_MOST_REMARKS], f"And {counted(more, 'more warning')}"]
    return action_for(
        imports.take_in,
        source=brief(path.name),
        kinds=kinds,
        rooms=rooms,
        tables=tables,
        on_clash=on_clash,
        remarks=tuple(remarks),
    )


@lru_cache(maxsize=1)  # the preview asks at every key, even of a file that is refused
def _looked_into(path: Path, _fingerprint: object) -> _Held | MazeError:
    try:
        return _held_in(path)
    except MazeError as refusal:
        return refusal


def _held_in(path: Path) -> _Held:
    ending = path.suffix.lower()
    if ending in _OTHER_WORKBOOKS:
        raise Illegal(f"{path.name} is a workbook that import does not read. Save it as .xlsx, .ods or CSV.")
    if ending in (".html", ".htm", ".pdf"):
        raise Illegal(f"{path.name} is for printing. import reads a campaign file or a spreadsheet.")
    if not disk.fingerprint(path):
        raise FileProblem(f"{path}: No such file.")
    raw = disk.read_bytes(path)
    return _of_spreadsheet(path, raw) if ending in (*SPREADSHEETS, ".txt") else _of_campaign(path, raw)


def _of_spreadsheet(path: Path, raw: bytes) -> _Held:
    try:
        kinds, remarks = monster_sheet.read(raw)
    except FileProblem as problem:
        raise FileProblem(f"{path}: {problem}") from None
    except Malformed as bad:
        raise Illegal("\n".join(f"{brief(path.name)}: {one}" for one in bad.cause.split("\n"))) from None
    return _Held(kinds, (), remarks)


def _of_campaign(path: Path, raw: bytes) -> _Held:
    document = disk.parse(path, raw)
    campaign = document.campaign
    if not (campaign.bestiary or campaign.encounters or campaign.tables):
        heroes = " import leaves heroes where they are: to play them, open it." * bool(campaign.party)
        raise Illegal(f"{path.name} has no monsters and no encounters.{heroes}")
    warnings = (one.removeprefix(f"{path}: ") for one in document.warnings)
    remarks = [one for one in warnings if re.match(rf"(line [0-9]+: )?(bestiary|encounters|tables)|{READ_AS}", one)]
    return _Held(campaign.bestiary, tuple(map(_without_ids, campaign.encounters)), remarks, campaign.tables)


def _without_ids(room: Encounter) -> Encounter:
    """A survivor's id would be someone else's here."""
    squads = (replace(one, survivor=replace(one.survivor, id=0)) if one.survivor else one for one in room.monsters)
    return replace(room, monsters=tuple(squads))
