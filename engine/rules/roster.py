"""Who is at the table: monsters arrive, hide and leave; heroes are benched and come back."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal
from engine.common.text import fold
from engine.dice.formulas import formula
from engine.dice.source import Purpose
from engine.model.events import Notice, Status, who
from engine.model.state import Campaign, Creature, Squad
from engine.rules import bestiary, conditions, offered, order, turns
from engine.rules.apply import rule
from engine.rules.encounters import encounter_named
from engine.rules.step import Step
from engine.schema import slips


@rule("add")
def add(
    step: Step,
    kind: str = "",
    encounter: str = "",
    count: str = "1",
    hidden: bool = False,
    others: tuple[Squad, ...] = (),
    **details: Any,
) -> None:
    """`details` are those of a Squad."""
    if encounter:
        if count != "1" or details:
            raise Illegal(f"{encounter} is an encounter, and comes as it was prepared.", instead=f"add {encounter}")
        order.seat(step, bring_encounter(step, encounter, hidden=hidden) + bring(step, others))
        return
    for arriving in (kind, *(one.kind for one in others)):
        offered.note_arrival(step, arriving)
    order.seat(step, bring(step, (Squad(kind, count, hidden, **details), *others)))


def bring_encounter(step: Step, name: str, *, hidden: bool = False) -> list[int]:
    encounter = encounter_named(step.campaign, name)
    if encounter.name not in step.campaign.played:
        step.update(played=(*step.campaign.played, encounter.name))
    if not encounter.monsters:
        raise Illegal(f"{encounter.name} has no monsters yet: prepare {encounter.name} with MONSTERS.")
    arrivals = bring(step, tuple(replace(squad, hidden=squad.hidden or hidden) for squad in encounter.monsters))
    if encounter.notes:  # last, so that they are still in view
        step.tell(Notice(f"{encounter.name}: {encounter.notes}"))
    return arrivals


def enrol(step: Step, creature: Creature, what: str = "hero") -> Creature:
    """One who was left in a room comes back with the same id."""
    if not 0 < creature.id <= step.campaign.last_id or creature.id in step.campaign.creatures:
        creature = replace(creature, id=step.new_id(what))
    step.campaign = replace(step.campaign, creatures=step.campaign.creatures | {creature.id: creature})
    return creature


def require_room(campaign: Campaign, newcomers: int) -> None:
    if len(campaign.creatures) + newcomers > limits.COMBATANTS:
        total = len(campaign.creatures) + newcomers
        raise Illegal(f"That would make {total:,} combatants, and the limit is {limits.COMBATANTS:,}.")


def is_name_free(campaign: Campaign, name: str, but: int | None = None) -> bool:
    return all(fold(one.label) != fold(name) for one in campaign.creatures.values() if one.id != but)


@rule("remove")
def remove(step: Step, targets: tuple[int, ...]) -> None:
    targets = tuple(one for one in targets if not step[one].benched) or targets
    for target in targets:
        if step[target].benched:
            raise Illegal(f"{step[target].label} is benched already. join brings a hero back.")
        step.tell(Status(who(step[target]), "benched" if step[target].side == "party" else "left"))
    take_away(step, targets)


def take_away(step: Step, targets: tuple[int, ...]) -> None:
    """Heroes go to the bench, and monsters for good."""
    for target in targets:
        step.change(target, benched=True, out="")
    turns.withdraw(step, targets)
    _delete(step, {one for one in targets if step[one].side == "monsters"})


def forget(step: Step, hero: int) -> None:
    if step[hero].side != "party":
        raise Illegal(f"{step[hero].label} is not in the party.", instead=f"remove {step[hero].handle}")
    step.tell(Status(who(step[hero]), "forgotten"))
    step.change(hero, benched=True)
    turns.withdraw(step, (hero,))
    step.update(enlisted=step.campaign.muster)
    _delete(step, {hero})


def survivors(monsters: Iterable[Creature], *, with_ids: bool = False) -> tuple[Squad, ...]:
    """Those that are not beaten, as they will be when they are met again."""
    return tuple(
        Squad(one.kind, hidden=one.hidden, ally=one.ally, survivor=_rested(one, one.id * with_ids))
        for one in monsters
        if not (one.dead or one.out)
    )


def clear_the_table(step: Step) -> None:
    for monster in step.campaign.monsters:
        conditions.clock_stops(step, monster.id)
        if monster.ally and monster.can_act:
            step.tell(Status(who(monster), "parted"))
    step.update(creatures={one.id: one for one in step.campaign.party}, last_number=0, last_hidden=0)


def _rested(monster: Creature, its_id: int) -> Creature:
    picked_up = {
        shelf: tuple(replace(one, state="ready") if one.state == "dropped" else one for one in gear)
        for shelf, gear in (("weapons", monster.weapons), ("spells", monster.spells))
    }
    lasting = tuple(one for one in monster.conditions if not conditions.is_fleeting(one))
    return replace(monster, id=its_id, number="", hidden=False, ally=False, drawn=(), conditions=lasting, **picked_up)


def _delete(step: Step, gone: set[int]) -> None:
    staying = {one.id: one for one in step.campaign.creatures.values() if one.id not in gone}
    step.update(creatures=staying)
    if fight := step.campaign.fight:
        step.update_fight(done=fight.done.intersection(staying))


@rule("hide")
def hide(step: Step, targets: tuple[int, ...]) -> None:
    in_sight = [one for one in targets if step[one].side == "monsters" and not step[one].hidden]
    if not in_sight:
        raise Illegal("Only a monster that is in sight can be hidden.")
    for target in in_sight:
        step.tell(Status(who(step[target]), "hidden"))
        step.change(target, hidden=True)


@rule("reveal")
def reveal(step: Step, targets: tuple[int, ...]) -> None:
    unseen = [step[one] for one in targets if step[one].hidden]
    if not unseen:
        raise Illegal(f"{step[targets[0]].label} is not hidden." if len(targets) == 1 else "None of them is hidden.")
    for creature in unseen:
        number = next_number(step, hidden=False) if creature.number.startswith("h") else creature.number
        was = f"was {creature.number}" if number != creature.number else ""
        step.tell(Status(who(step.change(creature.id, hidden=False, number=number)), "revealed", was))


def bring(step: Step, squads: tuple[Squad, ...]) -> list[int]:
    """Counts that are dice are rolled first."""
    counts = [_count(step, squad) for squad in squads]
    require_room(step.campaign, sum(counts))
    arrivals = []
    for squad, count in zip(squads, counts, strict=True):
        for _ in range(count):
            monster = squad.survivor or _spawn(step, squad)
            number = next_number(step, hidden=squad.hidden)
            what = f"{monster.name} of {monster.max_hp} HP" if squad.survivor else monster.name
            monster = enrol(step, replace(monster, number=number, hidden=squad.hidden, ally=squad.ally), what)
            step.tell(Status(who(monster), "arrived", f"{monster.hp} HP"))
            step.events += [Status(who(monster), "allied")] * squad.ally
            arrivals.append(monster.id)
    return arrivals


def _count(step: Step, squad: Squad) -> int:
    if not bestiary.is_playable(step.campaign, squad):
        raise Illegal(f"The bestiary has no {squad.kind}. With a level, it is improvised.")
    if isinstance(squad.count, int):
        return squad.count
    heads = step.throw(formula(squad.count), Purpose("count", "how many"))
    if heads < 1:
        step.tell(Notice(f"No {squad.kind} arrives"))
    return max(0, heads)


def _spawn(step: Step, squad: Squad) -> Creature:
    kind = bestiary.kind_for(step.campaign, squad)
    if squad.level and squad.level != kind.level:  # its own dice were for its own level
        kind = replace(kind, level=squad.level, max_hp="", damage="")
    slips.require_none(*kind.conditions)
    dice = squad.hp or kind.max_hp or bestiary.usual_hp(step.campaign.rules, kind.level)
    hp = max(1, step.throw(formula(dice), Purpose("hit points", f"{kind.name}'s hit points")))
    return Creature(
        squad.name or kind.name,
        side="monsters",
        kind=kind.name,
        level=kind.level,
        hp=hp,
        max_hp=hp,
        pr=kind.pr if squad.pr is None else squad.pr,
        damage=kind.damage,
        resists=kind.resists,
        weak_to=kind.weak_to,
        weapons=kind.weapons,
        spells=kind.spells,
        conditions=kind.conditions,
        notes=kind.notes,
    )


def next_number(step: Step, *, hidden: bool) -> str:
    if hidden:
        step.update(last_hidden=step.campaign.last_hidden + 1)
        return f"h{step.campaign.last_hidden}"
    step.update(last_number=step.campaign.last_number + 1)
    return str(step.campaign.last_number)
