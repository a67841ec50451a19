"""The state of a campaign for `mazectl show`: as text, and as JSON whose keys are promised to stay."""

from typing import Any

from engine.common.text import counted, listed
from engine.model.state import FALLEN, MAZED, Campaign, Condition, Creature
from engine.rules import finishing, questions
from engine.rules.mazes import visited
from engine.rules.order import lineup
from engine.rules.protection import protection
from engine.tactics.offers import offers
from engine.wording.sheets import calling, state_of


def as_json(campaign: Campaign) -> dict[str, Any]:
    fight, active = campaign.fight, campaign.active
    pending = None
    if campaign.questions:
        candidates = questions.candidates(campaign, campaign.questions[0])
        pending = {"question": questions.wording(campaign), "candidates": [one.label for one in candidates]}
    return {
        "name": campaign.name,
        "round": fight.round if fight else None,
        "turn": active.label if active else None,
        "order": [campaign.creatures[one].label for one in lineup(fight)] if fight else [],
        "pending": pending,
        "party": [_creature(campaign, one) for one in campaign.party],
        "monsters": [_creature(campaign, one) for one in campaign.monsters],
        "encounters": [encounter.name for encounter in campaign.encounters],
        "room": campaign.room or None,
        "visited": [room.name for room in visited(campaign)],
        "finished": [maze.name for maze in finishing.finished(campaign)],
        "purse": [{"name": gear.name} for gear in campaign.purse],
        "offers": [offer.line for offer in offers(campaign)],
    }


def as_text(campaign: Campaign) -> str:
    state = as_json(campaign)
    lines = [" · ".join(filter(None, [campaign.name, campaign.room]))]
    if campaign.fight:
        lines.append(
            f"Round {state['round']}: "
            + ", ".join(f"▶ {one}" if one == state["turn"] else one for one in state["order"])
        )
    if pending := state["pending"]:
        lines.append(f"{pending['question']} choose {', '.join(pending['candidates'])} or nobody")
    for title, side in (("Party", campaign.party), ("Monsters", campaign.monsters)):
        lines += ["", title, *(f"  {_row(campaign, one)}" for one in side)] if side else []
    if campaign.purse:
        lines += ["", f"Purse: {', '.join(gear.name for gear in campaign.purse)}"]
    if rooms := finishing.rooms_in_play(campaign):
        lines += ["", f"Encounters: {', '.join(one.name for one in rooms)}"]
    if state["finished"]:
        lines += ["", f"Finished: {listed(reversed(state['finished']))}"]
    return "\n".join(lines)


def marks_on(creature: Creature) -> list[str]:
    """Whatever is amiss, in a word or two each."""
    return [
        *state_of(creature),
        *map(_mark, sorted(creature.conditions, key=lambda one: one.name not in (MAZED, FALLEN))),
        *(f"{one.name} {one.state}" for one in creature.weapons + creature.spells if one.state != "ready"),
        *(maim.name for maim in creature.maims),
    ]


def _mark(condition: Condition) -> str:
    terms = [counted(condition.turns, "turn")] if condition.turns and condition.clock is None else []
    terms += [f"escape {condition.rona}"] * (condition.rona is not None)
    return f"{condition.name} ({', '.join(terms)})" if terms else condition.name


def _row(campaign: Campaign, creature: Creature) -> str:
    spell_points = [f"SP {creature.sp}/{creature.max_sp}"] if creature.max_sp else []
    numbers = [f"HP {creature.hp}/{creature.max_hp}", *spell_points, f"P.R. {protection(campaign.rules, creature)}"]
    return " · ".join([creature.label, calling(creature), *numbers, *marks_on(creature)])


def _creature(campaign: Campaign, one: Creature) -> dict[str, Any]:
    own = (
        {"class": one.hero_class, "benched": one.benched, "down": one.down, "xp": one.xp}
        if one.side == "party"
        else {"kind": one.kind, "hidden": one.hidden, "ally": one.ally}
    )
    return {
        "name": one.label,
        **own,
        "level": one.level,
        "hp": one.hp,
        "max_hp": one.max_hp,
        "sp": one.sp,
        "max_sp": one.max_sp,
        "pr": protection(campaign.rules, one),
        "dead": one.dead,
        **({"out": one.out} if one.out else {}),
        "traits": [trait.name for trait in one.traits],
        "conditions": [
            {"name": each.name}
            | ({} if each.rona is None else {"rona": each.rona})
            | ({"turns": each.turns} if each.turns else {})
            | ({"secret": True} if each.secret else {})
            for each in one.conditions
        ],
        "maims": [{"name": maim.name} for maim in one.maims],
        "weapons": [{"name": weapon.name, "state": weapon.state} for weapon in one.weapons],
        "spells": [{"name": spell.name, "state": spell.state} for spell in one.spells],
        "items": [{"name": item.name} for item in one.items],
        "notes": one.notes,
    }
