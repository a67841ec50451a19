"""Making and changing the Maze Controller's own tables. Each face always has one row, so no gap can be typed."""

from typing import Any

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly
from engine.common.text import fold, listed
from engine.editing.fields import shown
from engine.model.events import Notice
from engine.model.house_rules import D12, span_of
from engine.model.state import Encounter, Result, Row, Table, with_row
from engine.rules import tables
from engine.rules.apply import rule
from engine.rules.encounters import results_in, with_entry, with_results
from engine.rules.step import Step
from engine.schema import slips

NOTHING = Result(text="Nothing happens.")


@rule("table")
def lay(step: Step, name: str, span: range | None = None, outcome: Result | None = None) -> None:
    """Make a table, or lay a row over the one of that name."""
    old = exactly(name, step.campaign.tables)
    if old and span is None:
        raise Illegal(f"The table {old.name} is there already. Change a row with table NAME RANGE OUTCOME.")
    table, faces = old or Table(name), span or D12
    rows = with_row(table.rows or (Row.of(D12, NOTHING),), Row.of(faces, outcome or NOTHING))
    _store_rows(step, old, table, rows)
    step.tell(Notice(f"{table.name} has a row for {span_of(faces)}" if old else f"New table: {name}"))


def rows_by_first_face(table: Table) -> dict[int, Result]:
    return {row.faces.start: NOTHING if row.result == Result() else row.result for row in table.rows}


def amend(step: Step, name: str, field: str, value: Any) -> None:
    """A form's fields are the faces: each holds the row that begins there, or nothing if the one above goes on."""
    old = tables.table_named(step.campaign, name)
    if field.isdigit():
        begun = {face: one for face, one in (rows_by_first_face(old) | {int(field): value}).items() if one}
        starts = sorted({D12.start, *begun})
        spans = map(range, starts, [*starts[1:], D12.stop])
        _store_rows(step, old, old, tuple(Row.of(faces, begun.get(faces.start, NOTHING)) for faces in spans))
        step.tell(Notice(f"{old.name}: the row at {field} is changed"))
        return
    if field == "name" and exactly(value, [one for one in step.campaign.tables if one is not old]):
        raise Illegal(f'The name "{value}" is taken already. Choose another.')
    step.update(tables=with_entry(step.campaign.tables, old, replace(old, **{field: value})))
    if field == "name":
        _repoint(step, old.name, value)
    step.tell(Notice(f"{old.name}: {field} {shown(getattr(old, field))} → {shown(value)}"))


def forget(step: Step, name: str) -> None:
    table = tables.table_named(step.campaign, name)
    step.update(tables=tuple(one for one in step.campaign.tables if one is not table))
    holders: tuple[Encounter | Table, ...] = (*step.campaign.tables, *step.campaign.encounters)
    if callers := [one.name for one in holders if any(fold(own.roll_on) == fold(name) for own in results_in(one))]:
        raise Illegal(f"{table.name} is rolled on by {listed(callers)}. Amend or forget that first.")
    step.tell(Notice(f"The table {table.name} is forgotten"))


def _store_rows(step: Step, old: Table | None, table: Table, rows: tuple[Row, ...]) -> None:
    slips.require_none(table)
    step.update(tables=with_entry(step.campaign.tables, old, replace(table, rows=rows)))
    tables.require_no_loop(step.campaign, table.name)


def _repoint(step: Step, old: str, new: str) -> None:
    def repointed(result: Result) -> Result:
        return replace(result, roll_on=new) if fold(result.roll_on) == fold(old) else result

    step.update(
        tables=tuple(with_results(one, repointed) for one in step.campaign.tables),
        encounters=tuple(with_results(one, repointed) for one in step.campaign.encounters),
    )
