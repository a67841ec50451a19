"""The forms for a creature, a kind of monster and an encounter."""

from contextlib import suppress

from engine.commands.slots import lists, settable, things
from engine.commands.words import in_quotes
from engine.common.errors import Illegal, Refusal
from engine.common.names import exactly
from engine.common.text import printable
from engine.model.lore import guideline, traits_due
from engine.model.state import SHELVES, WORN, Campaign, Creature, Encounter, Kind
from engine.reports.prose import Line
from engine.rules import bestiary, preparation, protection
from engine.rules.sheet import attribute_of, shown
from engine.schema import values
from tui.pages.forecast import LiveForecast
from tui.pages.form import Blank, Form
from tui.state.screen import ScreenState

_ADVICE = {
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
    "items": "such as: rope, lantern",
    "monsters": "such as: 4 ske, mummy hidden, 2 Thug level 3 pr 9",
}
_IF_EMPTY = dict.fromkeys((*SHELVES, "resists", "weak_to", "monsters"), "none")
_IF_EMPTY |= dict.fromkeys(WORN, "no") | dict.fromkeys(("pr", "damage"), "auto")
_HERO_FIELDS = (
    "name",
    "class",
    "level",
    "max_hp",
    "hp",
    "max_sp",
    "sp",
    *WORN,
    "pr",
    *SHELVES,
    "notes",
)
_MONSTER_FIELDS = ("name", "level", "max_hp", "hp", "pr", "damage", "resists", "weak_to", *SHELVES[1:], "notes")


def _blanks(keys: tuple[str, ...], fields: settable.Fields, old: Creature | Kind | Encounter | None) -> list[Blank]:
    return [
        Blank(key, fields[key], _as_typed(old, key) if old else "", _ADVICE.get(key, ""), _IF_EMPTY.get(key, ""))
        for key in keys
    ]


def _as_typed(thing: Creature | Kind | Encounter, key: str) -> str:
    value = getattr(thing, attribute_of(key))
    for shelf in SHELVES:
        if key == shelf:
            return lists.spell_assets(shelf, value)
    if key == "monsters":
        return lists.spell_squads(value)
    if isinstance(value, tuple):
        return ", ".join(map(lists.safely, value))
    return "" if value is None else printable(value) if isinstance(value, str) else shown(value)


def _settings(prefix: str, typed: dict[str, str]) -> list[tuple[str, str]]:
    """Traits first, since one can move the maximum HP; the name last, since the lines go by it."""
    keys = sorted(typed, key=lambda key: (key == "name", key != "traits"))
    return [(key, f"{prefix} {key} {typed[key]}") for key in keys]


def _book_commands(
    make: str, book: str, old: Kind | Encounter | None, name: str, typed: dict[str, str]
) -> list[tuple[str, str]]:
    """Amend an entry or, if it is new, make it by name and then amend it."""
    if old:
        return _settings(f"amend {book} {in_quotes(old.name)}", typed)
    rest = {key: value for key, value in typed.items() if key != "name"}
    return [("name", f"{make} {name}"), *_settings(f"amend {book} {name}", rest)]


def _level_in(form: Form) -> int:
    with suppress(Refusal):
        return values.level(form.editors["level"].text)
    return 1


class CreatureForm(Form):
    def __init__(self, state: ScreenState, old: Creature | None = None) -> None:
        self._old = old
        keys = _HERO_FIELDS if old is None or old.is_hero else _MONSTER_FIELDS
        fields = settable.CREATURE
        if old is None:
            keys = tuple(key for key in keys if key not in ("hp", "sp", "max_sp"))
            fields = fields | {"max_hp": things.HIT_POINTS}
        super().__init__(state, f"Sheet: {old.label}" if old else "New hero", _blanks(keys, fields, old))

    def commands(self, typed: dict[str, str]) -> list[tuple[str, str]]:
        if self._old:
            return _settings(f"set {self._old.number or in_quotes(self._old.name)}", typed)
        name = self.value("name")
        options = "".join(
            f" {word} {typed[key]}" for key, word in (("level", "level"), ("max_hp", "hp")) if key in typed
        )
        rest = {key: value for key, value in typed.items() if key not in ("name", "class", "level", "max_hp")}
        return [("name", f"hero {name} {typed.get('class', 'fighter')}{options}"), *_settings(f"set {name}", rest)]

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        rules, level = self.state.campaign.rules, _level_in(self)
        remarks = {"traits": f"{traits_due(level)} due at level {level}"}
        if self._old is None:
            calling = "fighter"
            with suppress(Refusal):
                calling = things.class_meant(self.editors["class"].text) or calling
            remarks |= {"class": "fighter, if empty", "level": "1, if empty"}
            remarks["max_hp"] = f"empty rolls {rules.hp_per_level(calling).times(level)} (house rule)"
        if outcome and (made := outcome.creatures.get(self._old.id if self._old else outcome.last_id)):
            parts = protection.protection_parts(rules, made)
            remarks["pr"] = f"{protection.total(parts)} in all: {protection.working(parts)}"
        return remarks

    def below(self, width: int) -> list[Line]:
        old = self._old
        marks = ", ".join([one.name for one in old.conditions] + [one.name for one in old.maims]) if old else ""
        return [[(f" {'marks':<11}", "label"), (marks, "warn"), (" (clear lifts one)", "dim")]] if marks else []


class KindForm(Form):
    def __init__(self, state: ScreenState, old: Kind | None = None) -> None:
        self._old = old
        empties = {"max_hp": "auto", "pr": "6"}
        blanks = _blanks(tuple(settable.KIND), settable.KIND, old)
        blanks = [one._replace(if_empty=empties.get(one.key, one.if_empty)) for one in blanks]
        super().__init__(state, f"Monster: {old.name}" if old else "New monster", blanks)

    def commands(self, typed: dict[str, str]) -> list[tuple[str, str]]:
        return _book_commands("monster", "monster", self._old, self.value("name"), typed)

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        rules, level = self.state.campaign.rules, _level_in(self)
        usual, best = guideline(level)
        remarks = {
            "pr": "3 feeble, 6 middling (if empty), 9 tough",
            "max_hp": f"{bestiary.usual_hp(rules, level)} at level {level}, if empty (house rule)",
            "damage": f"{bestiary.usual_damage(rules, level)} at level {level}, if empty (house rule)",
            "spells": f"tricks at level {level}: mazes {usual}, the best {best}",
        }
        kind = exactly(self.editors["name"].text, outcome.bestiary) if outcome else None
        notes = bestiary.departures(rules, kind) if kind else {}
        return remarks | {key: f"Note: {note}" for key, note in notes.items()}


class EncounterForm(Form):
    hints = (*Form.hints[:2], ("^f", "forecast"), Form.hints[2])

    def __init__(self, state: ScreenState, old: Encounter | None = None) -> None:
        self._old = old
        self._forecast: LiveForecast | None = None
        blanks = _blanks(tuple(settable.ENCOUNTER), settable.ENCOUNTER, old)
        super().__init__(state, f"Encounter: {old.name}" if old else "New encounter", blanks, {"entry": old})

    @property
    def is_live(self) -> bool:
        return bool(self._forecast and self._forecast.is_live)

    def commands(self, typed: dict[str, str]) -> list[tuple[str, str]]:
        return _book_commands("prepare", "encounter", self._old, self.value("name"), typed)

    def remarks(self, outcome: Campaign | None) -> dict[str, str]:
        made = self._made(outcome)
        if self._forecast and (
            made is None or made.monsters != getattr(self._forecast.matchup.encounter, "monsters", ())
        ):
            self._drop_forecast()
        return {"monsters": preparation.roll_call(made)} if made else {}

    def press(self, key: str, character: str | None) -> bool:
        if key != "ctrl+f":
            return super().press(key, character)
        made = self._made(self.outcome)
        if self.outcome is None or made is None or not made.monsters:
            raise Illegal("A forecast needs the encounter's name and some monsters.")
        self._drop_forecast()
        self._forecast = LiveForecast(self.outcome, made, self.state.session.seed)
        return True

    def below(self, width: int) -> list[Line]:
        return self._forecast.lines(width) if self._forecast else [[], [(" ^F forecasts the fight.", "dim")]]

    def close(self) -> None:
        self._drop_forecast()
        super().close()

    def _made(self, outcome: Campaign | None) -> Encounter | None:
        return exactly(self.editors["name"].text, outcome.encounters) if outcome else None

    def _drop_forecast(self) -> None:
        if self._forecast:
            self._forecast.cancel()
        self._forecast = None
