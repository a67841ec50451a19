"""A creature, a bestiary entry or an encounter, in full."""

from collections.abc import Iterator

from engine.common.text import counted
from engine.dice.rona import OUTCOMES
from engine.model.lore import guideline, traits_due
from engine.model.state import Asset, Campaign, Challenge, Condition, Creature, Effect, Encounter, Kind, Result
from engine.reports.prose import Line, labelled, paragraphs
from engine.rules import bestiary, conditions, magic, preparation, protection, weapons
from engine.rules.heroes import is_due_a_level
from engine.rules.mazes import Way, plan_of
from engine.schema.fields import Data
from engine.schema.gear import ASSET
from engine.schema.rooms import RESULT

_SELF_EVIDENT = ("kind", "damage", "element", "state", "notes")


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
    marks = [_with_terms(campaign, one) for one in creature.conditions]
    traits = [
        *map(_described, creature.traits),
        *(f"{one} (lent)" for one in creature.lent),
        *[f"{owed} to choose"] * (owed > 0),
    ]
    due = ", and due a level (house rule)" * is_due_a_level(rules, creature)
    spells = [
        _described(spell, f"{cost} SP" if (cost := magic.price(creature, spell)) else "") for spell in creature.spells
    ]
    return [
        *labelled("Level", ", ".join([calling(creature).removeprefix("Level "), *state_of(creature)])),
        *labelled("HP", f"{creature.hp} of {creature.max_hp}"),
        *labelled("SP", f"{creature.sp} of {creature.max_sp}" if creature.max_sp else ""),
        *labelled("Experience", f"{creature.xp}{due}" if creature.xp else ""),
        *labelled("P.R.", f"{protection.total(parts)}{working}"),
        *_weak_spots(creature),
        *labelled("Damage", creature.damage or f"{bestiary.usual_damage(rules, creature.level)} (house rule)"),
        *labelled("Conditions", "; ".join(marks), "warn"),
        *labelled("Maims", ", ".join(maim.name for maim in creature.maims), "warn"),
        *labelled("Weapons", ", ".join(_described(one, "in hand" * (one is held)) for one in creature.weapons)),
        *labelled("Traits", ", ".join(traits)),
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
        *labelled("Conditions", "; ".join(_with_terms(None, one) for one in kind.conditions), "warn"),
        *_notes(kind.notes),
        *_notes(f"{kind.origin} {ours}".strip(), "dim"),
    ]


def encounter_sheet(campaign: Campaign, encounter: Encounter) -> list[Line]:
    heads = counted(sum(squad.count for squad in encounter.monsters), "monster")
    played = ", played" if encounter.name in campaign.played else ""
    return [
        [(preparation.roll_call(encounter), "monster"), (f" ({heads}{played})", "dim")],
        *labelled("Quest", ", ".join(filter(None, [encounter.quest, "with the boss" * encounter.boss]))),
        *labelled("Experience", str(encounter.xp or "")),
        *labelled("Exits", ", ".join(map(_exit_described, plan_of(campaign).ways_from(encounter)))),
        *labelled("Treasure", ", ".join(map(_described, encounter.treasure))),
        *_notes(encounter.read_aloud, "strong"),
        *_notes(encounter.notes),
        *(line for challenge in encounter.challenges for line in ([], *challenge_sheet(challenge))),
    ]


def challenge_sheet(challenge: Challenge) -> list[Line]:
    terms = (
        f" RONA {challenge.rona}" + f", {challenge.trait} helps" * bool(challenge.trait) + ", a trap" * challenge.trap
    )
    results = ((outcome.replace("double_", "2× "), getattr(challenge, outcome)) for outcome in OUTCOMES)
    return [
        [(challenge.name, "warn"), (terms, "dim")],
        *(line for label, result in results if result for line in labelled(label, _result_described(result))),
        *paragraphs(challenge.notes, "dim"),
    ]


def _weak_spots(monster: Creature | Kind) -> list[Line]:
    return labelled("Resists", ", ".join(monster.resists)) + labelled("Weak to", ", ".join(monster.weak_to))


def _described(asset: Asset, *more: str) -> str:
    said = ", ".join(filter(None, [*_details(ASSET.write(asset), asset), *more])).replace("\n", " ")
    return f"{asset.name} ({said})" if said else asset.name


def _details(data: Data, effect: Effect) -> Iterator[str]:
    for key, value in data.items():
        if key == "condition" and effect.condition:
            yield _with_terms(None, effect.condition)
        elif key == "tags":
            yield ", ".join(value)
        elif key not in ("name", "cost") and ASSET.field_for(key):
            yield key if value is True else str(value) if key in _SELF_EVIDENT else f"{key.replace('_', ' ')} {value}"


def _with_terms(campaign: Campaign | None, condition: Condition) -> str:
    return f"{condition.name} ({terms})" if (terms := conditions.terms(campaign, condition)) else condition.name


def _exit_described(way: Way) -> str:
    terms = (
        [f"needs {way.exit.needs}"] * bool(way.exit.needs)
        + ["secret"] * way.exit.secret
        + ["one way"] * way.exit.one_way
    )
    return way.to.name + f" ({', '.join(terms)})" * bool(terms)


def _result_described(result: Result) -> str:
    data = {key: value for key, value in RESULT.write(result).items() if key != "damage"}
    does = [f"{result.damage} damage"] * bool(result.damage) + list(_details(data, result))
    does += [f"takes {result.takes}"] * bool(result.takes) + [f"gives {_described(one)}" for one in result.gives]
    does += [f"brings {preparation.roll_call(Encounter('', result.monsters))}"] * bool(result.monsters)
    return " ".join(filter(None, [result.text, f"({', '.join(does)})" * bool(does)]))


def _notes(text: str, role: str = "") -> list[Line]:
    return [[], *paragraphs(text, role)] if text else []
