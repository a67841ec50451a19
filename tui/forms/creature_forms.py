"""The forms for a hero, a monster at the table and a kind of monster."""

import re
from collections.abc import Callable

from engine.common import limits
from engine.common.text import fold, in_quotes
from engine.language.slots import numbers, settable
from engine.model.lore import CLASSES, guideline, slips_in, traits_due
from engine.model.state import Creature, Kind
from engine.rules import bestiary, protection
from engine.wording import sheet_contents, sums
from engine.wording.sheet_contents import Sheet
from engine.wording.spans import Line
from tui.forms import choices, entries
from tui.forms.form import Form, book_commands, commands
from tui.state.screen import ScreenState
from tui.widgets.clickable import Button, Run
from tui.widgets.field import Field, Toggle
from tui.widgets.form_layout import Groups
from tui.widgets.picker import Choice
from tui.widgets.prose import Prose
from tui.widgets.rows import Rows
from tui.widgets.text import Amount, Name, Number, Text

_POINTS, _POSITIVE = range(limits.NUMBER + 1), range(1, limits.NUMBER + 1)
_SLOTS = settable.CREATURE
_TOUGHNESS = "3 feeble, 6 middling, 9 tough"


class _HeroProtection(Number):
    def add(self, step: int) -> None:
        """Unless a number is typed, the steppers adjust, so that gear goes on counting."""
        typed = self.editor.text.strip()
        if self.opened_on is None and re.fullmatch(r"([+-][0-9]{1,3})?", typed):
            by = int(typed or 0) + step
            self.offer_text(f"{by:+}" if by else "")
        else:
            super().add(step)


def _name_and_level(hint: str) -> tuple[Field, Field]:
    return Name("name", "Name", hint, _SLOTS["name"]), Number(
        "level", "Level", "1 to 10", _SLOTS["level"], entries.LEVELS
    )


def _pool(key: str, label: str, hint: str) -> Field:
    return Number(key, label, hint, _SLOTS[key], _POSITIVE if key == "max_hp" else _POINTS)


def _hit_points() -> list[Field]:
    return [_pool("max_hp", "Most HP", "hit points when unhurt"), _pool("hp", "HP now", "0 is dead")]


def _experience() -> Field:
    return Number("xp", "Experience", "a number, or +N to add", _SLOTS["xp"], range(0, limits.NUMBER + 1, 50), "0")


def _notes() -> Field:
    return Prose("notes", "Notes", "for the MC alone")


def _hero(owner: Callable[[], Creature], *, is_new: bool) -> Groups:
    name, level = _name_and_level("what the table calls them")
    calling = Name("class", "Class", "pick one, or type any other", _SLOTS["class"], choices=choices.classes)
    if is_new:
        who: Groups = {
            "": [
                name,
                calling,
                level,
                Amount("max_hp", "Hit points", "a number or dice; empty rolls them", numbers.HIT_POINTS),
            ]
        }
    else:
        spell_points = [
            _pool("max_sp", "Most SP", "spell points when rested"),
            _pool("sp", "SP now", "a rest restores them"),
        ]
        who = {"": [name, calling, level], "Points": [*_hit_points(), *spell_points]}
    return who | {
        "Protection": [
            *(Toggle(piece, piece.title(), "worn, it adds to P.R.") for piece in ("armor", "helm", "shield")),
            _HeroProtection(
                "pr", "P.R.", "empty goes by what is worn; +1 adds to that", _SLOTS["pr"], entries.RONAS, "auto"
            ),
        ],
        "Traits and gear": [
            Rows("traits", "Traits", "pick one, or type any words", entries.gear_sort("traits", owner)),
            Rows("weapons", "Weapons", "the first is the one in hand", entries.gear_sort("weapons", owner)),
            Rows("spells", "Spells", "pick one, or name your own", entries.gear_sort("spells", owner)),
            Rows("items", "Items", "such as: rope, 30 gold", entries.gear_sort("items", owner)),
            _notes(),
            *[_experience()] * (not is_new),
        ],
    }


def _monsters_ways(owner: Callable[[], Creature], figures: list[Field], more: list[Field]) -> Groups:
    damage = Amount("damage", "Damage", "dice such as 2d12+3; empty goes by level", _SLOTS["damage"], "auto")
    return {
        "In a fight": [
            *figures,
            damage,
            Rows("resists", "Resists", "its P.R. is higher against these", entries.SOFT_SPOTS),
            Rows("weak_to", "Weak to", "its P.R. is lower against these", entries.SOFT_SPOTS),
        ],
        "Attacks": [
            Rows("weapons", "Weapons", "with none, it fights unarmed", entries.gear_sort("weapons", owner)),
            Rows(
                "spells",
                "Tricks",
                "pick one, or name your own and edit it",
                entries.gear_sort("spells", owner, "trick"),
            ),
        ],
        "More": more,
    }


def _suggest(form: Form, **placeholders: object) -> None:
    """What each of these fields stands for while it is empty."""
    for key, text in placeholders.items():
        if isinstance(field := form.fields.get(key), Text):
            field.placeholder = str(text)


class CreatureForm(Form):
    book = "creature"

    def __init__(self, state: ScreenState, creature_id: int = 0) -> None:
        old = state.campaign.creatures.get(creature_id)
        if old and not old.is_hero:
            pr = Number("pr", "P.R.", _TOUGHNESS, _SLOTS["pr"], entries.RONAS, "auto")
            items = Rows("items", "Items", "such as: rope, 30 gold", entries.gear_sort("items", self._made))
            who = [*_name_and_level("its number stays"), *_hit_points()]
            more = [items, _notes(), *[_experience()] * (old.side == "party")]
            groups: Groups = {"": who, **_monsters_ways(self._made, [pr], more)}
        else:
            groups = _hero(self._made, is_new=old is None)
        super().__init__(state, creature_id or "", f"Edit: {old.label}" if old else "New hero", groups)

    def line(self, typed: dict[str, str]) -> str:
        if isinstance(old := self.original, Creature):
            return commands("", f"set {old.number or in_quotes(old.name)}", typed)
        name, calling = typed.pop("name"), typed.pop("class", "fighter")
        options = [f"{word} {typed.pop(key)}" for key, word in (("level", "level"), ("max_hp", "hp")) if key in typed]
        return commands(" ".join(["hero", name, calling, *options]), f"set {name}", typed)

    def another(self) -> Form:
        return CreatureForm(self.state) if "class" in self.fields else KindForm(self.state)

    def others(self) -> list[Choice]:
        return choices.heroes(self.state.campaign)

    def button_to_others(self) -> Button:
        return Button("Sheets", Run(f"sheet {self.state.campaign.party[0].handle}"))

    def way_back(self) -> str:
        return "sheet NAME shows a hero, and edit NAME changes one."

    def remark(self) -> dict[str, str]:
        rules, made = self.state.campaign.rules, self._made()
        if not made.is_hero:
            _suggest(self, damage=bestiary.usual_damage(rules, made.level))
            return {"damage": "" if made.damage else sums.damage_sum(rules, made.level)}
        due = traits_due(made.level)
        _suggest(self, pr=protection.protection(rules, made) - sum(one.pr for one in made.conditions))
        remarks = {
            "pr": sums.pr_sum(rules, made),
            "traits": f"{len(made.traits)} of the {due} due at level {made.level}",
            "max_sp": sums.sp_sum(rules, made.hero_class, made.level)
            * (made.max_sp == rules.spell_points(made.hero_class, made.level)),
            **{piece: f"{getattr(rules, f'{piece}_bonus'):+} P.R." for piece in ("armor", "helm", "shield")},
        }
        if slips := [slip for one in made.traits for slip in slips_in("traits", one)]:
            remarks["traits"] = f"Note: {slips[0]}"
        if fold(typed := self.fields["class"].typed.strip('"')) != fold(made.hero_class) and typed:
            remarks["class"] = f"as {made.hero_class}"
        elif made.hero_class not in (*CLASSES, ""):
            remarks["class"] = "a class of your own"
        if isinstance(old := self.original, Creature) and made.level > old.level and made.max_hp == old.max_hp:
            remarks["level"] = "Note: no HP is gained. levelup rolls it."
        if not self.subject:
            _suggest(self, level=1, max_hp="rolled", **{"class": "fighter"})
            remarks["max_hp"] = "" if self.value_of("max_hp") else sums.hp_sum(rules, made.hero_class, made.level)
        return remarks

    def sheet(self) -> Sheet | None:
        if self.outcome is None:
            return None
        made = self._made()
        sheet = sheet_contents.of_creature(self.outcome, made)
        dice = self.value_of("max_hp") or str(self.outcome.rules.hp_per_level(made.hero_class).times(made.level))
        if self.subject or dice.isdigit():
            return sheet
        # The rehearsal's roll is not the one that saving will make.
        return sheet._replace(pools=sheet.pools[1:], figures=(sheet.figures[0], ("HP", dice), *sheet.figures[1:]))

    def below(self, width: int) -> list[Line]:
        marks = ", ".join([one.name for one in self._made().conditions] + [one.name for one in self._made().maims])
        return [[("  Marks  ", "label"), (marks, "warn"), (" (clear lifts one)", "dim")]] if marks else []

    def _made(self) -> Creature:
        """As saving would leave it."""
        made = self.outcome.creatures.get(int(self.subject or self.outcome.last_id)) if self.outcome else None
        return made or Creature("")


class KindForm(Form):
    book = "monster"

    def __init__(self, state: ScreenState, name: str = "") -> None:
        def owner() -> Creature:
            return sheet_contents.specimen(self._made())

        slots = settable.KIND
        hp = Amount("max_hp", "Hit points", "a number or dice; empty goes by level", slots["max_hp"], "auto")
        pr = Number("pr", "P.R.", _TOUGHNESS, slots["pr"], entries.RONAS, "6")
        conditions = Rows("conditions", "Conditions", "those that it arrives with", entries.CONDITIONS)
        groups: Groups = {
            "": _name_and_level("of the kind, such as Troll"),
            **_monsters_ways(owner, [pr, hp], [_notes(), conditions]),
        }
        super().__init__(state, name, f"Monster: {name}" if name else "New monster", groups)

    def line(self, typed: dict[str, str]) -> str:
        return book_commands(self, "monster", typed)

    def another(self) -> Form:
        return KindForm(self.state)

    def others(self) -> list[Choice]:
        return choices.kind_names(self.state.campaign)

    def button_to_others(self) -> Button:
        return Button("Bestiary", Run("bestiary"))

    def way_back(self) -> str:
        return "To read or change it, type bestiary."

    def remark(self) -> dict[str, str]:
        rules, made = self.state.campaign.rules, self._made()
        level, (usual, best) = made.level, guideline(made.level)
        _suggest(
            self, level=1, pr=6, max_hp=bestiary.usual_hp(rules, level), damage=bestiary.usual_damage(rules, level)
        )
        return {
            "max_hp": "" if made.max_hp else sums.hp_sum(rules, "monster", level),
            "damage": "" if made.damage else sums.damage_sum(rules, level),
            "spells": f"at level {level}: RONA {usual}, the best {best}",
            **{key: f"Note: {note}" for key, note in bestiary.departures(rules, made).items()},
        }

    def sheet(self) -> Sheet | None:
        return sheet_contents.of_kind(self.outcome, self._made()) if self.outcome else None

    def _made(self) -> Kind:
        return (self.outcome and bestiary.exact_kind(self.outcome, str(self.name))) or Kind("?")
