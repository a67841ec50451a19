"""What the row of a table gives or brings, and the tables that could be rolled on."""

from collections.abc import Iterator

from engine.common.text import fold, in_quotes
from engine.model.state import PURSE, Campaign, Squad
from engine.rules import mazes, offered, rooms, roster, tables
from engine.rules.apply import action_for
from engine.rules.encounters import called
from engine.tactics.offer import Offer

_MOST_TABLES = 3
_DECLINE = Offer("row", "Decline the row", "decline", "lets the table's row go", action=action_for(tables.decline))


def of_the_row(campaign: Campaign) -> Iterator[Offer]:
    """What befalls them, then what comes, then what they find."""
    if not campaign.offered:
        return
    party = tuple(one.id for one in campaign.party if not (one.dead or one.benched))
    if party and any(map(offered.effects_alone, campaign.offered)):
        action, does = action_for(tables.befall, targets=party), "carries out the row's effect on the whole party"
        yield Offer("row", "The row befalls the party", "befall party", does, action=action)
    yield from (_arrival(squad) for result in campaign.offered for squad in result.monsters)
    for name in (gear.name for gear in offered.gifts(campaign)):
        action = action_for(rooms.loot, owner=PURSE, piece=name)
        yield Offer("row", f"Loot {name}", f"loot purse {in_quotes(name)}", f"puts {name} in the purse", action=action)
    yield _DECLINE


def to_roll(campaign: Campaign) -> Iterator[Offer]:
    """Between fights: this quest's tables, then those of no quest."""
    if campaign.tables and not (campaign.fight or campaign.foes):
        quest = fold(mazes.plan_of(campaign).maze_of(room).name) if (room := mazes.here(campaign)) else ""
        near = (one for one in campaign.tables if fold(one.quest) in (quest, "") and tables.is_usable(campaign, one))
        for name in [one.name for one in sorted(near, key=lambda one: not one.quest)][:_MOST_TABLES]:
            yield Offer("table", f"Roll on {name}", f"roll {in_quotes(name)}", f"rolls on {name}")


def _arrival(squad: Squad) -> Offer:
    details = {key: own for key in ("level", "pr", "hp", "name") if (own := getattr(squad, key)) not in (None, "")}
    words = [f"named {in_quotes(own)}" if key == "name" else f"{key} {own}" for key, own in details.items()]
    words += ["hidden"] * squad.hidden + ["ally"] * squad.ally
    line = " ".join(["add", str(squad.count), in_quotes(squad.kind), *words])
    action = action_for(
        roster.add, kind=squad.kind, count=str(squad.count), hidden=squad.hidden, ally=squad.ally, **details
    )
    return Offer("row", f"Bring {called(squad)}", line, f"brings {called(squad)}", action=action)
