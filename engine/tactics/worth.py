"""What a move is likely to do, by the rules' own odds. These are a player's estimates, and decide no outcome."""

from functools import lru_cache
from math import fsum
from operator import attrgetter
from typing import Any

from msgspec import Struct

from engine.dice.formulas import formula
from engine.dice.odds import chances, success_chance
from engine.model.house_rules import Rules
from engine.model.state import FALLEN, MAZED, Blow, Creature
from engine.rules import attacks, effects, magic
from engine.rules.conditions import is_affliction
from engine.rules.traits import has_trait
from engine.tactics import moves
from engine.tactics.moves import Move, is_boon

TURNS_AHEAD = 3  # nobody plans further
HITS_A_POINT = 0.17  # the share of hits that one point of P.R. turns into misses, around the middle of the die
_WORTH_OF_LATER = 0.7  # of damage that is still to tick, since its bearer acts meanwhile and may die first
_MOST_KNOWN = 20_000
# Whatever is left of a creature once its points, its name and its place are set aside.
_PASSING = "name id number hp max_hp sp xp xp_since dead hidden benched notes extra"
_BUILD = [field for field in Creature.__struct_fields__ if field not in _PASSING.split()]
_build_of = attrgetter(*_BUILD)
_chances = lru_cache(maxsize=256)(chances)


class Shot(Struct, frozen=True):
    """A move against one foe."""

    move: Move
    lands: float  # the chance that it wounds, or takes effect
    damage: float  # when it does
    kills: float  # the chance that it kills outright
    holds: float  # the turns that it is likely to cost the foe
    softens: float  # the rounds' worth of extra hits that it is likely to let in
    mark: str  # the condition that it leaves
    is_fragile: bool  # a wound may end that
    reach: int  # how many foes it can be at

    def harm(self, hp: int) -> float:
        return self.lands * (self.damage if self.damage < hp else hp) + self.kills * hp


class Profile:
    """A creature, sized up. Those that differ only in their points share one."""

    def __init__(self, rules: Rules, creature: Creature) -> None:
        # A shot is the same whatever else either of them carries, and what is carried changes with every use.
        bare = {field: getattr(creature, field) for field in _BUILD if field not in ("spells", "items")}
        self._rules, self._creature = rules, Creature("", **bare)
        self._shots: dict[Profile, list[Shot]] = {}
        self._hindrances: dict[Profile, list[Shot]] = {}
        self.moves = moves.repertoire(creature)
        friendly = [(move, move.gear) for move in self.moves if move.at == "friend" and move.gear]
        gentle = [(move, gear) for move, gear in friendly if not move.heals_by_the_point]
        self.cures = [move for move, _ in friendly if move.heals_by_the_point]
        self.cures += [move for move, gear in gentle if gear.heal and formula(gear.heal).average > 0]
        self.boons = [move for move, gear in gentle if is_boon(gear.condition)]
        self.chores = [move for move in self.moves if move.verb in ("lend", "retrieve")]
        anyone = Creature("", kind="anyone", pr=rules.base_pr, hp=15 * creature.level)
        shots = self._aimed_at(anyone)
        self.hinders = any(shot.holds or shot.softens or shot.reach > 1 for shot in shots)
        self.blow = max(shot.damage for shot in shots)
        self.threat = max(0.1, shots[0].harm(anyone.hp * 10) if not shots[0].kills > 0.1 else shots[0].harm(anyone.hp))
        self.is_mazed = creature.has(MAZED)
        self.is_held = self.is_mazed or any(one.skips for one in creature.conditions)

    def shots_at(self, foe: "Profile") -> list[Shot]:
        """The most harmful first. Of equals, a weapon comes before a spell, and the one in hand before another."""
        return self._shots.get(foe) or self._shots.setdefault(foe, self._aimed_at(foe._creature))

    def hindrances_at(self, foe: "Profile") -> list[Shot]:
        """The shots that reach several, or that would leave a condition on a foe who is not held already."""
        if foe not in self._hindrances:
            self._hindrances[foe] = [
                one for one in self.shots_at(foe) if (one.mark and not foe.is_held) or (one.damage and one.reach > 1)
            ]
        return self._hindrances[foe]

    def _aimed_at(self, foe: Creature) -> list[Shot]:
        shots = [_shot(self._rules, self._creature, move, foe) for move in self.moves if move.at == "foe"]
        return sorted(shots, key=lambda shot: -shot.harm(15 * max(foe.level, self._creature.level)))


class Profiles:
    """Sizing up is slow, and a forecast meets the same few creatures over and over."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._by_build: dict[tuple[Any, ...], Profile] = {}
        self._latest: dict[int, tuple[Creature, Profile]] = {}

    def of(self, creature: Creature) -> Profile:
        latest = self._latest.get(creature.id)
        if latest and latest[0] is creature:
            return latest[1]
        build = _build_of(creature)
        profile = self._by_build.get(build)
        if profile is None:
            if len(self._by_build) > _MOST_KNOWN:
                self._by_build.clear()
            profile = self._by_build[build] = Profile(self._rules, creature)
        self._latest[creature.id] = creature, profile
        return profile


def healing(healer: Creature, move: Move) -> int:
    assert move.gear
    return (
        magic.most_healing(healer, move.gear)
        if move.heals_by_the_point
        else formula(effects.grown(healer, move.gear).heal).average
    )


@lru_cache(maxsize=_MOST_KNOWN)
def _shot(rules: Rules, actor: Creature, move: Move, foe: Creature) -> Shot:
    gear, blow = move.gear and effects.grown(actor, move.gear), Blow(move.gear, spell=move.verb == "cast")
    if gear and (move.verb == "use" or (blow.spell and magic.needs_no_aim(rules, gear))):
        lands, kills, damage = 1.0, 0.0, float(effects.dice_of(rules, actor, gear.damage or "0").average)
    else:
        attempt = attacks.aim(rules, actor, foe, blow)
        odds = _chances(attempt.rona - attempt.modifier, trait=bool(attempt.trait))
        lands = odds["success"] + odds["critical"] + odds["double_critical"]
        kills = lands if gear and gear.poisoned else odds["double_critical"] * attempt.wounds
        dice = attacks.damage_dice(rules, actor, blow)
        lands, damage = lands - kills, float(max(0, dice.average) if dice else 0)
    holds, softens, mark, is_fragile = 0.0, 0.0, "", False
    if gear and gear.mazes is not None and not foe.has(MAZED):
        stays = _fails(foe, gear.mazes, gear.resisted_by)
        holds, mark = stays * (1 + stays) / 2 * _turns_borne(0, stays), MAZED  # a shout may come before its turn
    elif gear and (left := gear.condition) and is_affliction(left) and not foe.has(left.name):
        stays = 1.0 if left.rona is None else _fails(foe, left.rona, left.resisted_by or gear.resisted_by)
        turns = 1 if left.name == FALLEN else _turns_borne(left.turns, stays)
        damage += turns * formula(left.damage or "0").average * _WORTH_OF_LATER
        is_fragile = left.until_hurt
        holds = turns * (left.skips or left.name in (MAZED, FALLEN))
        softens, mark = turns * HITS_A_POINT * max(0, -left.pr), left.name
    return Shot(
        move,
        lands,
        damage,
        kills,
        lands * holds,
        lands * softens,
        mark,
        is_fragile,
        (blow.spell and gear and gear.targets) or 1,
    )


def _fails(creature: Creature, rona: int, trait: str) -> float:
    return 1 - success_chance(rona, trait=bool(trait) and has_trait(creature, trait))


def _turns_borne(turns: int, stays: float) -> float:
    """With an escape after each."""
    return fsum(stays**turn for turn in range(min(turns or TURNS_AHEAD, TURNS_AHEAD)))
