"""What each sort of list holds, and the fields of the form for one of its rows."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec import NODEFAULT
from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Malformed
from engine.language.grammar import Slot
from engine.language.slots import gear as gear_slots
from engine.language.slots import lists, numbers, rooms, settable
from engine.model import lore
from engine.model.actions import Adjustment
from engine.model.state import MAZED, Campaign, Condition, Creature, Exit, Gear, Result, Shelf, Squad
from engine.rules import bestiary, conditions, describing, shop
from engine.rules.belongings import shelf_for
from engine.schema import properties
from engine.schema.entries import SQUAD
from engine.schema.fields import Schema
from engine.schema.gear import CONDITION, GEAR, with_known_effects
from engine.schema.properties import Property, Value
from engine.schema.rooms import EXIT, RESULT
from engine.wording import sheets
from engine.wording.sheet_contents import Thing, gear_on
from tui.forms import choices
from tui.forms.entry_form import EntryForm
from tui.forms.squads import Squads
from tui.state.screen import ScreenState
from tui.widgets.field import Field, Toggle
from tui.widgets.form_layout import Groups
from tui.widgets.rows import OneRow, Rows, Sort
from tui.widgets.text import Choices, Name, Number, Text

Keep = Callable[[Any], None]
RONAS, LEVELS = range(limits.RONA + 1), range(1, limits.LEVEL + 1)
_DICE = "a number, or dice such as 2d12+3"
_OFFERED: dict[Value, Choices] = {
    properties.TRAIT: choices.trait_names,
    properties.KIND: choices.words(*lore.WEAPON_KINDS),
    properties.ELEMENT: choices.words(*lore.COMMON_ELEMENTS),
    properties.CHOICE: choices.what_a_trait_is_for,
}
_TITLES = {
    "trait": {},
    "item": {"effect": "When it is used", "limit": "More"},
    "weapon": {"effect": "On a hit", "limit": "More"},
    "spell": {"effect": "What it does", "": "Casting", "limit": "Casting"},
    "trick": {"effect": "What it does", "limit": "Casting"},
}


def _slot(table: Schema[Any], attribute: str) -> Slot:
    """It reads a value as the campaign file does. Nothing stands for the default."""
    field = next(one for one in table.fields if attribute in (one.attribute, one.key))
    read, default = field.read, table.defaults[field.attribute or field.key]
    return Slot("", lambda phrase, *_: read(phrase.raw) if phrase.raw or default is NODEFAULT else default)


def _text(table: Schema[Any], key: str, label: str, hint: str, offered: Choices | None = None) -> Field:
    return Name(key, label, hint, _slot(table, key), choices=offered)


class _RowNumber(Number):
    """A row is saved whole, so a sign is worked out here and not by the rules."""

    def value(self) -> Any:
        typed = self.host.read(numbers.adjustable(self._slot), self.typed)
        if not isinstance(typed, Adjustment):
            return typed
        if not isinstance(self.opened_on, int):
            raise Malformed("It held no number, so there is nothing to adjust. Type the number itself.")
        return self.host.read(self._slot, str(self.opened_on + typed.by))


def _number(table: Schema[Any], key: str, label: str, hint: str, span: range) -> Field:
    return _RowNumber(key, label, hint, _slot(table, key), span)


def _field(table: Schema[Any], one: Property) -> Field:
    key, label, hint, value = one.attribute, one.label, one.hint, one.value
    if value is properties.FLAG:
        return Toggle(key, label, hint)
    if value is properties.CONDITION:
        return OneRow(key, label, hint, CONDITIONS)
    if value is properties.SHIFT:  # its sign is its own, and adjusts nothing
        return Number(key, label, hint, _slot(table, key), value.steps or range(0))
    if value.steps:
        return _number(table, key, label, hint, value.steps)
    return _text(table, key, label, hint, _OFFERED.get(value))


def _groups(table: Schema[Any], declared: Iterable[Property], titles: dict[str, str]) -> Groups:
    """The name, and then each property under the title for its group."""
    groups: dict[str, list[Field]] = {title: [] for title in ("", *titles.values())}
    groups[""].append(_text(table, "name", "Name", "any words"))
    for one in declared:
        groups[titles.get(one.group, "")].append(_field(table, one))
    return {title: fields for title, fields in groups.items() if fields}


def _gear_fields(noun: str) -> Groups:
    return _groups(GEAR, properties.of(noun), _TITLES[noun])


def gear_sort(shelf: Shelf, owner: Callable[[], Creature], noun: str = "") -> Sort:
    """`owner` is whoever would hold it, as their form now has them."""
    noun = noun or shelf[:-1]

    def describe(campaign: Campaign, gear: Gear) -> Thing:
        return gear_on(campaign.rules, owner(), shelf, gear)

    def finish(campaign: Campaign, gear: Gear) -> tuple[Gear, str]:
        gear = with_known_effects(gear) if shelf == "spells" else gear
        return gear, describe(campaign, gear).detail

    return Sort(
        f"an {noun}" if noun == "item" else f"a {noun}",
        lists.gear_for(shelf),
        partial(lists.spell_gear, shelf),
        describe,
        getattr(choices, f"{noun}s"),
        lambda state, gear, keep: EntryForm(
            state, f"{noun.title()}: {gear.name}", _gear_fields(noun), gear, keep, finish
        ),
    )


class _Shelf(Name):
    """In the singular, as the file has it."""

    def spelled(self, value: Any) -> str:
        return str(value)[:-1]


def _treasure(_: Campaign, gear: Gear) -> Thing:
    return Thing(gear.name, describing.joined(describing.details(gear, shelf_for(gear)), shelf_for(gear)[:-1]))


def _treasure_form(state: ScreenState, gear: Gear, keep: Keep) -> EntryForm:
    groups = _gear_fields(shelf_for(gear)[:-1])
    shelves = choices.words("weapon", "spell", "item", "trait")
    groups["Treasure"] = [_Shelf("shelf", "Looted as", "empty goes by its name", _slot(GEAR, "shelf"), choices=shelves)]
    return EntryForm(
        state, f"Treasure: {gear.name}", groups, gear, keep, lambda *both: (both[1], _treasure(*both).detail)
    )


def ware_form(state: ScreenState, ware: Gear, keep: Keep) -> EntryForm:
    def finish(campaign: Campaign, one: Gear) -> tuple[Gear, str]:
        if not one.noun or one.price is None:
            raise Malformed("A ware needs a name and a price.")
        return one, _treasure(campaign, shop.as_sold(campaign, one)).detail

    noun = shelf_for(ware)[:-1]
    groups = _groups(GEAR, properties.of(noun), _TITLES[noun] | {"limit": ""})
    return EntryForm(state, f"Ware: {ware.name or 'new'}", groups, ware, keep, finish)


def _condition_form(state: ScreenState, condition: Condition, keep: Keep) -> EntryForm:
    def finish(_: Campaign, one: Condition) -> tuple[Condition, str]:
        one = replace(one, rona=lore.USUAL_ESCAPE_RONA) if one.name == MAZED and one.rona is None else one
        return one, conditions.terms(None, one)

    groups = _groups(CONDITION, properties.OF_A_CONDITION, {"effect": "While it lasts"})
    return EntryForm(state, f"Condition: {condition.name}", groups, condition, keep, finish)


def _squad_form(state: ScreenState, squad: Squad, keep: Keep) -> EntryForm:
    def finish(campaign: Campaign, one: Squad) -> tuple[Squad, str]:
        if not one.level:
            one = replace(one, kind=bestiary.find_kind(campaign, one.kind, "With a level, it is improvised.").name)
        return one, f"{one.count} × {one.name or one.kind}: {sheets.squad_terms(campaign, one)}"

    groups: Groups = {
        "": [
            _text(SQUAD, "kind", "Kind", "from the bestiary", choices.kind_names),
            _number(SQUAD, "count", "How many", "a number, or dice such as 1d4", range(1, limits.COMBATANTS + 1)),
            Toggle("ally", "Ally", "they fight for the party"),
            Toggle("hidden", "Hidden", "the players do not see them at first"),
            _text(SQUAD, "name", "Named", "in place of the kind's name"),
        ],
        "Unlike the rest of their kind": [
            _number(SQUAD, "level", "Level", "1 to 10", LEVELS),
            _number(SQUAD, "pr", "P.R.", "3 feeble, 6 middling, 9 tough", RONAS),
            _text(SQUAD, "hp", "Hit points", _DICE),
        ],
    }
    return EntryForm(state, f"Monsters: {squad.kind}", groups, squad, keep, finish)


def _exit_form(state: ScreenState, way: Exit, keep: Keep) -> EntryForm:
    group = [
        Text("to", "Leads to", "a room that is saved already", rooms.ROOM, choices=choices.room_names),
        _text(EXIT, "needs", "Needs", "locked until this challenge is passed", choices.challenge_names),
        Toggle("secret", "Secret", "off the players' map until found"),
        Toggle("one_way", "One way", "there is no way back through it"),
    ]
    return EntryForm(state, f"Exit: {way.to}", {"": group}, way, keep, lambda _, one: (one, sheets.exit_terms(one)))


def effects_form(state: ScreenState, outcome: str, result: Result, keep: Keep) -> EntryForm:
    groups: Groups = {
        "For each who rolled it": [_field(RESULT, one) for one in properties.of("outcome")],
        "Once": [
            Rows("gives", "Gives", "to the roller, once for all time", TREASURE),
            _text(RESULT, "takes", "Takes", "one thing that they lose for it"),
            Squads("monsters", "Brings", "they arrive with each try", SQUADS),
            Text("roll_on", "Rolls on", "one of your tables", settable.TABLE_OR_NONE, "none", choices.table_names),
        ],
    }
    return EntryForm(state, f"Effects: {outcome}", groups, result, keep, lambda _, one: (one, sheets.effects_of(one)))


CONDITIONS = Sort(
    "a condition",
    lists.CONDITIONS,
    lists.spell_conditions,
    lambda _, one: Thing(one.name, conditions.terms(None, one)),
    choices.conditions,
    _condition_form,
)
SQUADS = Sort(
    "a monster",
    lists.SQUADS,
    lists.spell_squads,
    lambda campaign, one: Thing(
        one.survivor.name if one.survivor else one.name or one.kind, sheets.squad_terms(campaign, one)
    ),
    choices.squads,
    _squad_form,
)
EXITS = Sort(
    "an exit",
    rooms.EXITS,
    rooms.spell_exits,
    lambda _, one: Thing(one.to, sheets.exit_terms(one)),
    choices.exits,
    _exit_form,
)
TREASURE = Sort("treasure", gear_slots.TREASURE, lists.spell_treasure, _treasure, choices.treasure, _treasure_form)
SOFT_SPOTS = Sort(
    "one",
    settable.KEYWORDS,
    lists.spell_keywords,
    lambda _, word: Thing(word),
    choices.soft_spots,
)
