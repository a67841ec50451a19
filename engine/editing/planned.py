"""What balance, wander and generate do, once their forecasts have settled it. `told` is the verdict, in words."""

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import exactly
from engine.common.text import counted, in_quotes
from engine.editing import preparation
from engine.model.events import Notice
from engine.model.state import Encounter, Kind, Squad
from engine.rules import roster
from engine.rules.apply import rule
from engine.rules.encounters import encounter_named, roll_call
from engine.rules.finishing import is_between_quests
from engine.rules.step import Step


@rule("balance")
def balance(step: Step, encounter: str, monsters: tuple[Squad, ...], told: str) -> None:
    old = encounter_named(step.campaign, encounter)
    if [replace(one, count=1) for one in old.monsters] != [replace(one, count=1) for one in monsters]:
        raise Illegal(f"{old.name} no longer has the monsters that were balanced.")
    preparation.store_encounter(step, old, replace(old, monsters=monsters))
    step.tell(Notice(f"It is now {told}. It was {roll_call(old)}"))


@rule("wander")
def wander(step: Step, kind: str, count: int, told: str) -> None:
    roster.add(step, kind, count=str(count))
    step.tell(Notice(told))


@rule("generate")
def generate(step: Step, rooms: tuple[Encounter, ...], kinds: tuple[Kind, ...], told: tuple[str, ...]) -> None:
    campaign = step.campaign
    taken = [one.name for one in rooms if exactly(one.name, campaign.encounters)]
    taken += [one.name for one in kinds if exactly(one.name, campaign.bestiary)]
    if taken:
        raise Illegal(f'The name "{taken[0]}" is taken already.')
    step.update(encounters=campaign.encounters + rooms, bestiary=campaign.bestiary + kinds)
    begin = f"go {in_quotes(rooms[0].name)}" + " anyway" * (not is_between_quests(campaign))
    step.tell(Notice(f"{rooms[0].quest} is prepared: {counted(len(rooms), 'room')}. It begins with {begin}"))
    step.events += map(Notice, told)
