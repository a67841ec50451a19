"""A form never drops or changes what was not edited, and what it spells reads back."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import campaigns
from engine.dice.rona import OUTCOMES
from engine.editing import forms
from engine.language.grammar import Context
from engine.language.slots import gear, lists, rooms
from engine.language.words import Phrase
from engine.model.state import SHELVES, Condition, Encounter, Exit, Result, Squad
from engine.rules import bestiary
from engine.rules.belongings import new_gear, shelf_for
from engine.schema.gear import spellbook, with_known_effects
from engine.store import disk
from tests.support.forms import fill
from tests.support.table import Table
from tui.forms.challenge_form import ChallengeForm
from tui.forms.creature_forms import CreatureForm, KindForm
from tui.forms.room_form import RoomForm

SAMPLE = campaigns.SAMPLE.read_text(encoding="utf-8")
CONTEXT = Context(Table(SAMPLE).campaign)
ODD = """
[[party]]
name = "Odd"
notes = "One.\\nTwo."
mood = "grim"
weapons = [{ name = "Fang", state = "broken", x = 1, condition = { name = "Bleeding", damage = "1d4", x = 2 } }]
spells = [{ name = "Sleep", damage = "1d6" }, { name = "Glow", harmless = true, notes = "a\\nb" }]
items = [{ name = "salve", heal = "2d12", resisted_by = "Courage", x = 3 }]

[[bestiary]]
name = "Oddity"
x = 1
conditions = [{ name = "Regenerating", heal = "1d12", until = "start", x = 2 }]

[[encounters]]
name = "Odd, Secret Room"
x = 1
read_aloud = "One.\\n\\nTwo."
monsters = [{ kind = "Oddity", x = 2 }]
exits = [{ to = "crypt", x = 3 }, "Nowhere"]
treasure = [{ name = "Courage", as = "trait", x = 4 }, { name = "axe", as = "item", notes = "A toy." }]

[[encounters.challenges]]
name = "Odd one"
x = 5

[encounters.challenges.failure]
text = "A.\\nB."
x = 6
condition = { name = "Slow", until = "start", x = 7 }
gives = { name = "mud", x = 8 }
"""
ADDED = {"traits": "Luck", "weapons": "flail", "spells": "Zap", "items": "twine", "treasure": "item twine"}
ADDED |= {"conditions": "Slow", "monsters": "Maze Rat", "resists": "acid", "weak_to": "acid", "exits": "Spare"}


@pytest.fixture
def odd(path, open_screen):
    path.write_text(SAMPLE + ODD + '[[encounters]]\nname = "Spare"\n', encoding="utf-8")
    return open_screen(path)


def every_form(screen):
    campaign = screen.campaign
    yield from (CreatureForm(screen, one) for one in campaign.creatures)
    yield from (KindForm(screen, one.name) for one in bestiary.all_kinds(campaign))
    for room in campaign.encounters[:-1]:
        with closing(RoomForm(screen, room.name)) as form:  # or its verdict would play on
            yield form
        yield from (ChallengeForm(screen, room.name, one.name) for one in room.challenges)


def as_saved(form):
    assert form.outcome, form.errors
    assert form.errors == {}
    thing = forms.subject_of(form.outcome, form.book, form.subject, form.room)
    return getattr(thing, "challenge", thing)


def test_saving_an_untouched_form_does_nothing(odd):
    for form in every_form(odd):
        odd.open_page(form)
        assert (fill(odd, ";").page, odd.session.revision) == (None, 0)


def test_adding_to_every_field_keeps_all_that_was_there(odd):
    for kind in bestiary.all_kinds(odd.campaign):
        odd.session.type(f'add "{kind.name}"')
    for form in every_form(odd):
        before = getattr(form.original, "challenge", form.original)
        for key, field in form.fields.items():
            if key in ADDED:
                field.editor.insert(ADDED[key])
            elif key in ("notes", "read_aloud"):
                field.editor.insert("!")
            elif key in OUTCOMES and field.opened_on:
                field.editor.set("!" + field.editor.text)
        form.review()
        after, undone = as_saved(form), {}
        for key in form.changes:
            value = getattr(after, key)
            undone[key] = replace(value, text=value.text[1:]) if key in OUTCOMES else value[:-1]
        if form.book == "monster":  # a built-in kind becomes the campaign's own, which the game's text is not about
            undone["origin"] = before.origin
        assert replace(after, **undone) == before


def test_an_edit_inside_an_entry_keeps_the_rest_of_it(odd, path):
    hero = odd.campaign.party[-1]
    fill(odd, "sheet odd;;{Weapons}<up>;s{Condition};{Damage}<ctrl+u>1d6;<ctrl+s><ctrl+s>")
    [fang] = hero.weapons
    wanted = replace(fang, noun="Fangs", condition=replace(fang.condition, damage="1d6"))
    assert disk.load(path).campaign.party[-1] == replace(hero, weapons=(wanted,))


def read(slot, text, context=CONTEXT):
    return slot.read(Phrase(text), context, {})


def as_looted(pieces):
    """A spell lies in a room as its name alone, and a shelf that could be guessed need not be said."""
    return [
        (shelf_for(one), replace(with_known_effects(one) if shelf_for(one) == "spells" else one, shelf=""))
        for one in pieces
    ]


def assert_reads_back(result):
    back = read(rooms.RESULT, rooms.spell_result(result))
    assert (replace(back, gives=()), as_looted(back.gives)) == (replace(result, gives=()), as_looted(result.gives))


def test_every_list_that_is_shipped_reads_back():
    campaign = CONTEXT.campaign
    spellcaster = replace(campaign.party[0], spells=spellbook())
    for holder in (*campaign.party, spellcaster, *bestiary.all_kinds(campaign)):
        for shelf in SHELVES:
            held = tuple(replace(one, notes="") for one in getattr(holder, shelf, ()))
            assert read(lists.gear_for(shelf), lists.spell_gear(shelf, held)) == held
        assert read(lists.CONDITIONS, lists.spell_conditions(holder.conditions)) == holder.conditions
    for room in campaign.encounters:
        assert read(lists.SQUADS, lists.spell_squads(room.monsters)) == room.monsters
        assert read(rooms.EXITS, rooms.spell_exits(room.exits)) == room.exits
        assert as_looted(read(gear.TREASURE, lists.spell_treasure(room.treasure))) == as_looted(room.treasure)
        for result in filter(None, (getattr(one, key) for one in room.challenges for key in OUTCOMES)):
            assert_reads_back(result)


WORDS = "Sleep Web Bless Flame gold axe shield the a of and 3 2d12 secret needs one way gives takes monsters none "
WORDS += 'dice hidden Str rounds heal Weapon skill item spell for to levle x, "q" [b] 龍 Courage condition'
NAMES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3).map(" ".join)
DICE, TRAITS = (
    st.sampled_from(["", "1d12", "2d6+1", "4"]),
    st.sampled_from(["", "Courage", "Hear through walls", "Str"]),
)
RONAS = st.none() | st.integers(-2, 12)
LASTING = {"rona": RONAS, "turns": st.integers(0, 3), "pr": st.integers(-1, 1), "damage": DICE, "heal": DICE}
LASTING |= {"skips": st.booleans(), "secret": st.booleans(), "trait": TRAITS}
EFFECTS = {"damage": DICE, "heal": DICE, "mazes": RONAS, "resisted_by": TRAITS}
EFFECTS["condition"] = st.none() | st.builds(Condition, NAMES, **LASTING)
DETAILS = st.fixed_dictionaries(
    {},
    optional=EFFECTS | {"harmless": st.booleans(), "cost": st.integers(0, 20), "tags": st.just(("charm", "fear"))},
)


def gear_for(shelf):
    return st.builds(lambda name, details: new_gear(shelf, name, **details), NAMES, DETAILS)


def few(entries):
    return st.lists(entries, max_size=3).map(tuple)


TREASURE = few(st.builds(replace, gear_for("items"), shelf=st.sampled_from(["", *SHELVES])))


@given(st.sampled_from(SHELVES).flatmap(lambda shelf: st.tuples(st.just(shelf), few(gear_for(shelf)))))
def test_gear_reads_back(shelved):
    shelf, held = shelved
    assert read(lists.gear_for(shelf), lists.spell_gear(shelf, held)) == held


@given(TREASURE)
def test_treasure_reads_back(pieces):
    assert as_looted(read(gear.TREASURE, lists.spell_treasure(pieces))) == as_looted(pieces)


@given(few(st.builds(Condition, NAMES, resisted_by=TRAITS, **LASTING)))
def test_conditions_read_back(held):
    assert read(lists.CONDITIONS, lists.spell_conditions(held)) == held


@given(few(st.builds(Exit, NAMES, st.just("") | NAMES, st.booleans(), st.booleans())))
def test_exits_read_back(exits):
    context = Context(replace(CONTEXT.campaign, encounters=(Encounter("Here", exits=exits),)))
    back = rooms.EXITS.read(Phrase(rooms.spell_exits(exits)), context, {"name": "Here"})
    assert repr(back).lower() == repr(exits).lower()


SQUADS = few(st.builds(Squad, st.just("Maze Rat"), st.integers(1, 3), st.booleans(), st.just("") | NAMES, pr=RONAS))


@given(st.builds(Result, text=NAMES, takes=st.just("") | NAMES, gives=TREASURE, monsters=SQUADS, **EFFECTS))
def test_an_outcome_reads_back(result):
    assert_reads_back(result)


def test_after_monsters_a_pr_is_theirs_and_not_the_conditions():
    result = read(rooms.RESULT, '"Rats!" condition Slow monsters 2 rat pr 3 secret damage 2d12')
    assert (result.condition, result.damage) == (Condition("Slow"), "2d12")
    assert result.monsters == (Squad("Maze Rat", 2, hidden=True, pr=3),)
