"""Gear, exits and outcomes in words, and a bestiary entry or an encounter as lines to print and to search."""

from engine.common.text import counted
from engine.dice.rona import OUTCOMES
from engine.model.house_rules import span_of
from engine.model.lore import guideline
from engine.model.state import (
    Campaign,
    Challenge,
    Creature,
    Encounter,
    Exit,
    Gear,
    Kind,
    Result,
    Shelf,
    Squad,
    Table,
)
from engine.rules import bestiary, describing
from engine.rules.belongings import shelf_for
from engine.rules.encounters import roll_call
from engine.rules.mazes import Way, plan_of
from engine.schema import slips
from engine.schema.properties import phrases, with_its_terms
from engine.wording.spans import Line, labelled, paragraphs, two_columns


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
        ("ally", creature.ally),
        (creature.out, bool(creature.out)),
    )
    return [word for word, holds in states if holds]


def kind_sheet(campaign: Campaign, kind: Kind) -> list[Line]:
    rules, (usual, best) = campaign.rules, guideline(kind.level)
    return [
        *labelled("Level", f"{kind.level} (tricks: RONA {usual}, at best {best})"),
        *labelled("HP", kind.max_hp or bestiary.usual_hp(rules, kind.level)),
        *labelled("P.R.", str(kind.pr)),
        *_weak_spots(kind),
        *labelled("Damage", kind.damage or bestiary.usual_damage(rules, kind.level)),
        *labelled("Weapons", ", ".join(_described(one, "weapons") for one in kind.weapons)),
        *labelled("Tricks", ", ".join(_described(one, "spells") for one in kind.spells)),
        *labelled("Conditions", "; ".join(map(with_its_terms, kind.conditions)), "warn"),
        *_notes(kind.notes),
        *_notes(provenance(campaign, kind), "dim"),
    ]


def provenance(campaign: Campaign, kind: Kind) -> str:
    if kind in campaign.bestiary:
        return kind.origin
    if kind.origin:
        return f"{kind.origin} Every other number is ours (house)."
    return "This monster and its numbers are ours (house)."


def encounter_sheet(campaign: Campaign, encounter: Encounter) -> list[Line]:
    heads = counted(sum(squad.heads for squad in encounter.monsters), "monster")
    played = ", played" if encounter.name in campaign.played else ""
    return [
        [(roll_call(encounter), "monster"), (f" ({heads}{played})", "dim")],
        *labelled("Quest", ", ".join(filter(None, [encounter.quest, "with the boss" * encounter.boss]))),
        *labelled("Experience", str(encounter.xp or "")),
        *labelled("Exits", ", ".join(map(_exit_described, plan_of(campaign).ways_from(encounter)))),
        *labelled("Treasure", ", ".join(map(_described, encounter.treasure))),
        *_notes(encounter.read_aloud, "strong"),
        *_notes(encounter.notes),
        *(line for challenge in encounter.challenges for line in ([], *challenge_sheet(challenge))),
    ]


def challenge_sheet(challenge: Challenge) -> list[Line]:
    results = ((outcome.replace("double_", "2× "), getattr(challenge, outcome)) for outcome in OUTCOMES)
    return [
        [(challenge.name, "warn"), (f" {challenge_terms(challenge)}", "dim")],
        *(line for label, result in results if result for line in labelled(label, result_described(result))),
        *paragraphs(challenge.notes, "dim"),
    ]


def challenge_terms(challenge: Challenge) -> str:
    return f"RONA {challenge.rona}" + f", {challenge.trait} helps" * bool(challenge.trait) + ", a trap" * challenge.trap


def _weak_spots(monster: Kind) -> list[Line]:
    return labelled("Resists", ", ".join(monster.resists)) + labelled("Weak to", ", ".join(monster.weak_to))


def _described(gear: Gear, shelf: Shelf | None = None) -> str:
    said = describing.details(gear, shelf or shelf_for(gear))
    return f"{gear.name} ({said})" if said else gear.name


def _exit_described(way: Way) -> str:
    return f"{way.to.name} ({terms})" if (terms := exit_terms(way.exit)) else way.to.name


def exit_terms(one: Exit) -> str:
    return ", ".join([f"needs {one.needs}"] * bool(one.needs) + ["secret"] * one.secret + ["one way"] * one.one_way)


def squad_terms(campaign: Campaign, squad: Squad) -> str:
    if one := squad.survivor:
        return f"a survivor, {one.hp} of {one.max_hp} HP" + ", hidden" * squad.hidden + ", ally" * squad.ally
    if not bestiary.is_playable(campaign, squad):
        return "in no bestiary"
    kind = bestiary.kind_for(campaign, squad)
    numbers = [f"level {squad.level or kind.level}", f"P.R. {kind.pr if squad.pr is None else squad.pr}"]
    return ", ".join(
        filter(
            None,
            [
                "hidden" * squad.hidden,
                "ally" * squad.ally,
                squad.name and squad.kind,
                *numbers,
                squad.hp and f"{squad.hp} HP",
            ],
        )
    )


def table_sheet(table: Table) -> list[Line]:
    rows = two_columns(((span_of(row.faces), result_described(row.result)) for row in table.rows), 6)
    return [*paragraphs(slips.slip_in(table), "bad") * (not table.rows), *rows, *_notes(table.notes)]


def result_described(result: Result) -> str:
    does = effects_of(result)
    return " ".join(filter(None, [result.text, does and f"({does})"]))


def effects_of(result: Result) -> str:
    does = list(phrases(result).values())
    does += [f"takes {result.takes}"] * bool(result.takes) + [f"gives {_described(one)}" for one in result.gives]
    does += [f"brings {roll_call(Encounter('', result.monsters))}"] * bool(result.monsters)
    return ", ".join(does + [f"rolls on {result.roll_on}"] * bool(result.roll_on))


def _notes(text: str, role: str = "") -> list[Line]:
    return [[], *paragraphs(text, role)] if text else []
