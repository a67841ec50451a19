"""The bestiary and the party as rows for a spreadsheet, under the keys that the campaign file has."""

from collections.abc import Sequence
from typing import Any

import tomli
from msgspec.structs import replace

from engine.exchange import cells
from engine.exchange.headings import OTHER_KEYS
from engine.exchange.spreadsheet import Cells
from engine.model.state import Creature, Gear, Kind
from engine.players.party import ALLY
from engine.schema.entries import HERO, KIND
from engine.schema.fields import Data, Schema
from engine.schema.gear import with_known_effects


def of_bestiary(kinds: Sequence[Kind]) -> list[Cells]:
    return _rows(KIND, kinds, always=("level", "pr"))


def of_party(party: Sequence[Creature]) -> list[Cells]:
    return _rows(HERO, party, always=("level", "max_sp", "sp", "xp", "armor", "helm", "shield"))


def _rows(table: Schema[Any], entries: Sequence[Kind] | Sequence[Creature], always: tuple[str, ...]) -> list[Cells]:
    """A number that the file would leave to its default is spelled out, so that a column can be sorted and summed."""
    keys = [field.key for field in table.fields] + [OTHER_KEYS] * any(one.extra for one in entries)
    rows: list[Cells] = [keys]
    for one in entries:
        data: Data = {key: getattr(one, key) for key in always} | table.write(replace(one, extra=""))
        if isinstance(one, Creature) and (one.kind, one.level) == (ALLY, 1):  # unstated, in the players' copy
            data["level"] = ""
        spells = zip(one.spells, data.get("spells", ()), strict=True)
        data["spells"] = [
            spell.name if with_known_effects(Gear(spell.name)) == spell else full for spell, full in spells
        ]
        data[OTHER_KEYS] = cells.inline_toml(tomli.loads(one.extra)) if one.extra else ""
        rows.append([_cell(key, data.get(key, "")) for key in keys])
    return rows


def _cell(key: str, value: Any) -> str | int:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return cells.of_entries(value, key) if isinstance(value, list) else value
