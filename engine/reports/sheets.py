"""A creature, a bestiary entry or an encounter, in full."""

from engine.common.text import counted
from engine.model.lore import guideline, traits_due
from engine.model.state import Asset, Campaign, Creature, Encounter, Kind
from engine.reports.prose import Line, labelled, paragraphs
from engine.rules import bestiary, conditions, magic, preparation, protection, weapons
from engine.schema.tables import ASSET


def calling(creature: Creature) -> str:
    """Such as "Holy Man 3"."""
    title = creature.hero_class.title() if creature.hero_class.islower() else creature.hero_class
    return f"{title or 'Level'} {creature.level}"


def state_of(creature: Creature) -> list[str]:
    states = (
        ("dead", creature.dead),
        ("down", creature.down),
        ("benched", creature.benched),
        ("hidden", creature.hidden),
    )
    return [word for word, holds in states if holds]


def creature_sheet(campaign: Campaign, creature: Creature) -> list[Line]:
    rules = campaign.rules
    parts = protection.protection_parts(rules, creature)
    working = f" ({protection.working(parts).removeprefix('P.R. ')})" if len(parts) > 1 else ""
    held = weapons.in_hand(creature)
    owed = traits_due(creature.level) - len(creature.traits) if creature.is_hero else 0
    marks = [
        f"{one.name} ({terms})" if (terms := conditions.terms(campaign, one)) else one.name
        for one in creature.conditions
    ]
    spells = [
        _described(spell, f"{cost} SP" if (cost := magic.price(creature, spell)) else "") for spell in creature.spells
    ]
    return [
        *labelled("Level", ", ".join([calling(creature).removeprefix("Level "), *state_of(creature)])),
        *labelled("HP", f"{creature.hp} of {creature.max_hp}"),
        *labelled("SP", f"{creature.sp} of {creature.max_sp}" if creature.max_sp else ""),
        *labelled("P.R.", f"{protection.total(parts)}{working}"),
        *_weak_spots(creature),
        *labelled("Damage", creature.damage or f"{bestiary.usual_damage(rules, creature.level)} (house rule)"),
        *labelled("Conditions", "; ".join(marks), "warn"),
        *labelled("Maims", ", ".join(maim.name for maim in creature.maims), "warn"),
        *labelled("Weapons", ", ".join(_described(one, "in hand" * (one is held)) for one in creature.weapons)),
        *labelled("Traits", ", ".join([*map(_described, creature.traits), *([f"{owed} to choose"] * (owed > 0))])),
        *labelled("Spells" if creature.is_hero else "Tricks", ", ".join(spells)),
        *labelled("Items", ", ".join(map(_described, creature.items))),
        *_notes(creature.notes),
    ]


def kind_sheet(campaign: Campaign, kind: Kind) -> list[Line]:
    rules, (usual, best) = campaign.rules, guideline(kind.level)
    ours = (
        ""
        if kind in campaign.bestiary
        else "Every other number is ours (house)."
        if kind.origin
        else "This monster and its numbers are ours (house)."
    )
    return [
        *labelled("Level", f"{kind.level} (tricks: RONA {usual}, at best {best})"),
        *labelled("HP", kind.max_hp or bestiary.usual_hp(rules, kind.level)),
        *labelled("P.R.", str(kind.pr)),
        *_weak_spots(kind),
        *labelled("Damage", kind.damage or bestiary.usual_damage(rules, kind.level)),
        *labelled("Weapons", ", ".join(map(_described, kind.weapons))),
        *labelled("Tricks", ", ".join(map(_described, kind.spells))),
        *_notes(kind.notes),
        *_notes(f"{kind.origin} {ours}".strip(), "dim"),
    ]


def encounter_sheet(campaign: Campaign, encounter: Encounter) -> list[Line]:
    heads = counted(sum(squad.count for squad in encounter.monsters), "monster")
    played = ", played" if encounter.name in campaign.played else ""
    return [[(preparation.roll_call(encounter), "monster"), (f" ({heads}{played})", "dim")], *_notes(encounter.notes)]


def _weak_spots(monster: Creature | Kind) -> list[Line]:
    return labelled("Resists", ", ".join(monster.resists)) + labelled("Weak to", ", ".join(monster.weak_to))


def _described(asset: Asset, *more: str) -> str:
    details = [
        key
        if value is True
        else ", ".join(value)
        if key == "tags"
        else str(value)
        if key in _SELF_EVIDENT
        else f"{key} {value}"
        for key, value in ASSET.write(asset).items()
        if key not in ("name", "cost") and ASSET.field_for(key)
    ]
    said = ", ".join(filter(None, [*details, *more])).replace("\n", " ")
    return f"{asset.name} ({said})" if said else asset.name


def _notes(text: str, role: str = "") -> list[Line]:
    return [[], *paragraphs(text, role)] if text else []


_SELF_EVIDENT = ("kind", "damage", "element", "state", "notes")
