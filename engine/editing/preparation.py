"""The campaign's own bestiary and its prepared encounters. Nothing here touches a fight."""

from typing import Any

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.names import exactly
from engine.common.text import counted, fold, listed
from engine.editing.fields import adjusted, adjusted_dice, carried_over, shown
from engine.model.actions import Adjustment
from engine.model.events import Notice
from engine.model.state import Campaign, Encounter, Kind, Squad, Table
from engine.rules import bestiary
from engine.rules.apply import rule
from engine.rules.encounters import encounter_named, roll_call, squads_in, with_entry, with_squads
from engine.rules.step import Step


def entry_named(campaign: Campaign, book: str, name: str) -> Kind | Encounter:
    if book == "encounter":
        return encounter_named(campaign, name)
    if kind := bestiary.exact_kind(campaign, name):
        return kind
    raise Illegal(f"The bestiary has no {name}.")


@rule("monster")
def define_kind(step: Step, name: str, **fields: Any) -> None:
    if taken := exactly(name, step.campaign.bestiary):
        raise Illegal(f"The bestiary has {taken.name} already. Change it with amend monster KIND FIELD VALUE.")
    kind = Kind(name, **fields)
    step.update(bestiary=(*step.campaign.bestiary, kind))
    step.tell(Notice(f"{name} is in the bestiary: level {kind.level}, P.R. {kind.pr}"))


@rule("prepare")
def prepare(step: Step, name: str, monsters: tuple[Squad, ...] = ()) -> None:
    """Make an encounter, or add monsters to the one of that name."""
    earlier = exactly(name, step.campaign.encounters)
    if earlier and not monsters:
        raise Illegal(f"{earlier.name} is prepared already. Add to it: prepare NAME with MONSTERS.")
    encounter = earlier or Encounter(name)
    store_encounter(step, earlier, replace(encounter, monsters=encounter.monsters + monsters))


def amend(step: Step, book: str, name: str, field: str, value: Any) -> None:
    campaign, entry = step.campaign, entry_named(step.campaign, book, name)
    shelf = campaign.bestiary if book == "monster" else campaign.encounters
    if field == "name" and exactly(value, [one for one in shelf if one is not entry]):
        raise Illegal(f'The name "{value}" is taken already. Choose another.')
    if isinstance(entry, Encounter):
        if field == "name":
            step.update(played=tuple(value if one == entry.name else one for one in campaign.played))
        if field == "treasure":
            value = carried_over(entry.treasure, value)
        if isinstance(value, Adjustment):
            value = adjusted(field, entry.xp, value)
        store_encounter(step, entry, replace(entry, **{field: value}))
        if field not in ("name", "monsters"):
            step.events[-1] = Notice(f"{entry.name}: {field} {shown(getattr(entry, field))} → {shown(value)}")
        return
    if isinstance(value, Adjustment):
        value = _adjusted(campaign, entry, field, value)
    if field in ("weapons", "spells"):
        value = carried_over(getattr(entry, field), value)
    own = entry in campaign.bestiary  # a built-in kind is copied into the campaign
    changed = replace(entry, origin=entry.origin if own else "", **{field: value})
    step.update(bestiary=with_entry(campaign.bestiary, entry, changed))
    if field == "name" and own:
        _rename_squads(step, entry.name, value)
    step.tell(Notice(f"{entry.name}: {field} {shown(getattr(entry, field))} → {shown(value)}"))


def forget(step: Step, book: str, name: str) -> None:
    campaign, entry = step.campaign, entry_named(step.campaign, book, name)
    if book == "monster" and entry not in campaign.bestiary:
        raise Illegal(f"{entry.name} is built in, and stays.")
    step.update(
        bestiary=tuple(one for one in campaign.bestiary if one is not entry),
        encounters=tuple(one for one in campaign.encounters if one is not entry),
        played=tuple(one for one in campaign.played if book == "monster" or one != entry.name),
    )
    holders: tuple[Encounter | Table, ...] = (*step.campaign.encounters, *step.campaign.tables)
    stranded = [
        one.name
        for one in holders
        if book == "monster" and not all(bestiary.is_playable(step.campaign, squad) for squad in squads_in(one))
    ]
    if stranded:
        raise Illegal(f"{entry.name} is needed by {listed(stranded)}. Amend or forget that first.")
    step.tell(Notice(f"The {book} {entry.name} is forgotten"))


def _adjusted(campaign: Campaign, kind: Kind, field: str, adjustment: Adjustment) -> int | str:
    if field in ("max_hp", "damage"):
        usual = bestiary.usual_hp if field == "max_hp" else bestiary.usual_damage
        return adjusted_dice(getattr(kind, field) or usual(campaign.rules, kind.level), adjustment)
    return adjusted(field, getattr(kind, field), adjustment)


def store_encounter(step: Step, old: Encounter | None, new: Encounter) -> None:
    heads = sum(squad.heads for squad in new.monsters)
    if heads > limits.COMBATANTS:
        raise Illegal(f"That makes {counted(heads, 'monster')}, and the limit is {limits.COMBATANTS:,}.")
    step.update(encounters=with_entry(step.campaign.encounters, old, new))
    step.tell(Notice(f"{new.name} is prepared: {roll_call(new) or 'no monsters yet'}"))
    has_been_met = old and old.monsters != new.monsters and new.name in step.campaign.played
    if has_been_met and exactly(new.name, step.campaign.memories):
        step.tell(Notice("The party has met its monsters, so this counts only after a reset. add brings more now"))


def _rename_squads(step: Step, old: str, new: str) -> None:
    def renamed(squad: Squad) -> Squad:
        return replace(squad, kind=new) if fold(squad.kind) == fold(old) else squad

    campaign = step.campaign
    step.update(
        encounters=tuple(with_squads(one, renamed) for one in campaign.encounters),
        tables=tuple(with_squads(one, renamed) for one in campaign.tables),
        offered=tuple(replace(one, monsters=tuple(map(renamed, one.monsters))) for one in campaign.offered),
    )
