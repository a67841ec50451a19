"""The ways in which quests differ besides their text. Each is told from the rooms, so that the next can be another."""

from engine.model.state import Encounter
from engine.quests import parts

OPENINGS = ("quiet", "gift", "challenge", "trap", "fight")  # what the entrance holds
HIDINGS = ("vault", "guarded", "won", "nowhere")  # where the boss's bane lies


def opening_of(rooms: list[Encounter]) -> str:
    entrance = rooms[0]
    if entrance.monsters:
        return "fight"
    if any(one.trap for one in entrance.challenges):
        return "trap"
    if any(one.critical for one in entrance.challenges):  # a door has none
        return "challenge"
    return "gift" if entrance.treasure else "quiet"


def hiding_of(rooms: list[Encounter]) -> str:
    banes = {plot.bane["name"] for theme in parts.themes() for plot in theme.plots}
    for room in rooms:
        if any(one.name in banes for one in room.treasure):
            return "guarded" if room.monsters else "vault"
        if any(gear.name in banes for one in room.challenges if one.success for gear in one.success.gives):
            return "won"
    return "nowhere"
