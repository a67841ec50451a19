"""Running away: the party as one, a hero alone, or monsters. All of it is a house rule."""

from engine.common.errors import Illegal
from engine.common.text import in_quotes, listed
from engine.model.events import Status, Who, who
from engine.model.state import FLED, Campaign, Creature, Encounter
from engine.rules import fights, mazes, questions, rooms, roster, sides
from engine.rules.apply import rule
from engine.rules.encounters import encounter_named
from engine.rules.step import Step

THE_PARTY = Who("The party")


@rule("flee")
def flee(step: Step, targets: tuple[int, ...] = (), to: str = "") -> None:
    """When the last of the party who can run do so, the party has fled."""
    named = sides.still_fighting(step, targets) if targets else []
    heroes, monsters = ([one for one in named if one.side == side] for side in ("party", "monsters"))
    is_everyone = not targets or (heroes and len(heroes) == sum(one.can_act for one in step.campaign.party))
    if monsters:
        _monsters_flee(step, monsters, "" if heroes else to)
    if is_everyone:
        _party_flees(step, to)
    elif heroes:
        _heroes_flee(step, heroes, to)


def refuges(campaign: Campaign) -> list[Encounter]:
    """Where the party could run to, led by the room that it came from unless the way in was one way."""
    here, plan = mazes.here(campaign), mazes.plan_of(campaign)
    if here is None:
        return []
    ahead = [way.to for way in plan.ways_from(here) if mazes.is_open(campaign, way)]
    behind = plan.room(campaign.came_from)
    if behind is None or behind is here or (_leads(plan, behind, here) and not _leads(plan, here, behind)):
        return ahead
    return [behind, *(room for room in ahead if room is not behind)]


def way_back(campaign: Campaign) -> Encounter | None:
    return next((room for room in refuges(campaign) if room.name == campaign.came_from), None)


def _leads(plan: mazes.Plan, start: Encounter, end: Encounter) -> bool:
    return any(way.to is end for way in plan.ways_from(start))


def _party_flees(step: Step, to: str) -> None:
    campaign = step.campaign
    if not (campaign.fight or campaign.foes):
        raise Illegal("There is nothing to flee from.")
    if not any(one.can_act or one.out == FLED for one in campaign.party):
        raise Illegal("Nobody in the party is able to run.")
    questions.require_none(campaign)
    refuge = encounter_named(campaign, to) if to else way_back(campaign)
    if refuge is None or refuge not in refuges(campaign):
        raise _nowhere_to_go(campaign, refuge)
    step.tell(Status(THE_PARTY, FLED))
    if campaign.fight:
        rooms.remember_survivors(step)
        fights.close(step)
    rooms.go(step, refuge.name, anyway=True)


def _nowhere_to_go(campaign: Campaign, wanted: Encounter | None) -> Illegal:
    if not campaign.room:
        return Illegal("The party is in no room, so it has nowhere to flee to. end keep NAME keeps the monsters.")
    cause = f"No open way leads to {wanted.name}" if wanted else f"There is no room to go back to from {campaign.room}"
    if open_ways := [room.name for room in refuges(campaign)]:
        instead = f"flee to {in_quotes(open_ways[0])}"
        return Illegal(f"{cause}. The party can flee to {listed(open_ways, 'or')}.", instead=instead)
    return Illegal(f"{cause}, and the party has nowhere to flee to.")


def _heroes_flee(step: Step, heroes: list[Creature], to: str) -> None:
    """They are out of the fight, and back with the party when it ends."""
    if to:
        raise Illegal("The party goes to another room together, or not at all.", instead=f"flee to {in_quotes(to)}")
    if step.campaign.fight is None:
        raise Illegal(f"No fight is on, so {heroes[0].label} has none to flee from.")
    for hero in heroes:
        step.tell(Status(who(step.change(hero.id, out=FLED)), FLED))


def _monsters_flee(step: Step, monsters: list[Creature], to: str) -> None:
    """With a room to go to they wait there, wounds and all. No lock stops those who live here."""
    if to:
        here, there = rooms.current(step), encounter_named(step.campaign, to)
        if not _leads(mazes.plan_of(step.campaign), here, there):
            raise Illegal(f"{here.name} has no exit to {there.name}, so nothing can flee there.")
        rooms.leave_in(step, there, roster.survivors(monsters, with_ids=True))
    step.events += (Status(who(one), FLED, f"to {to}" * bool(to)) for one in monsters)
    roster.take_away(step, tuple(one.id for one in monsters))
