"""What is still waiting in a room, in a few words."""

from engine.model.state import Campaign, Encounter
from engine.rules import mazes
from engine.rules.encounters import roll_call
from engine.wording.spans import Line


def waiting_in(campaign: Campaign, room: Encounter) -> dict[str, Line]:
    """By what sort of thing it is. A sort with nothing left is not there."""
    memory = mazes.memory_of(campaign, room)
    if room.name == campaign.room:
        monsters = roll_call(room) if campaign.foes and room.monsters else ""
    else:
        monsters = roll_call(room) if room.monsters and not (memory.entered or room.name in campaign.played) else ""
    left = roll_call(Encounter("", memory.survivors)) if memory.survivors else ""
    unmet = [one for one in room.challenges if not mazes.is_passed(campaign, mazes.Placed(room, one))]
    said = {
        "Monsters": (left or monsters, "monster"),
        "Traps": (", ".join(one.name for one in unmet if one.trap), "bad"),
        "Challenges": (", ".join(one.name for one in unmet if not one.trap), "warn"),
        "Treasure": (", ".join(one.name for one in mazes.treasure_left(campaign, room)), "good"),
    }
    return {sort: [span] for sort, span in said.items() if span[0]}
