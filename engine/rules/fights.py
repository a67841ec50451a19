"""The start and the end of a fight."""

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly
from engine.common.text import counted
from engine.model.events import FightBegan, FightEnded, Notice, RoundBegan
from engine.model.state import Encounter, Fight, Squad
from engine.rules import conditions, order, questions, rooms, roster, turns, weapons
from engine.rules.apply import rule
from engine.rules.encounters import with_entry
from engine.rules.step import Step


@rule("start")
def start(step: Step, encounter: str = "", surprised: str = "", arrivals: tuple[Squad, ...] = ()) -> None:
    if fight := step.campaign.fight:
        wave = f" add {encounter} brings it in as a second wave." if encounter else ""
        raise Illegal(f"A fight is on already, in round {fight.round}. Finish it with end.{wave}")
    if not step.campaign.monsters:
        step.update(last_hidden=0)
    if all(one.number.startswith("h") for one in step.campaign.monsters):  # or the numbers would tell of them
        step.update(last_number=0)
    is_the_rooms = step.campaign.room and encounter in ("", step.campaign.room)
    encounter = encounter or step.campaign.room
    step.tell(FightBegan(encounter, surprised))
    if is_the_rooms:  # its monsters came when the party did, and the slain stay gone
        if not (step.campaign.foes or arrivals):
            rooms.bring_survivors(step)
    elif encounter:
        roster.bring_encounter(step, encounter)
    roster.bring(step, arrivals)
    party, monsters = step.campaign.party, step.campaign.monsters
    if not any(one.can_act for one in party + monsters):
        raise Illegal("Nobody is able to fight. Make a hero (hero NAME CLASS) or add a monster (add KIND).")
    _sheathe_weapons(step)
    step.update(fight=Fight(encounter, rolled=step.campaign.rules.initiative == "roll", surprised=surprised))
    kinds_alive = {one.kind for one in monsters if not one.dead}
    heroes = [one.id for one in party if not (one.dead or one.benched)]
    order.seat(step, heroes + [one.id for one in monsters if one.kind in kinds_alive])
    step.tell(RoundBegan(1))
    turns.advance(step)


@rule("end")
def end(step: Step, keep: str = "") -> None:
    questions.require_none(step.campaign)
    if step.campaign.fight is None and not step.campaign.monsters:
        raise Illegal("No fight is on, and there are no monsters to clear.")
    if keep:
        _keep_survivors(step, keep)
    else:
        rooms.remember_survivors(step)
    close(step)
    rooms.offer_spoils(step)


def close(step: Step) -> None:
    """However it ends, the party is itself again and the table is clear."""
    fight = step.campaign.fight
    step.tell(FightEnded(fight.round) if fight else Notice("The monsters are cleared away"))
    for hero in step.campaign.party:
        conditions.lift_where(step, hero.id, conditions.is_fleeting, "the fight is over")
        if weapons.arms_in_state(hero, "dropped"):
            weapons.retrieve(step, hero.id)
        if hero.out:
            step.change(hero.id, out="")
    _sheathe_weapons(step)
    step.update(fight=None)
    roster.clear_the_table(step)


def _sheathe_weapons(step: Step) -> None:
    for creature in step.campaign.creatures.values():
        if creature.drawn:
            step.change(creature.id, drawn=())


def _keep_survivors(step: Step, name: str) -> None:
    survivors = roster.survivors(step.campaign.monsters)
    if not survivors:
        raise Illegal("No monster survives, so there is nothing to keep. Plain end finishes the fight.")
    earlier = exactly(name, step.campaign.encounters)
    played = earlier and earlier.name in step.campaign.played
    if earlier and not (
        played and not exactly(name, step.campaign.memories) and all(squad.survivor for squad in earlier.monsters)
    ):
        raise Illegal(f"The encounter {earlier.name} would be overwritten. Keep the survivors under a new name.")
    kept = replace(earlier or Encounter(name), monsters=survivors)
    step.update(
        encounters=with_entry(step.campaign.encounters, earlier, kept),
        played=tuple(one for one in step.campaign.played if one != kept.name),
    )
    step.tell(Notice(f"{counted(len(survivors), 'survivor')} kept as the encounter {kept.name}"))
