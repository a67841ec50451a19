"""The commands for between fights."""

from engine.language import lists, settable, slots
from engine.language.commands.declaration import SEARCH, Command, targets, who
from engine.language.grammar import Param
from engine.rules import health, heroes, house, preparation, sheet

_BOOK_ENTRY = (Param("book", slots.BOOK), Param("entry", slots.BOOK_ENTRY))

HEROES = (
    Command(
        "hero",
        (
            Param("name", slots.NAME),
            Param("hero_class", slots.CLASS),
            Param("level", slots.LEVEL, "level"),
            Param("hp", slots.HIT_POINTS, "hp"),
        ),
        heroes.create,
        "Make a hero, with rolled HP unless you give them.",
        "hero Glacia fighter level 2",
        has_form=True,
    ),
    Command(
        "levelup",
        (targets(), Param("trait", slots.TRAIT, "trait"), Param("chosen", slots.KEYWORD, "for")),
        heroes.level_up,
        "Gain a level, its HP and, at odd levels, a trait.",
        "levelup igl",
    ),
    Command(
        "give",
        (who("owner"), Param("shelf", slots.SHELF), Param("name", slots.NEW_ASSET), *lists.ASSET_DETAILS),
        heroes.give,
        "Hand over loot, a spell or a trait.",
        "give igl weapon Frostbite kind axe element ice",
    ),
    Command(
        "take",
        (who("owner"), Param("shelf", slots.SHELF), Param("name", slots.OWN_ASSET)),
        heroes.take,
        "Take it away again.",
        "take igl weapon axe",
    ),
    Command(
        "set",
        (who("target"), *settable.pair(lambda _: settable.CREATURE)),
        sheet.set_field,
        f"Set one of: {', '.join(settable.CREATURE)}. hp 0 kills, and more revives.",
        "set igl shield no",
    ),
    Command("rest", (), health.rest, "A night's rest: 1 HP a level, and all spell points.", "rest"),
    Command("sheet", (who("target"),), "screen", "Open a creature's sheet, to read or to edit."),
)

PREPARING = (
    Command(
        "monster",
        (
            Param("name", slots.NAME),
            *lists.SQUAD_DETAILS[:2],
            Param("max_hp", slots.HIT_POINTS, "hp"),
            Param("damage", slots.AMOUNT, "damage"),
        ),
        preparation.define_kind,
        "Add a kind of monster to the campaign's bestiary.",
        "monster Cave Troll level 6 pr 9",
        has_form=True,
    ),
    Command(
        "prepare",
        (Param("name", slots.NAME), Param("monsters", lists.SQUADS, "with")),
        preparation.prepare,
        "Prepare an encounter, or add to one. MONSTERS is a list of what add takes.",
        "prepare Ambush with 3 gorville, mummy hidden",
        has_form=True,
    ),
    Command(
        "amend",
        (*_BOOK_ENTRY, *settable.pair(lambda args: settable.KIND if args["book"] == "monster" else settable.ENCOUNTER)),
        preparation.amend,
        f"Change a monster's {', '.join(settable.KIND)}; or an encounter's {', '.join(settable.ENCOUNTER)}.",
        "amend monster gorville resists bow, fire",
    ),
    Command(
        "forget",
        _BOOK_ENTRY,
        preparation.forget,
        "Delete one of the campaign's own monsters or encounters.",
        "forget encounter crypt",
    ),
    Command(
        "rule",
        settable.pair(lambda _: settable.RULES, "key"),
        house.set_rule,
        "Set a house rule, or put it back with default. A table row is RANGE EFFECT TEXT.",
        "rule armor_bonus 1",
    ),
    Command(
        "campaign",
        settable.pair(lambda _: settable.CAMPAIGN),
        house.set_campaign_field,
        "Set the campaign's name or notes.",
        "campaign name The Deep Maze",
    ),
    Command("bestiary", (SEARCH,), "report", "Browse and search the monsters.", "bestiary fire"),
    Command("encounters", (SEARCH,), "report", "Browse the prepared encounters.", "encounters"),
    Command("rules", (SEARCH,), "report", "The rules in force, each marked core, series or house.", "rules fumble"),
    Command("odds", (Param("rona", slots.RONA, optional=True),), "report", "Exact chances, as a chart.", "odds hard"),
    Command(
        "forecast",
        (Param("encounter", slots.ENCOUNTER, optional=True),),
        "report",
        "Play an encounter, or the fight as it stands, thousands of times.",
        "forecast crypt",
    ),
)
