"""Trying a room's challenges and traps, and carrying out what was prepared for each outcome."""

from engine.common.errors import Illegal
from engine.common.text import fold
from engine.dice.rona import HITS, OUTCOMES, Outcome
from engine.model.events import Notice, Shared, Tried
from engine.model.state import Campaign, Challenge, Encounter, Result
from engine.rules import belongings, checks, effects, mazes, order, rooms, roster, tables
from engine.rules.apply import rule
from engine.rules.mazes import Placed, memory_of
from engine.rules.step import Step
from engine.rules.traits import named_traits, trait_among
from engine.schema import slips


def prepared_for(challenge: Challenge, outcome: Outcome) -> Outcome | None:
    """One that is missing falls back towards a plain success or failure."""
    at = OUTCOMES.index(outcome)
    towards = OUTCOMES[at : len(HITS)] if outcome in HITS else OUTCOMES[len(HITS) : at + 1][::-1]
    return next((one for one in towards if getattr(challenge, one)), None)


@rule("try")
def attempt(step: Step, rollers: tuple[int, ...], challenge: str, trait: str = "") -> None:
    """All roll before anything happens, so that the dice come in the order of a group check."""
    room, tried = _find(step, challenge)
    slips.require_none(tried)
    step.require_living(*rollers)
    named = named_traits([step[roller] for roller in rollers], trait)
    outcomes = {}
    for roller in rollers:
        helping = trait_among(step[roller], named.get(roller, ""), tried.trait)
        outcomes[roller] = checks.roll(
            step, checks.Attempt("check", step[roller], tried.rona, helping, basis=tried.name)
        )
    is_passed = any(outcome in HITS for outcome in outcomes.values())
    is_secret = not is_passed and any(way.exit.secret for way in _ways_behind(step, Placed(room, tried)))
    caught = tuple(step[roller].label for roller, outcome in outcomes.items() if tried.trap and outcome not in HITS)
    step.tell(Tried(tried.name, is_passed, is_secret, caught))
    memory = memory_of(step.campaign, room)
    if was_passed := tried.name in memory.passed and not tried.trap:
        step.tell(Notice("It was passed before, and stays so"))
    rooms.remember(
        step, room, tried=_with(memory.tried, tried.name), passed=_with(memory.passed, tried.name * is_passed)
    )
    passed, failed, done = step.campaign.passed, step.campaign.failed, set()
    for roller, outcome in outcomes.items():
        prepared = prepared_for(tried, outcome)
        if prepared:
            result = getattr(tried, prepared)
            is_old_news = was_passed and prepared in ("success", "failure")
            if result.text and prepared not in done and not is_old_news:
                # Any word of a failed search would tell the players that there is something to find.
                step.tell(Notice(f"Not shared: {result.text}") if is_secret else Shared(result.text))
            _carry_out(step, room, result, roller, is_first=prepared not in done)
        if prepared != outcome and outcome not in done:
            checks.suggest(step, step[roller], outcome)
        done |= {prepared, outcome}
    step.update(passed=passed, failed=failed)  # and not those of any escape that followed
    if is_passed and tried.name not in memory.passed:
        step.events += (Notice(f"The way to {way.to.name} is open") for way in _ways_behind(step, Placed(room, tried)))
        if not room.monsters and rooms.is_owed_experience(step.campaign, rooms.current(step)):
            rooms.offer_spoils(step)


def find_at(campaign: Campaign, room: Encounter, name: str) -> Placed | None:
    return next((one for one in mazes.challenges_at(campaign, room) if fold(one.challenge.name) == fold(name)), None)


def _find(step: Step, name: str) -> Placed:
    room = rooms.current(step)
    if placed := find_at(step.campaign, room, name):
        return placed
    raise Illegal(f"{room.name} has no challenge called {name}.")


def _with(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return (*names, name) if name and name not in names else names


def _carry_out(step: Step, room: Encounter, result: Result, roller: int, *, is_first: bool) -> None:
    """Its effects fall on each roller. Its monsters and its table come once, and its gifts once for all time."""
    effects.inflict(step, roller, result)
    given = memory_of(step.campaign, room).given
    had = set(given)
    gear = [one for one in result.gives if one.name not in had]
    if result.takes and (gear or not result.gives):
        tables.forfeit(step, roller, result.takes)
    belongings.receive(step, roller, gear)
    if gear:
        rooms.remember(step, room, given=(*given, *(one.name for one in gear)))
    if is_first and result.monsters:
        order.seat(step, roster.bring(step, result.monsters))
    if is_first and result.roll_on:
        tables.roll_on(step, result.roll_on)


def _ways_behind(step: Step, placed: Placed) -> list[mazes.Way]:
    plan = mazes.plan_of(step.campaign)
    ways = plan.ways_from(rooms.current(step))
    return [way for way in ways if way.exit.needs and plan.challenge_for(way.written_in, way.exit) == placed]
