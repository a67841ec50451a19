"""Which move a creature makes, when nobody chooses for it. All of it is a house rule."""

from functools import lru_cache
from math import fsum
from operator import attrgetter

from msgspec.structs import replace

from engine.dice.formulas import formula
from engine.model.house_rules import Rules
from engine.model.state import Creature
from engine.rules import effects, protection, weapons
from engine.tactics import moves
from engine.tactics.moves import Move
from engine.tactics.sides import Sides
from engine.tactics.worth import HITS_A_POINT, TURNS_AHEAD, Profile, Profiles, Shot, healing

Choice = tuple[float, Move, int]  # its worth in hit points saved, the move, and its target
_HP = attrgetter("hp")
_KEPT_FOR_HEALING = 0.9  # of a healer's points, until the last room
_GUILE = 0.5  # monsters would rather hurt a hero than hinder one
# A turn spent on hindering or blessing leaves every foe standing for longer, so it saves less than it seems to.
# These are the shares at which parties died least, over a range of fights.
_DELAY_AMONG_MANY, _DELAY_AGAINST_ONE = 0.42, 0.7
_HEAVY_BLOW = 1.3  # times the average one
_WORTH_A_TURN = 0.3  # healing, as a share of the danger


@lru_cache(maxsize=4)
def tactics_for(rules: Rules, *, careless: bool = False) -> "Tactics":
    return Tactics(rules, careless=careless)


class Tactics:
    """Only heroes are ever careless. All luck comes from the sides' `chance`."""

    def __init__(self, rules: Rules, *, careless: bool) -> None:
        self.profile, self.is_careless = Profiles(rules).of, careless

    def choose(self, sides: Sides, actor: Creature) -> tuple[Move, int] | None:
        """A move and its target. The Mazed do nothing."""
        if actor.conditions and self.profile(actor).is_mazed:
            return None
        if actor.fights_for == "monsters":
            return self._as_monster(sides, actor)
        if self.is_careless and actor.is_hero:
            return self._carelessly(sides, actor)
        return self._as_hero(sides, moves.with_the_purse(sides.campaign, actor))

    def _carelessly(self, sides: Sides, actor: Creature) -> tuple[Move, int]:
        foe = sides.campaign.creatures[sides.monsters[int(sides.chance.random() * len(sides.monsters))]]
        ready = weapons.ready_weapons(actor)
        best = protection.best_weapon(sides.campaign.rules, ready, foe) if ready else None
        return Move("attack", (best or weapons.HANDS).name, best, "foe"), foe.id

    def _as_monster(self, sides: Sides, actor: Creature) -> tuple[Move, int]:
        creatures, me = sides.campaign.creatures, self.profile(actor)
        foe = creatures[sides.party[int(sides.chance.random() * len(sides.party))]]
        sized = self.profile(foe)
        shots = me.shots_at(sized)
        if not (actor.spells or actor.items or me.chores):
            return shots[0].move, foe.id
        blow = next(shot for shot in shots if shot.move.verb == "attack")
        if me.chores and (fetch := self._fetch(actor, foe, blow.harm(foe.hp), TURNS_AHEAD)):
            return fetch, actor.id
        choices: list[Choice] = [
            (
                (one.harm(foe.hp) + (one.holds + one.softens) * sized.threat * _GUILE)
                * min(one.reach, len(sides.party)),
                one.move,
                foe.id,
            )
            for one in shots
            if one.move.verb != "attack" and (one.damage or one.mark)
        ]
        if me.cures or me.boons:
            friends = [creatures[one] for one in sides.monsters]
            cures = [(move, one.id) for move in me.cures for one in friends if one.hp * 2 < one.max_hp]
            boons = [(move, one.id) for move in me.boons for one in friends if not one.has(_mark(move))]
            for helps in (cures, boons):
                choices += [(me.threat, move, friend) for move, friend in helps if move.cost <= actor.sp][:1]
        choices = [choice for choice in choices if choice[1].cost <= actor.sp]
        assert sides.campaign.fight
        if sides.campaign.fight.round > 1 or not choices:
            choices.append((blow.harm(foe.hp), blow.move, foe.id))
        return _by_lot(sides, choices)

    def _as_hero(self, sides: Sides, actor: Creature) -> tuple[Move, int]:
        profile = self.profile
        me = profile(actor)
        for move in me.chores:
            if move.verb == "lend" and moves.is_legal(sides.campaign, actor, move):
                return move, actor.id
        creatures = sides.campaign.creatures
        foes = [(creatures[one], profile(creatures[one])) for one in sides.monsters]
        points = actor.sp if sides.is_last or not me.cures else max(0, actor.sp - int(actor.max_sp * _KEPT_FOR_HEALING))
        foe, shot = _best_attack(points, me, foes)
        if not (me.cures or me.boons or me.hinders or me.chores):
            return shot.move, foe.id
        threat, heaviest, hp_left = 0.0, 0.0, 0
        for other, sized in foes:
            threat, hp_left = threat + sized.threat, hp_left + other.hp
            heaviest = sized.blow if sized.blow > heaviest else heaviest
        if me.cures and (cure := _cure(sides, actor, me, heaviest, threat)):
            return cure
        strength = fsum([profile(creatures[one]).threat for one in sides.party])
        rounds_left = hp_left / strength
        harm = shot.harm(foe.hp)
        if me.chores and (fetch := self._fetch(actor, foe, harm, rounds_left)):
            return fetch, actor.id
        # Harm done ends the fight sooner, which saves all that the foes would deal in that time.
        best: Choice = (harm * threat / strength, shot.move, foe.id)
        trust = _DELAY_AMONG_MANY if len(foes) > 1 else _DELAY_AGAINST_ONE
        if me.hinders:
            aims: dict[str, tuple[Shot, list[tuple[float, int]]]] = {}
            for other, sized in foes:
                life = other.hp / strength if other is foe else rounds_left
                for one in me.hindrances_at(sized):
                    if one.move.cost <= points:
                        lost = 0 if one.is_fragile and other is foe else one.holds if one.holds < life else life
                        saved = lost * sized.threat + (min(one.softens, life) * threat if other is foe else 0)
                        worth = saved * trust + (one.harm(other.hp) * threat / strength if one.damage else 0)
                        aims.setdefault(one.move.name, (one, []))[1].append((worth, -other.id))
            for one, worths in aims.values():
                worths.sort(reverse=True)
                if (worth := fsum([each for each, _ in worths[: one.reach]])) > best[0]:
                    best = worth, one.move, -worths[0][1]
        for move in me.boons:
            if move.cost <= points and (boon := _boon(sides, actor, move, threat, rounds_left, best[0])):
                best = boon
        return best[1:]

    def _fetch(self, actor: Creature, foe: Creature, harm_now: float, rounds_left: float) -> Move | None:
        """What was dropped, if the turns that are left would pay for the one that it takes."""
        for move in self.profile(actor).chores:
            if move.verb == "retrieve" and move.gear:
                shelf = "weapons" if move.gear in actor.weapons else "spells"
                ready = replace(move.gear, state="ready")
                armed = self.profile(replace(actor, **{shelf: (ready,)}))
                shots = (one for one in armed.shots_at(self.profile(foe)) if one.move.cost <= actor.sp)
                gain = max(one.harm(foe.hp) for one in shots) - harm_now
                if gain * max(1, rounds_left) > harm_now or (ready.heals and actor.sp):
                    return move
        return None


def _by_lot(sides: Sides, choices: list[Choice]) -> tuple[Move, int]:
    """The better a choice, the likelier."""
    left = sides.chance.random() * fsum([choice[0] for choice in choices])
    for choice in choices:
        if (left := left - choice[0]) < 0:
            break
    return choice[1:]


def _best_attack(points: int, me: Profile, foes: list[tuple[Creature, Profile]]) -> tuple[Creature, Shot]:
    """On the foe whose threat it does most to end."""
    most = -1.0
    for foe, sized in foes:
        for shot in me.shots_at(sized):
            if shot.move.cost <= points:
                worth = shot.harm(foe.hp) / foe.hp * sized.threat * (0.5 if sized.is_held else 1)
                if worth > most:
                    most, target, chosen, against = worth, foe, shot, sized
                break
    if target.hp < chosen.damage or chosen.kills > chosen.lands:  # a surer or a cheaper way may do
        most = -1.0
        for shot in me.shots_at(against):
            harm = shot.harm(target.hp) if shot.move.cost <= points else -1.0
            if harm > most or (harm == most and shot.move.verb == "attack" != chosen.move.verb):
                most, chosen = harm, shot
    return target, chosen


def _cure(sides: Sides, actor: Creature, me: Profile, blow: float, threat: float) -> tuple[Move, int] | None:
    """For whoever is down or could fall to the next blow, if it would put enough back to be worth a turn."""
    danger = blow * _HEAVY_BLOW + threat / len(sides.party) / 2
    patients = [one for one in sides.campaign.creatures.values() if one.hp <= danger and one.fights_for == "party"]
    for patient in sorted(patients, key=_HP):
        cures = [move for move in me.cures if move.cost <= actor.sp] if patient.is_in_reach else []
        if cures:
            move = max(cures, key=lambda move: healing(actor, move))
            if not patient.hp or min(healing(actor, move), patient.max_hp - patient.hp) > danger * _WORTH_A_TURN:
                return move, patient.id
    return None


def _boon(
    sides: Sides, actor: Creature, move: Move, threat: float, rounds_left: float, to_beat: float
) -> Choice | None:
    """For the weakest hero who lacks it, if it is worth so much."""
    boon = move.gear and effects.grown(actor, move.gear).condition
    assert boon and move.gear
    turns = min(boon.turns or TURNS_AHEAD, rounds_left - 1)
    spared = turns * threat / len(sides.party) * min(1, HITS_A_POINT * boon.pr)
    spared *= min(move.gear.targets or 1, len(sides.party))
    mended = turns * formula(boon.heal).average if boon.heal else 0
    if (spared + mended) * _DELAY_AMONG_MANY <= to_beat:
        return None
    heroes = [sides.campaign.creatures[one] for one in sides.party]
    hero = min([one for one in heroes if not one.has(boon.name)], key=_HP, default=None)
    worth = (spared + min(mended, hero.max_hp - hero.hp)) * _DELAY_AMONG_MANY if hero else 0
    return (worth, move, hero.id) if hero and worth > to_beat else None


def _mark(move: Move) -> str:
    return move.gear.condition.name if move.gear and move.gear.condition else ""
