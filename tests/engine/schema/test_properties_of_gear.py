"""Whatever is declared can be typed, stored, spelled again and read in words."""

import pytest

from engine.language.slots import lists
from engine.model.state import Condition, Gear
from engine.rules.describing import details
from engine.schema.fields import Problems
from engine.schema.gear import CONDITION, GEAR
from engine.schema.properties import FLAG, OF_A_CONDITION, OF_GEAR, terms

SAMPLES = {"trait": "Luck", "kind": "axe", "choice": "axe", "element": "ice", "tags": "charm", "condition": "Hexed"}


def typed(one):
    return one.key if one.value is FLAG else f"{one.key} {SAMPLES.get(one.value.name, 7)}"


def test_every_field_of_the_model_is_declared_or_is_the_apps_own():
    own = {"extra", "name", "noun", "count", "figures", "state", "shelf", "notes", "clock", "until", "running"}
    for struct, declared in ((Gear, OF_GEAR), (Condition, OF_A_CONDITION)):
        assert set(struct.__struct_fields__) - own == {one.attribute for one in declared}


@pytest.mark.parametrize("one", OF_GEAR, ids=lambda one: one.key)
def test_a_property_of_gear(table, one):
    shelf = "traits" if one.on == "trait" else "spells"
    gear = table.do(f"give cy {shelf[:-1]} Zorn {typed(one)}")["cy"].shelf(shelf)[-1]
    assert one.is_set(gear)
    assert GEAR.read(GEAR.write(gear), "", Problems()) == gear
    assert lists.spell_gear(shelf, [gear]) == f"Zorn {typed(one)}"
    assert details(gear, shelf) or one.key == "cost"  # which depends on the caster


@pytest.mark.parametrize("one", OF_A_CONDITION, ids=lambda one: one.key)
def test_a_property_of_a_condition(table, one):
    [condition] = table.do(f"condition cy Zorn {typed(one)}" + " rona 3" * (one.key == "resisted_by"))["cy"].conditions
    assert one.is_set(condition)
    assert CONDITION.read(CONDITION.write(condition), "", Problems()) == condition
    assert typed(one) in lists.spell_conditions([condition])
    assert terms(condition)
