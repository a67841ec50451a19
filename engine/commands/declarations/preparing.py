"""The commands for between fights."""

from dataclasses import replace

from engine.commands.command import Command
from engine.commands.declarations.shared import SEARCH, about_targets, targets, who
from engine.commands.grammar import Param
from engine.commands.slots import creatures, entries, gear, held, lists, new_things, numbers, owned, settable
from engine.common import limits
from engine.rules import belongings, building, health, heroes, items, preparation, roster, settings, sheet

_PARTY = creatures.several(lambda one: one.side == "party" and not one.dead, "party")
_USER = who("owner", creatures.who(lambda one: one.can_act and bool(items.usable(one))))
_NAMED = ("named", "called")
_CAN_RISE = creatures.several(lambda one: one.side == "party" and not one.dead and one.level < limits.LEVEL, "party")

HEROES = (
    Command(
        "hero",
        (
            Param("name", new_things.HERO, also=_NAMED),
            Param("hero_class", new_things.CLASS, also=("class", ",")),
            replace(lists.LEVEL, bare=numbers.alone(numbers.LEVEL)),
            lists.HP,
            Param("trait", new_things.TRAIT, "trait", in_names=True, bare=new_things.KNOWN_TRAIT),
        ),
        heroes.create,
        "Make a hero, with rolled HP unless you give them.",
        "hero Glacia fighter level 2",
        also=("new hero", "add hero", "create hero", "make hero"),
        about=lambda _, args: f"{args['name']}, a level {args.get('level', 1)} {args['hero_class']}",
        has_form=True,
    ),
    Command(
        "levelup",
        (targets(_CAN_RISE), Param("trait", new_things.TRAIT, "trait"), Param("chosen", new_things.KEYWORD, "for")),
        heroes.level_up,
        "Gain a level, its HP and, at odd levels, a trait.",
        "levelup igl",
        also=("level up", "level", "lvl up", "lvlup"),
        verbs=("levels up", "level up", "levelup"),
        about=about_targets("levelup"),
    ),
    Command(
        "give",
        (who("owner", creatures.HOLDER, also=("to",)), Param("gifts", gear.GIFTS)),
        belongings.give,
        "Hand over loot, a spell or a trait. A name that the game knows needs no word before it. "
        "Armor, helm and shield are worn, and 30 gold adds to any gold that is there.",
        "give igl weapon Frostbite kind axe element ice",
    ),
    Command(
        "take",
        (who("owner", creatures.HOLDER, also=("from",)), Param("things", held.TAKEN)),
        belongings.take,
        "Take it away again, or so many of it.",
        "take igl axe",
        also=("remove",),
    ),
    Command(
        "pass",
        (
            Param("things", held.PASSED),
            Param("owner", creatures.HOLDER, "from"),
            Param("receiver", creatures.HOLDER, "to"),
        ),
        belongings.hand_over,
        "Hand something over. from may be left out if only one has it. purse is the party's common store.",
        "pass lute from freelik to purse",
    ),
    Command(
        "use",
        (_USER, Param("item", owned.ITEM), Param("targets", creatures.FRIENDS, "on", also=("at",))),
        items.use,
        "Use an item. One with a trait lends it to the party until it is stowed. "
        "One with an effect is used up (house rule).",
        "use freelik lute",
        verbs=("uses", "plays", "drinks"),
    ),
    Command(
        "stow",
        (who("owner"), Param("item", owned.ITEM_IN_USE)),
        items.stow,
        "Stop using it.",
        "stow freelik lute",
        verbs=("stows",),
    ),
    Command(
        "award",
        (targets(_PARTY), Param("amount", numbers.in_units(numbers.POSITIVE, "xp", "experience"))),
        heroes.award,
        "Give each so much experience (house rule).",
        "award party 500",
        also=("xp",),
    ),
    Command(
        "set",
        (who("target", creatures.ANYONE), *settable.pair(lambda _: settable.CREATURE)),
        sheet.set_field,
        f"Set one of: {', '.join(settable.CREATURE)}. "
        "+N and -N adjust a number, but pr -2 is a value. hp 0 kills, and more revives.",
        "set igl shield no",
    ),
    Command(
        "rest",
        (
            Param(
                "nights",
                numbers.in_units(numbers.POSITIVE, "nights", "night", "days", "day"),
                optional=True,
                also=("for",),
            ),
        ),
        health.rest,
        "Rest for a night, or N: 1 HP a level each night, and all spell points.",
        "rest 3",
        also=("rest party", "party rests", "long rest"),
    ),
    Command(
        "select", (Param("target", creatures.ANYONE),), "screen", "Select a row, as the arrows do.", also=("target",)
    ),
    Command(
        "sheet",
        (who("target", creatures.ANYONE),),
        "screen",
        "Open a creature's sheet, to read or to edit.",
        also=("show", "stats"),
    ),
)

PREPARING = (
    Command(
        "monster",
        (
            Param("name", new_things.KIND, also=_NAMED),
            lists.LEVEL,
            lists.PR,
            replace(lists.HP, name="max_hp", also=("max_hp", "max hp")),
            Param(
                "damage",
                numbers.DICE,
                "damage",
                also=("dmg",),
                bare=numbers.only_in_units(numbers.DICE, "damage", "dmg"),
            ),
            Param("resists", settable.KEYWORDS, "resists", also=("resist", "resistant to"), in_names=True),
            Param(
                "weak_to",
                settable.KEYWORDS,
                "weak to",
                also=("weak_to", "weak", "vulnerable to", "vulnerable"),
                in_names=True,
            ),
        ),
        preparation.define_kind,
        "Add a kind of monster to the campaign's bestiary.",
        "monster Cave Troll level 6 pr 9 weak to fire",
        also=("new monster",),
        has_form=True,
    ),
    Command(
        "prepare",
        (
            Param("name", new_things.PREPARED, also=_NAMED),
            Param("monsters", lists.SQUADS, "with", bare=lists.COUNTED_SQUADS),
        ),
        preparation.prepare,
        "Prepare an encounter, or add to one. MONSTERS is a list of what add takes.",
        "prepare Ambush with 3 gorville, mummy hidden",
        also=("prep", "prep encounter", "prepare encounter", "new encounter", "create encounter"),
        has_form=True,
    ),
    Command(
        "amend",
        (
            Param("book", entries.BOOK, optional=True),
            Param("name", entries.ENTRY),
            *settable.pair(lambda args: settable.BY_BOOK[args["book"]]),
        ),
        building.amend,
        f"Change a monster's {', '.join(settable.KIND)}; "
        f"an encounter's or room's {', '.join(settable.ROOM)}; "
        f"or a challenge's {', '.join(settable.CHALLENGE)}.",
        "amend gorville resists bow, fire",
    ),
    Command(
        "forget",
        (Param("book", entries.BOOK_OR_PARTY, optional=True), Param("name", entries.OWN_ENTRY)),
        roster.forget,
        "Delete a hero, or one of the campaign's own monsters, encounters, rooms or challenges.",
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
    Command(
        "status",
        (),
        "session",
        "The party, the monsters and whose turn it is, as text.",
        "status",
        also=(
            "show party",
            "list",
            "list party",
            "party",
            "hp",
            "order",
            "init",
            "initiative",
            "whose turn",
            "whose turn?",
            "show order",
            "show initiative",
        ),
    ),
    Command("bestiary", (SEARCH,), "session", "Browse and search the monsters.", "bestiary fire"),
    Command("encounters", (SEARCH,), "session", "Browse the prepared encounters.", "encounters"),
    Command("rules", (SEARCH,), "session", "The rules in force, each marked core, series or house.", "rules fumble"),
    Command(
        "odds", (Param("rona", numbers.RONA, optional=True),), "session", "Exact chances, as a chart.", "odds hard"
    ),
)
