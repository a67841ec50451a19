"""The forms for a creature, a kind of monster and an encounter."""

from collections.abc import Iterable
from contextlib import suppress

from engine.commands.slots import new_things, numbers, settable
from engine.common.errors import Illegal, Refusal
from engine.common.names import exactly
from engine.common.text import in_quotes
from engine.dice.rona import OUTCOMES
from engine.model.lore import guideline, traits_due
from engine.model.state import SHELVES, WORN, Campaign, Creature, Encounter, Squad
from engine.reports.prose import Line
from engine.rules import bestiary, preparation, protection
from engine.rules.forms import Book
from engine.schema import values
from tui.keys import form_keys
from tui.pages.forecast import LiveForecast
from tui.pages.form import Form
from tui.pages.form_field import FormField
from tui.state.screen import ScreenState

_ADVICE: dict[str, str] = {
    "class": "fighter, holy man, frenetic, or any other",
    "level": "1 to 10",
    "max_hp": "a number or, for someone new, dice",
    "pr": "a number, or easy, medium or hard",
    **dict.fromkeys(WORN, "Space switches between yes and no"),
    "damage": "dice such as 2d12+3; empty goes by level",
    "resists": "weapon kinds, names or elements, such as: bow, fire",
    "weak_to": "weapon kinds, names or elements, such as: mace, ice",
    "traits": "any words, such as: Strength, Weapon skill for axe",
    "weapons": "such as: mace, Frostbite kind axe element ice damage 4d12",
    "spells": "such as: Instant Heal, Flame cost 10 element fire, Daze mazes 6",
    "conditions": "those that it arrives with, such as: Regenerating heal 1d12",
    "items": "such as: rope, lantern",
    "monsters": "such as: 4 ske, mummy hidden, 2 Thug level 3 pr 9",
    "xp": "a number, or +N to add",
    "notes": "for the MC alone; ^O breaks the line",
    "quest": "rooms with the same quest are one maze",
    "read_aloud": "shared as the party enters; ^O breaks the line",
    "exits": "such as: Music Room needs Rusted wheel, Crypt secret one_way",
    "treasure": "such as: 40 gold, weapon Frostbite kind axe, spell Sleep",
    **dict.fromkeys(("boss", "trap"), "Space switches between yes and no"),
    "room": "the room that it is in",
    "rona": "a number, or easy, medium or hard",
    "trait": "it helps any hero who has it, such as: Strength",
    **dict.fromkeys(OUTCOMES[:3], 'such as: "It opens." heal 1d12 gives 20 gold'),
    **dict.fromkeys(OUTCOMES[3:], 'such as: "Ouch." damage 2d12 condition Fallen monsters 2 rat'),
}
_IF_EMPTY = dict.fromkeys((*SHELVES, "resists", "weak_to", "monsters", "conditions"), "none")
_IF_EMPTY |= dict.fromkeys(WORN, "no") | dict.fromkeys(("pr", "damage"), "auto")
_IF_EMPTY |= dict.fromkeys(("quest", "exits", "treasure", "trait", *OUTCOMES), "none")
_IF_EMPTY |= {"boss": "no", "trap": "no", "xp": "0", "rona": "6"}
_HERO_FIELDS = (
    "name",
    "class",
    "level",
    "max_hp",
    "hp",
    "max_sp",
    "sp",
    "xp",
    *WORN,
    "pr",
    *SHELVES,
    "notes",
)
_MONSTER_FIELDS = ("name", "level", "max_hp", "hp", "pr", "damage", "resists", "weak_to", *SHELVES[1:], "notes")


def fields_for(keys: Iterable[str], slots: settable.Fields, **if_empty: str) -> list[FormField]:
    return [FormField(key, slots[key], _ADVICE.get(key, ""), (_IF_EMPTY | if_empty).get(key, "")) for key in keys]


def commands(make: str, change: str, typed: dict[str, str]) -> str:
    """The command that makes something, if it is new, then one that changes each field."""
    changes = (f"{change} {key} {typed[key]}" for key in sorted(typed, key=lambda key: key == "name"))
    return "; ".join(filter(None, [make, *changes]))


def book_commands(form: Form, make: str, typed: dict[str, str]) -> str:
    name = in_quotes(str(form.subject)) if form.subject else typed.pop("name")
    return commands("" if form.subject else f"{make} {name}", f"amend {form.book} {name}", typed)


def _level_in(form: Form) -> int:
    with suppress(Refusal):
        return values.level(form.text_of("level"))
    return 1


class CreatureForm(Form):
    book = "creature"

    def __init__(self, state: ScreenState, creature_id: int = 0) -> None:
        old = state.campaign.creatures.get(creature_id)
        if old:
            of_a_monster = (*_MONSTER_FIELDS, "xp") if old.side == "party" else _MONSTER_FIELDS
            fields = fields_for(_HERO_FIELDS if old.is_hero else of_a_monster, settable.CREATURE)
        else:
            keys = (key for key in _HERO_FIELDS if key not in ("hp", "sp", "max_sp", "xp"))
            fields = fields_for(keys, settable.CREATURE | {"max_hp": numbers.HIT_POINTS})
        super().__init__(state, creature_id or "", f"Sheet: {old.label}" if old else "New hero", fields)

    def line(self, typed: dict[str, str]) -> str:
        if isinstance(old := self.original, Creature):
            return commands("", f"set {old.number or in_quotes(old.name)}", typed)
        name, calling = typed.pop("name"), typed.pop("class", "fighter")
        options = [f"{word} {typed.pop(key)}" for key, word in (("level", "level"), ("max_hp", "hp")) if key in typed]
        return commands(" ".join(["hero", name, calling, *options]), f"set {name}", typed)

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        rules, level = self.state.campaign.rules, _level_in(self)
        remarks = {"traits": f"{traits_due(level)} due at level {level}"}
        if not self.subject:
            calling = "fighter"
            with suppress(Refusal):
                calling = new_things.class_meant(self.text_of("class")) or calling
            remarks |= {"class": "fighter, if empty", "level": "1, if empty"}
            remarks["max_hp"] = f"empty rolls {rules.hp_per_level(calling).times(level)} (house rule)"
        if outcome and (made := outcome.creatures.get(int(self.subject or outcome.last_id))):
            parts = protection.protection_parts(rules, made)
            remarks["pr"] = f"{protection.total(parts)} in all: {protection.working(parts)}"
        return remarks

    def below(self, width: int) -> list[Line]:
        old = self.state.campaign.creatures.get(int(self.subject or 0))
        marks = ", ".join([one.name for one in old.conditions] + [one.name for one in old.maims]) if old else ""
        return [[(f" {'marks':<11}", "label"), (marks, "warn"), (" (clear lifts one)", "dim")]] if marks else []


class KindForm(Form):
    book = "monster"

    def __init__(self, state: ScreenState, name: str = "") -> None:
        fields = fields_for(settable.KIND, settable.KIND, max_hp="auto", pr="6")
        super().__init__(state, name, f"Monster: {name}" if name else "New monster", fields)

    def line(self, typed: dict[str, str]) -> str:
        return book_commands(self, "monster", typed)

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        rules, level = self.state.campaign.rules, _level_in(self)
        usual, best = guideline(level)
        remarks = {
            "pr": "3 feeble, 6 middling (if empty), 9 tough",
            "max_hp": f"{bestiary.usual_hp(rules, level)} at level {level}, if empty (house rule)",
            "damage": f"{bestiary.usual_damage(rules, level)} at level {level}, if empty (house rule)",
            "spells": f"tricks at level {level}: mazes {usual}, the best {best}",
        }
        kind = exactly(self.text_of("name"), outcome.bestiary) if outcome else None
        notes = bestiary.departures(rules, kind) if kind else {}
        return remarks | {key: f"Note: {note}" for key, note in notes.items()}


class EncounterForm(Form):
    keymap = form_keys.ENCOUNTER_FORM
    book: Book = "encounter"
    keys: tuple[str, ...] = tuple(settable.ENCOUNTER)

    def __init__(self, state: ScreenState, name: str = "") -> None:
        self._forecast: LiveForecast | None = None
        self._forecast_of: tuple[Squad, ...] = ()
        fields = fields_for(self.keys, settable.ROOM)
        super().__init__(state, name, f"{self.book.title()}: {name}" if name else f"New {self.book}", fields)

    @property
    def is_live(self) -> bool:
        return bool(self._forecast and self._forecast.is_live)

    def line(self, typed: dict[str, str]) -> str:
        return book_commands(self, "prepare", typed)

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        made = self._made(outcome)
        if made is None or made.monsters != self._forecast_of:
            self._drop_forecast()
        roll_call = preparation.roll_call(made) if made else ""
        return {} if roll_call == self.text_of("monsters") else {"monsters": roll_call}

    def forecast(self) -> None:
        made = self._made(self.outcome)
        if self.outcome is None or made is None or not made.monsters:
            raise Illegal("A forecast needs the encounter's name and some monsters.")
        self._drop_forecast()
        self._forecast, self._forecast_of = (
            LiveForecast(self.outcome, made.name, self.state.session.seed),
            made.monsters,
        )

    def below(self, width: int) -> list[Line]:
        return self._forecast.lines(width) if self._forecast else [[], [(" ^F forecasts the fight.", "dim")]]

    def close(self) -> None:
        self._drop_forecast()
        super().close()

    def _made(self, outcome: Campaign | None) -> Encounter | None:
        return exactly(self.text_of("name"), outcome.encounters) if outcome else None

    def _drop_forecast(self) -> None:
        if self._forecast:
            self._forecast.cancel()
        self._forecast = None
