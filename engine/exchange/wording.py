"""What gear, monsters and outcomes do, in words for someone who has only the page."""

from engine.common.names import exactly
from engine.common.text import fold, listed
from engine.dice.formulas import formula
from engine.model.house_rules import Rules
from engine.model.lore import TRAITS
from engine.model.state import Campaign, Condition, Creature, Gear, Kind, Result, Squad
from engine.players.party import known_details
from engine.rules import bestiary, describing, magic, weapons
from engine.rules.belongings import shelf_for
from engine.schema import properties
from engine.schema.gear import spellbook, with_known_effects

HOUSE = "†"  # follows a figure that comes of a house rule


def hit_points(rules: Rules, kind: Kind) -> str:
    return kind.max_hp or bestiary.usual_hp(rules, kind.level) + HOUSE


def average_hit_points(rules: Rules, kind: Kind) -> int | None:
    dice = formula(kind.max_hp or bestiary.usual_hp(rules, kind.level))
    return max(1, dice.average) if dice.terms else None


def damage(rules: Rules, dealer: Kind | Creature) -> str:
    return dealer.damage or bestiary.usual_damage(rules, dealer.level) + HOUSE


def condition(one: Condition) -> str:
    return properties.with_its_terms(one)


def gear(one: Gear) -> str:
    """Of a weapon or an item."""
    shelf = shelf_for(one)
    kind = weapons.kind_of(one) if shelf == "weapons" else ""
    return describing.details(one, shelf, with_notes=False, kind=kind * (fold(kind) not in fold(one.name)))


def state(one: Gear) -> str:
    """All that its holder can tell of it."""
    return known_details(one)


def spell(rules: Rules, caster: Kind | Creature, one: Gear) -> str:
    if isinstance(caster, Kind):
        caster = Creature(caster.name, kind=caster.name, level=caster.level, damage=caster.damage)
    does = describing.spell_details(rules, caster, one, with_notes=False)
    if "attacks" in does and not (one.damage or caster.damage):
        usual = bestiary.usual_damage(rules, caster.level)
        does = does.replace(usual, usual + HOUSE, 1)
    return does


def cost(caster: Creature, one: Gear) -> str:
    return "any" if one.heals else str(magic.price(caster, one))


def is_our_spell(one: Gear) -> bool:
    """Whether what it does comes from our spellbook."""
    known = exactly(one.name, spellbook())
    return known is not None and all(
        getattr(known, key) == getattr(one, key) for key in ("damage", "mazes", "condition")
    )


def trait(one: Gear) -> str:
    return "; ".join(filter(None, [describing.details(one, "traits", with_notes=False), TRAITS.get(one.name, "")]))


def treasure(rules: Rules, one: Gear) -> str:
    shelf = shelf_for(one)
    if shelf != "spells":
        return "a trait" if shelf == "traits" else gear(one)
    known = with_known_effects(one)
    return f"a spell{HOUSE * is_our_spell(known)}: {describing.spell_details(rules, None, known, with_notes=False)}"


def squad(campaign: Campaign, one: Squad) -> str:
    """How it differs from its kind. One that is improvised has no stat block, so all of it is said."""
    rules, known = campaign.rules, bestiary.exact_kind(campaign, one.kind)
    parts = [one.kind] * bool(one.name)
    if one.level and (known is None or one.level != known.level):
        kind = Kind(one.kind, one.level, max_hp=one.hp)
        parts += [f"level {one.level}", f"HP {hit_points(rules, kind)}", f"damage {damage(rules, kind)}"]
    elif one.hp:
        parts.append(f"HP {one.hp}")
    if one.pr is not None or known is None:
        parts.append(f"P.R. {Kind('').pr if one.pr is None else one.pr}")
    return ", ".join(parts + ["hidden"] * one.hidden + ["ally"] * one.ally)


def outcome(campaign: Campaign, result: Result) -> str:
    def with_its(name: str, terms: str) -> str:
        return f"{name} ({terms})" if terms else name

    given = [with_its(one.name, treasure(campaign.rules, one)) for one in result.gives]
    monsters = [with_its(heads(one), squad(campaign, one)) for one in result.monsters]
    parts = [*properties.phrases(result).values(), *[f"takes {result.takes}"] * bool(result.takes)]
    parts += [f"gives {listed(given, most=len(given))}"] * bool(given)
    parts += [f"brings {listed(monsters, most=len(monsters))}"] * bool(monsters)
    said = "; ".join(parts + [f"roll on {result.roll_on}"] * bool(result.roll_on))
    return said[:1].upper() + said[1:]


def heads(one: Squad) -> str:
    return f"{one.count} × " * (one.count != 1) + (one.name or one.kind)
