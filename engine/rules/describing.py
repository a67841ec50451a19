"""Gear in words, for the log, the sheets, the forms and paper alike. Each phrase is its property's own."""

from engine.common.text import listed
from engine.model.house_rules import Rules
from engine.model.lore import states_an_effect
from engine.model.state import USUAL, Blow, Creature, Gear, Shelf
from engine.rules import attacks, conditions, effects, magic
from engine.schema.properties import phrases

_WHAT_A_SPELL_DOES = ("damage", "poisoned", "heal", "mazes", "condition")
_SAID_WITH_THAT = dict.fromkeys((*_WHAT_A_SPELL_DOES, "heals", "harmless", "resisted_by"), "")


def details(gear: Gear, shelf: Shelf, *, with_notes: bool = True, **instead: str) -> str:
    """All that is written on it but its name and its cost."""
    said = phrases(gear, shelf[:-1], **instead).values()
    return joined(*said, gear.state * (gear.state != "ready"), " ".join(gear.notes.split("\n")) * with_notes)


def spell_details(rules: Rules, caster: Creature | None, spell: Gear, *, with_notes: bool = True) -> str:
    grown = {"per_level": "grows with level"} if caster and spell.per_level else {}
    rest = details(spell, "spells", with_notes=with_notes, **_SAID_WITH_THAT, **grown)
    return joined(what_it_does(rules, caster, spell), rest)


def what_it_does(rules: Rules, caster: Creature | None, spell: Gear) -> str:
    """In the hands of this caster, or else of any. It leaves out whatever the rules would pass over."""
    if spell.heals:
        return phrases(spell)["heals"]
    if not states_an_effect(spell):
        return "states no effect"
    dice = "" if spell.harmless or magic.is_kindly(spell) else _damage(rules, caster, spell)
    said = phrases(
        effects.grown(caster, spell) if caster else spell,
        damage=dice and f"attacks a foe for {dice}",
        poisoned="kills a foe that it hits" * (spell.poisoned and magic.attacks_foes(spell)),
    )
    if spell.harmless:
        said["mazes"] = ""
        if spell.condition and conditions.is_affliction(spell.condition):
            said["condition"] = ""
    does = listed(filter(None, map(said.get, _WHAT_A_SPELL_DOES)))
    return joined(does or "hurts nobody", said.get("resisted_by", ""))


def joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _damage(rules: Rules, caster: Creature | None, spell: Gear) -> str:
    dice = attacks.damage_dice(rules, caster or Creature(""), Blow(spell, spell=True))
    return "" if dice is None else str(dice) if caster or spell.damage not in ("", USUAL) else "the caster's damage"
