"""What a sheet holds, as plain data for a screen to lay out at any size."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.common import limits
from engine.common.text import counted
from engine.dice.formulas import formula
from engine.dice.rona import OUTCOMES
from engine.model.house_rules import Rules
from engine.model.lore import STRENGTH, TRAITS, guideline, traits_due
from engine.model.state import WORN, Campaign, Challenge, Creature, Encounter, Gear, Kind, Shelf
from engine.rules import bestiary, conditions, describing, magic, protection, weapons
from engine.rules.belongings import shelf_for
from engine.rules.describing import joined
from engine.rules.heroes import is_due_a_level, xp_to_rise
from engine.rules.mazes import plan_of
from engine.wording import sheets, sums

_TRAITS_IN_SHORT = TRAITS | {STRENGTH: "a trait die on melee damage"}


class Thing(NamedTuple):
    name: str
    detail: str = ""
    gist: str = ""  # as much of the detail as must show where room is short


class Section(NamedTuple):
    title: str
    things: tuple[Thing, ...] = ()
    prose: str = ""
    role: str = ""


class Sheet(NamedTuple):
    name: str
    role: str  # of the name
    standing: str
    figures: tuple[tuple[str, str], ...]  # each under its label
    sections: tuple[Section, ...]
    pools: tuple[tuple[str, int, int], ...] = ()  # a label, what is left, and the most
    worn: tuple[tuple[str, bool], ...] = ()
    sums: tuple[str, ...] = ()  # those of P.R. come first
    footnote: str = ""


def of_creature(campaign: Campaign, creature: Creature) -> Sheet:
    rules = campaign.rules
    calling = sheets.calling(creature).rpartition(" ")[0] if creature.hero_class else creature.kind or "Hero"
    goal = f" of {xp_to_rise(rules, creature):,}" * (creature.level < limits.LEVEL)
    due = ["due a level (house rule)"] * is_due_a_level(rules, creature)
    standing = [
        "monster" if calling == creature.name else calling,
        f"level {creature.level}",
        *sheets.state_of(creature),
    ]
    pools = (("HP", creature.hp, creature.max_hp), ("SP", creature.sp, creature.max_sp))
    return Sheet(
        creature.label,
        "hero" if creature.side == "party" else "monster",
        _sentence([*standing, *[f"{creature.xp:,}{goal} XP"] * bool(creature.xp), *due]),
        (("Level", str(creature.level)), *_fighting_figures(rules, creature)),
        _sections_of(campaign, creature),
        tuple(pool for pool in pools if pool[2]),
        tuple((piece, getattr(creature, piece)) for piece in WORN if creature.is_hero),
        _sums_of(rules, creature),
    )


def of_kind(campaign: Campaign, kind: Kind) -> Sheet:
    rules, one, (usual, best) = campaign.rules, specimen(kind), guideline(kind.level)
    hp = kind.max_hp or bestiary.usual_hp(rules, kind.level)
    average = [f"about {formula(hp).average} HP"] * (not hp.isdigit())
    return Sheet(
        kind.name,
        "monster",
        _sentence(["this campaign" if kind in campaign.bestiary else "built in", f"level {kind.level}", *average]),
        (("Level", str(kind.level)), ("HP", hp), *_fighting_figures(rules, one)),
        _sections_of(campaign, one),
        sums=(*_sums_of(rules, one), *[f"HP {sums.hp_sum(rules, 'monster', kind.level)}"] * (not kind.max_hp)),
        footnote=f"Tricks at this level: RONA {usual}, at best {best}. {sheets.provenance(campaign, kind)}".strip(),
    )


def of_room(campaign: Campaign, room: Encounter) -> Sheet:
    heads = sum(squad.heads for squad in room.monsters)
    standing = [
        room.quest,
        counted(heads, "monster") * bool(heads),
        "the boss" * room.boss,
        f"{room.xp:,} XP" * bool(room.xp),
    ]
    monsters = (
        Thing(f"{one.count} × {one.name or one.kind}", sheets.squad_terms(campaign, one), "hidden" * one.hidden)
        for one in room.monsters
    )
    exits = (_plainly(way.to.name, sheets.exit_terms(way.exit)) for way in plan_of(campaign).ways_from(room))
    sections = [
        Section("Monsters", tuple(monsters), role="monster"),
        Section("Read aloud", prose=room.read_aloud, role="strong"),
        Section("Exits", tuple(exits)),
        Section(
            "Treasure", tuple(_plainly(one.name, describing.details(one, shelf_for(one))) for one in room.treasure)
        ),
        Section("Notes", prose=room.notes),
        *map(_challenge, room.challenges),
    ]
    return Sheet(
        room.name, "accent", _sentence([*standing, "played" * (room.name in campaign.played)]), (), _filled(sections)
    )


def specimen(kind: Kind) -> Creature:
    """One of this kind, for the rules to measure."""
    shared = ("level", "pr", "damage", "resists", "weak_to", "weapons", "spells", "conditions", "notes")
    return Creature(kind.name, side="monsters", kind=kind.name, **{key: getattr(kind, key) for key in shared})


@lru_cache(maxsize=256)
def gear_on(rules: Rules, owner: Creature, shelf: Shelf, gear: Gear) -> Thing:
    """With what it does in this owner's hands."""
    written = describing.details(gear, shelf, damage=gear.damage)
    if shelf == "traits":
        return Thing(gear.name, written or _TRAITS_IN_SHORT.get(gear.name, ""), written)
    if shelf == "weapons":
        dice = "" if gear.damage else owner.damage or bestiary.usual_damage(rules, owner.level)
        return Thing(gear.name, joined(dice, written), written)
    if shelf == "spells":
        cost = f"{price} SP" if (price := magic.price(owner, gear)) else ""
        return Thing(gear.name, joined(cost, describing.spell_details(rules, owner, gear)), joined(written, cost))
    return _plainly(gear.name, written)


def _sections_of(campaign: Campaign, creature: Creature) -> tuple[Section, ...]:
    def shelved(shelf: Shelf) -> tuple[Thing, ...]:
        return tuple(gear_on(campaign.rules, creature, shelf, one) for one in creature.shelf(shelf))

    held = weapons.in_hand(creature) if len(creature.weapons) > 1 else None
    arms = (
        Thing(thing.name, joined(thing.detail, "in hand"), joined(thing.gist, "in hand")) if one == held else thing
        for one, thing in zip(creature.weapons, shelved("weapons"), strict=True)
    )
    owed = traits_due(creature.level) - len(creature.traits) if creature.is_hero else 0
    more_traits = [*(_plainly(one, "lent") for one in creature.lent), *[Thing(f"{owed} to choose")] * (owed > 0)]
    marks = (_plainly(one.name, conditions.terms(campaign, one)) for one in creature.conditions)
    return _filled(
        [
            Section("Conditions", tuple(marks), role="warn"),
            Section("Maims", tuple(Thing(one.name) for one in creature.maims), role="warn"),
            Section("Weapons", tuple(arms)),
            Section("Spells" if creature.is_hero else "Tricks", shelved("spells")),
            Section("Traits", (*shelved("traits"), *more_traits)),
            Section("Items", shelved("items")),
            Section("Notes", prose=creature.notes),
        ]
    )


def _fighting_figures(rules: Rules, creature: Creature) -> list[tuple[str, str]]:
    damage = creature.damage or bestiary.usual_damage(rules, creature.level)
    return [("P.R.", str(protection.protection(rules, creature))), ("Damage", damage)]


def _sums_of(rules: Rules, creature: Creature) -> tuple[str, ...]:
    pr = sums.pr_sum(rules, creature)
    return (
        *[pr] * ("=" in pr or "(" in pr),
        *sums.matched_pr_sums(rules, creature),
        *[f"Damage {sums.damage_sum(rules, creature.level)}"] * (not creature.damage),
    )


def _challenge(challenge: Challenge) -> Section:
    results = ((outcome.replace("double_", "2× "), getattr(challenge, outcome)) for outcome in OUTCOMES)
    rows = [_plainly(label, sheets.result_described(result)) for label, result in results if result]
    terms = _plainly("check", sheets.challenge_terms(challenge))
    return Section(challenge.name, (terms, *rows), challenge.notes)


def _plainly(name: str, detail: str) -> Thing:
    return Thing(name, detail, detail)


def _filled(sections: Iterable[Section]) -> tuple[Section, ...]:
    return tuple(one for one in sections if one.things or one.prose)


def _sentence(parts: Iterable[str]) -> str:
    text = " · ".join(filter(None, parts))
    return text[:1].upper() + text[1:]
