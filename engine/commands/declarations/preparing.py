"""The commands for between fights."""

from engine.commands.command import Command
from engine.commands.declarations.shared import SEARCH, about_targets, targets, who
from engine.commands.grammar import Param
from engine.commands.slots import lists, settable, things
from engine.rules import health, heroes, preparation, settings, sheet

_BOOK_ENTRY = (Param("book", things.BOOK), Param("name", things.BOOK_ENTRY))

HEROES = (
    Command(
        "hero",
        (
            Param("name", things.NAME),
            Param("hero_class", things.CLASS),
            Param("level", things.LEVEL, "level"),
            Param("hp", things.HIT_POINTS, "hp"),
        ),
        heroes.create,
        "Make a hero, with rolled HP unless you give them.",
        "hero Glacia fighter level 2",
        about=lambda _, args: f"{args['name']}, a level {args.get('level', 1)} {args['hero_class']}",
        has_form=True,
    ),
    Command(
        "levelup",
        (targets(), Param("trait", things.TRAIT, "trait"), Param("chosen", things.KEYWORD, "for")),
        heroes.level_up,
        "Gain a level, its HP and, at odd levels, a trait.",
        "levelup igl",
        about=about_targets("levelup"),
    ),
    Command(
        "give",
        (who("owner"), Param("shelf", things.SHELF), Param("name", things.NEW_ASSET), *lists.ASSET_DETAILS),
        heroes.give,
        "Hand over loot, a spell or a trait.",
        "give igl weapon Frostbite kind axe element ice",
    ),
    Command(
        "take",
        (who("owner"), Param("shelf", things.SHELF), Param("name", things.OWN_ASSET)),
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
            Param("name", things.NAME),
            *lists.SQUAD_DETAILS[:2],
            Param("max_hp", things.HIT_POINTS, "hp"),
            Param("damage", things.AMOUNT, "damage"),
        ),
        preparation.define_kind,
        "Add a kind of monster to the campaign's bestiary.",
        "monster Cave Troll level 6 pr 9",
        has_form=True,
    ),
    Command(
        "prepare",
        (Param("name", things.NAME), Param("monsters", lists.SQUADS, "with")),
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
        settings.set_rule,
        "Set a house rule, or put it back with default. A table row is RANGE EFFECT TEXT.",
        "rule armor_bonus 1",
    ),
    Command(
        "campaign",
        settable.pair(lambda _: settable.CAMPAIGN),
        settings.set_campaign_field,
        "Set the campaign's name or notes.",
        "campaign name The Deep Maze",
    ),
    Command("bestiary", (SEARCH,), "session", "Browse and search the monsters.", "bestiary fire"),
    Command("encounters", (SEARCH,), "session", "Browse the prepared encounters.", "encounters"),
    Command("rules", (SEARCH,), "session", "The rules in force, each marked core, series or house.", "rules fumble"),
    Command("odds", (Param("rona", things.RONA, optional=True),), "session", "Exact chances, as a chart.", "odds hard"),
    Command(
        "forecast",
        (Param("encounter", things.ENCOUNTER, optional=True),),
        "front end",
        "Play an encounter, or the fight as it stands, thousands of times.",
        "forecast crypt",
    ),
)
