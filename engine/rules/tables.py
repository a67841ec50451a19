"""Rolling plain dice, or a d12 on one of the Maze Controller's own tables."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly
from engine.common.text import fold
from engine.dice.formulas import formula
from engine.dice.source import Purpose
from engine.model.events import Notice, RowRolled
from engine.model.state import SHELVES, Campaign, Result, Table
from engine.rules import belongings, bestiary, effects, offered
from engine.rules.apply import rule
from engine.rules.encounters import squads_in
from engine.rules.step import Step
from engine.schema import slips


@rule("roll")
def roll(step: Step, amount: str = "", label: str = "", table: str = "") -> None:
    if table:
        step.update(offered=())
        roll_on(step, table_named(step.campaign, table).name)
    elif formula(amount).terms:
        step.throw(formula(amount), Purpose("roll", "roll"))
        step.events[-1] = replace(step.events[-1], label=label)
    else:
        raise Illegal(f"{amount} has no dice in it.", instead=f"roll d{amount}")


def roll_on(step: Step, name: str) -> None:
    """And on any table that its row leads to. Nothing comes of a row until its offer is taken."""
    require_usable(step.campaign, name)
    while name:
        if (found := exactly(name, step.campaign.tables)) is None:
            step.tell(Notice(f"There is no table called {name} to roll on"))
            return
        typed_before = step.dice.typed_so_far
        [face] = step.dice.roll(1, 12, Purpose("table", f"the roll on {found.name}"))
        row = next(one for one in found.rows if face in one.faces)
        step.tell(RowRolled(found.name, face, row.text, step.dice.typed_so_far - typed_before))
        offered.keep(step, (*step.campaign.offered, replace(row.result, text="", roll_on="", extra="")))
        name = row.roll_on


@rule("befall")
def befall(step: Step, targets: tuple[int, ...]) -> None:
    waiting = step.campaign.offered
    if not (results := list(filter(None, map(offered.effects_alone, waiting)))):
        raise Illegal("No table's row has an effect waiting. Roll on one with roll TABLE.")
    step.require_living(*targets)
    offered.keep(step, (Result(gives=one.gives, monsters=one.monsters) for one in waiting))
    for result in results:
        for target in targets:
            effects.inflict(step, target, result)
            forfeit(step, target, result.takes)


@rule("decline")
def decline(step: Step) -> None:
    if not step.campaign.offered:
        raise Illegal("No table's row has anything on offer.")
    step.update(offered=())
    step.tell(Notice("Nothing more comes of the table's row"))


def forfeit(step: Step, owner: int, name: str) -> None:
    """What an outcome takes, if they have it."""
    held = ((shelf, one.name, "") for shelf in SHELVES if (one := exactly(name, step[owner].shelf(shelf))))
    if name and (first := next(held, None)):
        belongings.take(step, owner, (first,))


def table_named(campaign: Campaign, name: str) -> Table:
    if table := exactly(name, campaign.tables):
        return table
    raise Illegal(f"There is no table called {name}.")


def reached_from(campaign: Campaign, names: Iterable[str]) -> list[Table]:
    """Those tables, and all that their rows may lead to."""
    unseen, wanted, reached = {fold(one.name): one for one in reversed(campaign.tables)}, list(names), []
    for name in wanted:
        if table := unseen.pop(fold(name), None):
            reached.append(table)
            wanted += (row.roll_on for row in table.rows)
    return reached


def is_usable(campaign: Campaign, table: Table) -> bool:
    try:
        require_usable(campaign, table.name)
    except Illegal:
        return False
    return True


def require_usable(campaign: Campaign, name: str) -> None:
    """Whichever rows came up."""
    for table in reached_from(campaign, [name]):
        _require_sound(campaign, table)
    require_no_loop(campaign, name)


def _require_sound(campaign: Campaign, table: Table) -> None:
    slips.require_none(table)
    if not table.rows:
        raise Illegal(f"The table {table.name} has no rows.")
    for squad in squads_in(table):
        if not bestiary.is_playable(campaign, squad):
            raise Illegal(f'The table {table.name} brings "{squad.kind}", which is no known kind and has no level.')


def require_no_loop(campaign: Campaign, name: str) -> None:
    reached = {fold(one.name): one for one in reached_from(campaign, [name])}
    try:
        TopologicalSorter({key: [fold(row.roll_on) for row in one.rows] for key, one in reached.items()}).prepare()
    except CycleError as loop:
        names = [reached[key].name for key in reversed(loop.args[1])]
        way = f" ({' → '.join(names)})" * (len(names) > 2)
        raise Illegal(f"The table {names[0]} calls itself{way}, so a roll on it might never end.") from None
