"""Play as at a table that knows the game. All of it is a house rule."""

from math import fsum
from operator import attrgetter

from msgspec.structs import replace

from engine.dice.formulas import formula
from engine.forecast.bout import Bout
from engine.forecast.worth import HITS_A_POINT, TURNS_AHEAD, Profile, Profiles, Shot, healing, is_affliction
from engine.model.house_rules import Rules
from engine.model.state import MAZED, Creature
from engine.rules import moves
from engine.rules.moves import Move

Choice = tuple[float, Move, int]  # its worth in hit points saved, the move, and its target
_HP = attrgetter("hp")
_SHAKES = 10  # between rooms, before the party gives up on a condition
_KEPT_FOR_HEALING = 0.9  # of a healer's points, until the last room
_GUILE = 0.5  # monsters would rather hurt a hero than hinder one
# A turn spent on hindering or blessing leaves every foe standing for longer, so it saves less than it seems to.
# These are the shares at which parties died least, over a range of fights.
_DELAY_AMONG_MANY, _DELAY_AGAINST_ONE = 0.42, 0.7
_HEAVY_BLOW = 1.3  # times the average one
_WORTH_A_TURN = 0.3  # healing, as a share of the danger


class FullTactics:
    WORDS = (
        "Heroes finish off the wounded and the dangerous, heal whoever is about to fall, "
        "cast a spell at one target when it beats their weapon, use items, and pick up a dropped weapon if it pays. "
        "Monsters attack at random, open with a trick and use one now and then. "
        "House rule: the Mazed do nothing; each wound is a Disruption, and so is a free friend's shout, once a round. "
        "Other conditions get one escape a round."
    )

    def __init__(self, rules: Rules) -> None:
        self._profile = Profiles(rules).of

    def take_turn(self, bout: Bout, actor: Creature) -> None:
        if actor.conditions and self._profile(actor).is_mazed:
            return
        move, target = (self._as_hero if actor.side == "party" else self._as_monster)(bout, actor)
        before = bout.campaign.creatures[target]
        bout.do(moves.action_of(actor, move, target))
        if before.conditions and self._profile(before).is_mazed:
            after = bout.campaign.creatures[target]
            if 0 < after.hp < before.hp and after.has(MAZED):
                bout.do(moves.action_of(after, Move("escape", MAZED)))

    def begin_round(self, bout: Bout) -> None:
        for side in (bout.heroes, bout.monsters):
            for bearer in side:
                if bout.campaign.creatures[bearer].conditions:
                    self._struggle(bout, bearer, side)

    def recover(self, bout: Bout) -> None:
        """They shake off what they can, and mend anyone who has lost half."""
        for _ in range(_SHAKES):
            if not any([self._struggle(bout, hero, bout.heroes) for hero in bout.heroes]):  # noqa: C419 (all must try)
                break
        for patient in sorted(bout.campaign.party, key=_HP):
            for healer in list(bout.heroes):
                for move in self._profile(bout.campaign.creatures[healer]).cures:
                    now, actor = bout.campaign.creatures[patient.id], bout.campaign.creatures[healer]
                    is_needed = now.hp * 2 < now.max_hp and not (now.dead or now.benched or actor.has(MAZED))
                    if is_needed and move in moves.legal_moves(bout.campaign, actor):
                        bout.do(moves.action_of(actor, move, now.id))

    def _struggle(self, bout: Bout, bearer: int, side: list[int]) -> bool:
        """One escape from each affliction that allows one. False if there was none to try."""
        creatures, tried = bout.campaign.creatures, False
        for condition in creatures[bearer].conditions:
            if condition.rona is None or not is_affliction(condition):
                continue
            if tried and not bout.campaign.creatures[bearer].has(condition.name):
                continue  # a file may list it twice, and one escape ends both
            if condition.name != MAZED or not all(self._profile(creatures[one]).is_held for one in side):
                bout.do(moves.action_of(creatures[bearer], Move("escape", condition.name)))
                tried = True
        return tried

    def _as_monster(self, bout: Bout, actor: Creature) -> tuple[Move, int]:
        creatures, me = bout.campaign.creatures, self._profile(actor)
        foe = creatures[bout.heroes[int(bout.chance.random() * len(bout.heroes))]]
        sized = self._profile(foe)
        shots = me.shots_at(sized)
        if not (actor.spells or actor.items or me.chores):
            return shots[0].move, foe.id
        blow = next(shot for shot in shots if shot.move.verb == "attack")
        if me.chores and (fetch := self._fetch(actor, foe, blow.harm(foe.hp), TURNS_AHEAD)):
            return fetch, actor.id
        choices: list[Choice] = [
            (one.harm(foe.hp) + (one.holds + one.softens) * sized.threat * _GUILE, one.move, foe.id)
            for one in shots
            if one.move.verb != "attack" and (one.damage or one.mark)
        ]
        if me.cures or me.boons:
            friends = [creatures[one] for one in bout.monsters]
            cures = [(move, one.id) for move in me.cures for one in friends if one.hp * 2 < one.max_hp]
            boons = [(move, one.id) for move in me.boons for one in friends if not one.has(_mark(move))]
            for helps in (cures, boons):
                choices += [(me.threat, move, friend) for move, friend in helps if move.cost <= actor.sp][:1]
        choices = [choice for choice in choices if choice[1].cost <= actor.sp]
        assert bout.campaign.fight
        if bout.campaign.fight.round > 1 or not choices:
            choices.append((blow.harm(foe.hp), blow.move, foe.id))
        return _by_lot(bout, choices)

    def _as_hero(self, bout: Bout, actor: Creature) -> tuple[Move, int]:
        profile = self._profile
        me = profile(actor)
        for move in me.chores:
            if move.verb == "lend" and moves.is_legal(bout.campaign, actor, move):
                bout.do(moves.action_of(actor, move))  # it costs no turn
        creatures = bout.campaign.creatures
        foes = [(creatures[one], profile(creatures[one])) for one in bout.monsters]
        points = actor.sp if bout.is_last or not me.cures else max(0, actor.sp - int(actor.max_sp * _KEPT_FOR_HEALING))
        foe, shot = _best_attack(points, me, foes)
        if not (me.cures or me.boons or me.hinders or me.chores):
            return shot.move, foe.id
        threat, heaviest, hp_left = 0.0, 0.0, 0
        for other, sized in foes:
            threat, hp_left = threat + sized.threat, hp_left + other.hp
            heaviest = sized.blow if sized.blow > heaviest else heaviest
        if me.cures and (cure := _cure(bout, actor, me, heaviest, threat)):
            return cure
        strength = fsum([profile(creatures[one]).threat for one in bout.heroes])
        rounds_left = hp_left / strength
        harm = shot.harm(foe.hp)
        if me.chores and (fetch := self._fetch(actor, foe, harm, rounds_left)):
            return fetch, actor.id
        # Harm done ends the fight sooner, which saves all that the foes would deal in that time.
        best: Choice = (harm * threat / strength, shot.move, foe.id)
        trust = _DELAY_AMONG_MANY if len(foes) > 1 else _DELAY_AGAINST_ONE
        if me.hinders:
            for other, sized in foes:
                life = other.hp / strength if other is foe else rounds_left
                for one in me.hindrances_at(sized):
                    if one.move.cost <= points:
                        saved = (one.holds if one.holds < life else life) * sized.threat
                        if other is foe:
                            saved += min(one.softens, life) * threat
                        worth = saved * trust + (one.harm(other.hp) * threat / strength if one.damage else 0)
                        best = (worth, one.move, other.id) if worth > best[0] else best
        for move in me.boons:
            if move.cost <= points and (boon := _boon(bout, move, threat, rounds_left, best[0])):
                best = boon
        return best[1:]

    def _fetch(self, actor: Creature, foe: Creature, harm_now: float, rounds_left: float) -> Move | None:
        """What was dropped, if the turns that are left would pay for the one that it takes."""
        for move in self._profile(actor).chores:
            if move.verb == "retrieve" and move.means:
                shelf = "weapons" if move.means in actor.weapons else "spells"
                ready = replace(move.means, state="ready")
                armed = self._profile(replace(actor, **{shelf: (ready,)}))
                shots = (one for one in armed.shots_at(self._profile(foe)) if one.move.cost <= actor.sp)
                gain = max(one.harm(foe.hp) for one in shots) - harm_now
                if gain * max(1, rounds_left) > harm_now or (ready.heals and actor.sp):
                    return move
        return None


def _by_lot(bout: Bout, choices: list[Choice]) -> tuple[Move, int]:
    """The better a choice, the likelier."""
    left = bout.chance.random() * fsum([choice[0] for choice in choices])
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


def _cure(bout: Bout, actor: Creature, me: Profile, blow: float, threat: float) -> tuple[Move, int] | None:
    """For whoever is down or could fall to the next blow, if it would put enough back to be worth a turn."""
    danger = blow * _HEAVY_BLOW + threat / len(bout.heroes) / 2
    patients = [one for one in bout.campaign.creatures.values() if one.hp <= danger and one.side == "party"]
    for patient in sorted(patients, key=_HP):
        cures = [] if patient.dead or patient.benched else [move for move in me.cures if move.cost <= actor.sp]
        if cures:
            move = max(cures, key=lambda move: healing(actor, move))
            if not patient.hp or min(healing(actor, move), patient.max_hp - patient.hp) > danger * _WORTH_A_TURN:
                return move, patient.id
    return None


def _boon(bout: Bout, move: Move, threat: float, rounds_left: float, to_beat: float) -> Choice | None:
    """For the weakest hero who lacks it, if it is worth so much."""
    boon = move.means and move.means.condition
    assert boon
    turns = min(boon.turns or TURNS_AHEAD, rounds_left - 1)
    spared = turns * threat / len(bout.heroes) * min(1, HITS_A_POINT * boon.pr)
    mended = turns * formula(boon.heal).average if boon.heal else 0
    if (spared + mended) * _DELAY_AMONG_MANY <= to_beat:
        return None
    heroes = [bout.campaign.creatures[one] for one in bout.heroes]
    hero = min([one for one in heroes if not one.has(boon.name)], key=_HP, default=None)
    worth = (spared + min(mended, hero.max_hp - hero.hp)) * _DELAY_AMONG_MANY if hero else 0
    return (worth, move, hero.id) if hero and worth > to_beat else None


def _mark(move: Move) -> str:
    return move.means.condition.name if move.means and move.means.condition else ""
