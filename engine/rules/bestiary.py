"""Looking up kinds of monster: the campaign's own first, then the built-in ones."""

from functools import cache, lru_cache

import tomli

import campaigns
from engine.common.names import exactly, pick_named
from engine.common.text import fold
from engine.dice.formulas import formula
from engine.model.house_rules import Rules
from engine.model.lore import guideline
from engine.model.state import Campaign, Kind, Squad
from engine.schema.entries import KIND
from engine.schema.fields import Problems


@cache
def built_in() -> tuple[Kind, ...]:
    entries = tomli.loads(campaigns.BESTIARY.read_text(encoding="utf-8"))["bestiary"]
    return KIND.read_all(entries, "bestiary", Problems())


@cache
def _built_in_by_name() -> dict[str, Kind]:
    return {fold(kind.name): kind for kind in built_in()}


def all_kinds(campaign: Campaign) -> list[Kind]:
    own = {fold(kind.name) for kind in campaign.bestiary}
    return [*campaign.bestiary, *(kind for kind in built_in() if fold(kind.name) not in own)]


def exact_kind(campaign: Campaign, name: str) -> Kind | None:
    return exactly(name, campaign.bestiary) or _built_in_by_name().get(fold(name))


def find_kind(campaign: Campaign, typed: str, advice: str = "") -> Kind:
    return exactly(typed, campaign.bestiary) or pick_named(
        typed, campaign.bestiary, built_in(), what="kind of monster", advice=advice
    )


def kind_for(campaign: Campaign, squad: Squad) -> Kind:
    """A squad whose kind is in no bestiary is improvised."""
    return exact_kind(campaign, squad.kind) or Kind(squad.kind)


def is_playable(campaign: Campaign, squad: Squad) -> bool:
    return bool(squad.survivor or squad.level or exact_kind(campaign, squad.kind))


@lru_cache(maxsize=64)
def usual_hp(rules: Rules, level: int) -> str:
    return str(rules.hp_per_level("monster").times(level))


def usual_damage(rules: Rules, level: int) -> str:
    return str(formula(rules.damage_per_level).times(level))


def departures(rules: Rules, kind: Kind) -> dict[str, str]:
    """By field, where a kind strays from what its level suggests."""
    notes = {}
    if kind.pr not in (3, 6, 9):
        notes["pr"] = "the game uses 3 (feeble), 6 (middling) or 9 (tough)"
    for field, dice, usual in (
        ("max_hp", kind.max_hp, usual_hp(rules, kind.level)),
        ("damage", kind.damage, usual_damage(rules, kind.level)),
    ):
        ratio = formula(dice or usual).average / max(1, formula(usual).average)
        if dice and not 0.67 <= ratio <= 1.5:
            notes[field] = f"{ratio:.1f} times the usual {usual} (house rule)"
    usual_rona, best = guideline(kind.level)
    ronas = sorted((trick.mazes for trick in kind.spells if trick.mazes is not None), reverse=True)
    if ronas and (ronas[0] > best or any(rona > usual_rona for rona in ronas[1:])):
        notes["spells"] = f"harder than level {kind.level} suggests: RONA {usual_rona}, one at {best}"
    elif ronas and ronas[-1] < usual_rona:
        notes["spells"] = f"easier than level {kind.level} suggests: RONA {usual_rona}"
    return notes
