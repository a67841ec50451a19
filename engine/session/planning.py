"""Setting off the commands that take a while: balance, wander and generate."""

from random import Random

from engine.common.text import fold
from engine.forecast.balancing import Balancing
from engine.forecast.fights import some_seed
from engine.forecast.generating import Generating
from engine.forecast.planning import Planning
from engine.forecast.wandering import Wandering
from engine.language.command import Call
from engine.quests.drafting import USUAL_ROOMS
from engine.session.session import Session


def begin(session: Session, call: Call) -> Planning:
    """Its result is an action, for the front end to carry out like any other."""
    campaign, args, seed = session.campaign, call.args, some_seed(session.seed)
    match call.command.name:
        case "balance":
            return Balancing(campaign, args["encounter"], args["verdict"], seed)
        case "wander":
            return Wandering(campaign, args.get("verdict", "easy"), _varied(seed, session.revision))
    name, rooms, verdict = args.get("name", ""), args.get("rooms", USUAL_ROOMS), args.get("verdict", "fair")
    return Generating(campaign, name, rooms, verdict, _varied(seed, fold(name)))


def _varied(seed: int, by: object) -> int:
    return Random(f"{seed}:{by}").getrandbits(32)
