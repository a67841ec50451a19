"""Looking after the party between fights: mending it, resting it, and its levels."""

from collections.abc import Iterator
from math import ceil

from engine.common import limits
from engine.common.text import counted, in_quotes
from engine.dice.odds import percent, success_chance
from engine.model.lore import traits_due
from engine.model.state import MAZED, Campaign, Creature, Gear
from engine.rules import conditions, heroes, outfits, resting, uses
from engine.rules.apply import action_for, is_allowed
from engine.rules.traits import trait_among
from engine.tactics import fight_offers, moves
from engine.tactics.moves import Move
from engine.tactics.offer import Offer
from engine.tactics.routes import HOPELESS

_TRAITS_LISTED = 3


def present(campaign: Campaign) -> list[Creature]:
    return [one for one in campaign.party if not (one.dead or one.benched)]


def care(campaign: Campaign, *, can_rest: bool) -> Iterator[Offer]:
    """As the forecast's party does between rooms, it shakes off what it can, and mends anyone who has lost half.

    Where it `can_rest`, nothing need be spent on a wound that is getting no worse.
    """
    able = [one for one in campaign.party if one.can_act]
    free = [one for one in able if not one.has(MAZED)]
    hurt = sorted((one for one in present(campaign) if one.hp < one.max_hp), key=lambda one: one.hp / one.max_hp)
    for patient in hurt[:1]:
        is_bad = patient.hp * 2 < patient.max_hp and (not can_rest or any(one.damage for one in patient.conditions))
        cures = [(one, move) for one in free for move in moves.legal_moves(campaign, one) if _is_a_cure(move)]
        # Spell points come back, and draughts do not. The patient drinks their own first.
        cures.sort(key=lambda pair: (pair[1].verb != "cast", pair[0] is not patient))
        listed = set()
        for healer, move in cures:
            cure, words = fight_offers.of_move(healer, move, patient), f"Heal {patient.label}: {move.name}"
            if words not in listed and cure.action and is_allowed(campaign, cure.action):
                listed.add(words)
                detail = f"{patient.hp} of {patient.max_hp} HP"
                yield Offer("heal", words, cure.line, cure.does, detail, can_wait=not is_bad)
    for bearer in able:
        for move in moves.escapes(bearer):
            held_by = next(one for one in conditions.escapable(bearer) if one.name == move.name)
            chance = success_chance(held_by.rona or 0, trait=bool(trait_among(bearer, held_by.resisted_by)))
            is_undisturbed = move.name == MAZED and not (free or can_rest)  # it takes a friend, or the world outside
            can_wait = chance < HOPELESS or is_undisturbed
            yield fight_offers.of_move(bearer, move, bearer)._replace(detail=percent(chance), can_wait=can_wait)


def _is_a_cure(move: Move) -> bool:
    return move.at == "friend" and move.gear is not None and (move.heals_by_the_point or bool(move.gear.heal))


def rests(campaign: Campaign, *, is_time: bool) -> Iterator[Offer]:
    """For as long as the worst wound takes, and for a night. It is marked if it `is_time`, and they are weary."""
    party = present(campaign)
    nights = min(limits.NUMBER, max((ceil((one.max_hp - one.hp) / one.level) for one in party), default=0))
    is_weary = nights > 0 or any(map(_is_drained, party))
    if (is_weary or (is_time and campaign.memories)) and is_allowed(campaign, action_for(resting.rest)):
        long = Offer("rest", "Rest until healed", f"rest {nights}", f"rests the party for {counted(nights, 'night')}")
        short = Offer("rest", "Rest for a night", "rest", "rests the party for a night")
        both = [long._replace(detail=counted(nights, "night"))] * (nights > 1) + [short]
        for one in both if is_time else both[::-1]:
            yield one._replace(can_wait=not (is_weary and is_time))


def _is_drained(creature: Creature) -> bool:
    return creature.sp < creature.max_sp or any(uses.refilled(one) != one for one in creature.spells)


def levels(campaign: Campaign) -> Iterator[Offer]:
    """The first who is due one has a choice of traits, if it brings one."""
    due = [one for one in present(campaign) if heroes.is_due_a_level(campaign.rules, one)]
    for hero in due:
        level = hero.level + 1
        plain = Offer("level", f"{hero.label}: level {level}", f"levelup {hero.handle}", "")
        plain = plain._replace(does=f"raises {hero.label} to level {level}")
        traits = outfits.traits_to_choose(hero) if hero.is_hero and level % 2 else []
        choices = [_with_trait(plain, one, f"{plain.line} trait") for one in traits[:_TRAITS_LISTED]]
        choices.append(plain._replace(detail="the trait is chosen later" * bool(traits)))
        yield from choices if hero is due[0] else choices[:1]


def traits_owed(campaign: Campaign) -> Iterator[Offer]:
    owed = [one for one in present(campaign) if one.is_hero and len(one.traits) < traits_due(one.level)]
    for hero in owed[:1]:
        plain = Offer("level", f"{hero.label}'s trait", "", f"provides {hero.label}", can_wait=True)
        for trait in outfits.traits_to_choose(hero)[:_TRAITS_LISTED]:
            yield _with_trait(plain, trait, f"give {hero.handle} trait")


def _with_trait(offer: Offer, trait: Gear, command: str) -> Offer:
    words = trait.name + f" for {trait.chosen}" * bool(trait.chosen)
    line = f"{command} {in_quotes(trait.name)}" + f" for {in_quotes(trait.chosen)}" * bool(trait.chosen)
    return offer._replace(words=f"{offer.words}, {words}", line=line, does=f"{offer.does} with {words}")
