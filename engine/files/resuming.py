"""Taking up the play under way, whatever was done to the file by hand."""

from collections import Counter

from msgspec.structs import replace

from engine.common.names import exactly
from engine.common.text import fold
from engine.files.blocks import pair_up
from engine.model.state import Campaign, Creature, Fight, Seat
from engine.rules.questions import candidates
from engine.rules.traits import with_loans
from engine.schema.fields import Problems
from engine.schema.play import HeroInPlay, Play


def resumed(campaign: Campaign, party: tuple[Creature, ...], play: Play, reading: Problems) -> Campaign:
    """Join the hand-written part to the play under way, whatever was added, renamed or deleted by hand."""
    everyone = [*_recognised(party, play.heroes), *play.monsters]
    last_id = max([play.last_id, *(one.id for one in everyone)])
    numbers = Counter(monster.number for monster in play.monsters)
    last_number = max([play.last_number, *(int(number) for number in numbers if number.isdigit())])
    last_hidden = max([play.last_hidden, *(int(number[1:]) for number in numbers if number[:1] == "h")])
    for number in (number for number, count in numbers.items() if number and count > 1):
        reading.error("play, monsters", f"Two monsters have the number {number}. Each needs its own.")
    creatures: dict[int, Creature] = {}
    for creature in everyone:
        if not creature.id or creature.id in creatures:
            creature = replace(creature, id=(last_id := last_id + 1))
        if creature.side == "monsters" and not creature.number:
            number = f"h{(last_hidden := last_hidden + 1)}" if creature.hidden else str(last_number := last_number + 1)
            creature = replace(creature, number=number)
        creatures[creature.id] = creature
    for bearer in [one for one in creatures.values() if one.conditions]:
        mended = (one if one.clock in creatures else replace(one, clock=None) for one in bearer.conditions)
        creatures[bearer.id] = replace(bearer, conditions=tuple(mended))
    campaign = replace(
        campaign,
        creatures=creatures,
        fight=_mended(play.fight, creatures) if play.fight else None,
        played=play.played,
        passed=play.passed,
        failed=play.failed,
        in_use=play.in_use,
        escapes=play.escapes,
        room=room.name if (room := exactly(play.room, campaign.encounters)) else "",
        offered=play.offered,
        came_from=play.came_from,
        last_read=play.last_read,
        memories=play.memories,
        last_id=last_id,
        last_number=last_number,
        last_hidden=last_hidden,
        enlisted=_enlisted(play, creatures),
    )
    campaign = with_loans(campaign)
    return replace(campaign, questions=tuple(one for one in play.questions if candidates(campaign, one)))


def hero_extras(party: tuple[Creature, ...], play: Play) -> dict[int, str]:
    """The unknown keys of each hero's row in [play], by id. The model has no place for them."""
    return {hero.id: row.extra for hero, row in _with_rows(party, play.heroes) if row and row.extra}


def _enlisted(play: Play, creatures: dict[int, Creature]) -> tuple[int, ...]:
    """A hero who was deleted by hand keeps their place in the muster."""
    later = sorted({row.id for row in play.heroes}.difference(play.enlisted))
    return play.enlisted if all(one in creatures for one in later) else (*play.enlisted, *later)


def _recognised(party: tuple[Creature, ...], rows: tuple[HeroInPlay, ...]) -> list[Creature]:
    return [
        replace(hero, id=row.id, drawn=row.drawn, out=row.out) if row else hero for hero, row in _with_rows(party, rows)
    ]


def _with_rows(party: tuple[Creature, ...], rows: tuple[HeroInPlay, ...]) -> list[tuple[Creature, HeroInPlay | None]]:
    """Each hero's row in [play]: by name or, for one renamed by hand, by place in the party."""
    sources = pair_up([fold(row.name) for row in rows], [fold(hero.name) for hero in party])
    return [(hero, None if source is None else rows[source]) for hero, source in zip(party, sources, strict=True)]


def _mended(fight: Fight, creatures: dict[int, Creature]) -> Fight:
    present = {one.id: one for one in creatures.values() if not one.benched}
    seats = {seat.id: seat for seat in fight.seats if seat.id in present}
    lowest = min((seat.initiative for seat in seats.values()), default=0)
    seats |= {one.id: Seat(one.id, lowest) for one in present.values() if one.id not in seats and not one.dead}
    return replace(
        fight,
        seats=tuple(seats.values()),
        active=fight.active if fight.active in seats else None,
        delays=tuple(one for one in fight.delays if one.id != one.behind and {one.id, one.behind} <= seats.keys()),
        begun=fight.begun.intersection(seats),
        done=fight.done.intersection(creatures),
    )
