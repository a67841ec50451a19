"""The commands that change whom a creature fights for, or take it out of a fight alive."""

from functools import partial

from engine.language.command import Command
from engine.language.declarations.shared import targets
from engine.language.grammar import Param
from engine.language.slots import rooms
from engine.language.slots.creatures import several
from engine.rules import flight, sides

_FIGHTING = several(lambda one: one.can_act, spaced_numbers=True, spares_allies=True)

SIDES = (
    Command(
        "ally",
        (targets(several(partial(sides.can_take_side, is_ally=True), "monsters", spaced_numbers=True)),),
        sides.ally,
        "Have monsters fight for the party. They stay among the monsters, and in their room.",
        "ally 1",
        words="help help-us aid assist friend friendly befriend switch-sides change-sides our-side fight-for "
        "fight-for-us side-with win-over talk-round talked-round charm tame defect +side +us +our",
    ),
    Command(
        "foe",
        (targets(several(partial(sides.can_take_side, is_ally=False), "monsters", spaced_numbers=True)),),
        sides.foe,
        "Turn an ally, a creature that joined, or one that surrendered against the party.",
        "foe 1",
        words="betray traitor hostile enemy turn-on turn-against double-cross switch-sides change-sides fight-on "
        "fight-again +side +us +against +again",
    ),
    Command(
        "join",
        (targets(several(sides.can_join, "monsters", spaced_numbers=True), "joiner"),),
        sides.join,
        "Bring benched heroes back, or monsters into the party to go on with it.",
        "join 1",
        verbs=("joins",),
        about=lambda campaign, args: f"join {', '.join(campaign.creatures[one].label for one in args['joiner'][:6])}",
        words="recruit befriend come-along come-with tag-along follow rejoin return unbench present join-party +side "
        "+back +us",
    ),
    Command(
        "flee",
        (
            Param("targets", _FIGHTING, optional=True),
            Param("to", rooms.ROOM, "to", cues="into towards"),
        ),
        flight.flee,
        "Alone, the party runs back to the room that it came from, and the monsters stay with their wounds. "
        "Monsters that flee are gone, or wait in ROOM. A hero who flees is out of this fight.",
        "flee 2",
        verbs=("flees", "flee"),
        words="fled run ran run-away run-off run-for-it retreat withdraw fall-back bolt scatter scarper rout escape "
        "get-away get-out leg-it bail flight turn-tail break-and-run run-back pull-back back-off skedaddle disengage "
        "panic +away +back +off +we +us",
        is_grave=True,
    ),
    Command(
        "surrender",
        (targets(_FIGHTING, usual="monsters"),),
        sides.surrender,
        "They are out of the fight, alive, and count as beaten.",
        "surrender 1",
        verbs=("surrenders", "surrender"),
        words="give-up gave-up give-in yield submit mercy beg capitulate capture prisoner spare lay-down throw-down "
        "white-flag hands-up stop-fighting stand-down cower plead drop-weapons +arms +weapon",
        is_grave=True,
    ),
)
