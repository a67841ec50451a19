"""The commands for between fights."""

from dataclasses import replace

from engine.common import limits
from engine.editing import building, preparation, settings, sheet
from engine.language.command import Command
from engine.language.declarations.shared import about_targets, holder, targets, text_to_find, who
from engine.language.grammar import Param
from engine.language.slots import creatures, entries, gear, held, lists, new_things, numbers, owned, settable
from engine.rules import belongings, heroes, items, outfits, resting

_PARTY = creatures.several(lambda one: one.side == "party" and not one.dead, "party")
_USER = who("owner", creatures.who(lambda one: one.can_act and (one.side == "party" or bool(items.usable(one.items)))))
_CAN_RISE = creatures.several(lambda one: one.side == "party" and not one.dead and one.level < limits.LEVEL, "party")
_UNREPLACED = creatures.who(lambda one: one.is_hero and one.dead and not one.benched)

HEROES = (
    Command(
        "hero",
        (
            Param("name", new_things.HERO),
            Param("hero_class", new_things.CLASS_AFTER_A_NAME),
            replace(lists.LEVEL, bare=numbers.alone(numbers.LEVEL)),
            lists.HP,
            Param("trait", new_things.TRAIT, "trait", in_names=True, bare=new_things.KNOWN_TRAIT),
            Param("outfitted", keyword="outfitted", in_names=True),
            Param("replacing", _UNREPLACED, "replacing", in_names=True),
        ),
        heroes.create,
        "Make a hero, with rolled HP unless you give them. "
        "One who is replacing a dead hero of that level takes over their experience (house rule).",
        "hero Glacia fighter level 2",
        about=lambda _, args: f"{args['name']}, a level {args.get('level', 1)} {args['hero_class']}",
        has_form=True,
        also=("new hero", "add hero"),
        words="character player pc roll-up +create +make +new +add +join",
        shown_by=("class",),
    ),
    Command(
        "outfit",
        (who("owner", creatures.who(lambda one: one.is_hero and not one.dead)),),
        outfits.outfit,
        "Give a hero what they lack of their class's weapons, armor, spells and traits (house rule).",
        "outfit freelik",
        words="kit starting-gear starting-equipment loadout",
    ),
    Command(
        "levelup",
        (
            targets(_CAN_RISE, usual="party"),
            Param("trait", new_things.TRAIT, "trait"),
            Param("chosen", new_things.KEYWORD, "for"),
        ),
        heroes.level_up,
        "Gain a level, its HP and, at odd levels, a trait.",
        "levelup igl",
        about=about_targets("levelup"),
        also=("level up", "lvl up"),
        verbs=("levels up",),
        words="level level-up lvl gain-level go-up promote advance ding train next-level +up +gain",
    ),
    Command(
        "give",
        (holder("to"), Param("gifts", gear.GIVEN)),
        belongings.give,
        "Hand over loot, a spell or a trait. A name that the game knows needs no word before it. "
        "Armor, helm and shield are worn, and 30 gold adds to any gold that is there.",
        "give igl weapon Frostbite kind axe element ice",
        words="grant receive find get-a get-an get-the get-some gain learn teach add equip wear put-on don acquire "
        "obtain pick-up hand reward have-a now-has pay-them pay-us earn steal pocket win start-with carry know "
        "get-paid put-in +new +have +plus",
        shown_by=("+item", "+weapon"),
    ),
    Command(
        "take",
        (holder("from"), Param("things", held.TAKEN)),
        belongings.take,
        "Take it away again, or so many of it.",
        "take igl axe",
        words="remove lose confiscate steal take-off take-away drop discard spend pay forget throw-away unequip "
        "destroy eat use-up smashed destroyed minus donate tip bribe gamble cost owe tithe deduct subtract charge rob "
        "lost-his break leave-behind blow waste +buy",
        is_grave=True,
    ),
    Command(
        "pass",
        (
            Param("things", held.PASSED),
            Param("owner", creatures.HOLDER, "from"),
            Param("receiver", creatures.HOLDER, "to", required=True, cues="in into"),
        ),
        belongings.hand_over,
        "Hand something over. from may be left out if only one has it. purse is the party's common store.",
        "pass lute from freelik to purse",
        words="hand give transfer lend trade move share hand-over take-from withdraw throw-to toss-to +put +take",
        shown_by=("+creature item",),
    ),
    Command(
        "use",
        (_USER, Param("item", owned.ITEM), Param("targets", creatures.FRIENDS, "on", also=("at",))),
        items.use,
        "Use an item. One with a trait lends it to the party until it is stowed. "
        "One with an effect is used up (house rule). It may come from the purse.",
        "use freelik lute",
        verbs=("uses",),
        words="drink quaff play consume eat apply activate swallow gulp chug sip strum light feed potion pour "
        "administer pop knock-back read-scroll +take +give +have +throw",
        shown_by=("item",),
    ),
    Command(
        "stow",
        (who("owner"), Param("item", owned.ITEM_IN_USE)),
        items.stow,
        "Stop using it.",
        "stow freelik lute",
        verbs=("stows",),
        words="put-away stop sheathe pack",
    ),
    Command(
        "award",
        (targets(_PARTY, usual="party"), Param("amount", numbers.in_units(numbers.POSITIVE, "xp", "experience"))),
        heroes.award,
        "Give each so much experience (house rule).",
        "award party 500",
        also=("xp",),
        words="xp experience exp reward grant earn hand-out +get +give +gain +each",
    ),
    Command(
        "set",
        (who("target", creatures.ANYONE), *settable.pair(lambda _: settable.CREATURE, usual="hp")),
        sheet.set_field,
        f"Set one of: {', '.join(settable.CREATURE)}. +N and -N adjust a number. hp 0 kills, and more revives.",
        "set igl shield no",
        words="change update edit adjust rename call correct increase decrease raise lower down-to up-to +now +should "
        "+have +put +make +is",
        shown_by=("field",),
    ),
    Command(
        "rest",
        (
            Param(
                "nights",
                numbers.in_units(numbers.POSITIVE, "nights", "night", "days", "day"),
                optional=True,
                cues="for",
            ),
        ),
        resting.rest,
        "Rest for a night, or N: 1 HP a level each night, and all spell points.",
        "rest 3",
        words="sleep camp night nap recover recuperate break breather overnight long-rest short-rest make-camp inn "
        "sleep-off sleep-it-off stay-night spend-night day-pass days-later downtime bed turn-in lodge tavern-room "
        "wait-until-morning heal-up restore-spell set-up-camp week catch-breath +party +we +they +everyone +day +room",
    ),
    Command(
        "select",
        (Param("target", creatures.ANYONE),),
        "screen",
        "Select a row, as the arrows do.",
        words="target highlight focus",
    ),
    Command(
        "sheet",
        (who("target", creatures.ANYONE),),
        "front end",
        "Show a creature's sheet. On screen, it can be edited there.",
        words="show stats statistics hp health hurt wounded status inventory inv gear carry look inspect examine view "
        "see info detail spell weapon item trait sp pr xp character doing condition armor tell-me about alive "
        "equipment pack backpack possession belongings ability special stuff +level +left +have +know +ok +can +cast "
        "+cost +gold",
        shown_by=("creature", "spell", "weapon", "item", "trait"),
        answers=True,
    ),
)

PREPARING = (
    Command(
        "monster",
        (
            Param("name", new_things.NAME),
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
        has_form=True,
        also=("new monster",),
        words="define invent custom homebrew +make +new +create +kind +creature",
    ),
    Command(
        "prepare",
        (
            Param("name", replace(new_things.PLACE, sorts=("room", "text")), cues="to"),
            Param("monsters", lists.SQUADS, "with", bare=lists.COUNTED_SQUADS),
        ),
        preparation.prepare,
        "Prepare an encounter, or add to one. MONSTERS is a list of what add takes.",
        "prepare Ambush with 3 gorville, mummy hidden",
        has_form=True,
        also=("prep", "prep encounter", "prepare encounter", "new encounter"),
        shown_by=("room squad",),
        words="encounter plan set-up +create +make +build +add",
    ),
    Command(
        "amend",
        (
            Param("book", entries.BOOK, optional=True, usual="challenge"),
            Param("name", entries.ENTRY),
            *settable.pair(lambda args: settable.BY_BOOK[args["book"]], usual="rona"),
        ),
        building.amend,
        f"Change a monster's {', '.join(settable.KIND)}; "
        f"an encounter's or room's {', '.join(settable.ROOM)}; "
        f"a challenge's {', '.join(settable.CHALLENGE)}; "
        f"or a table's {', '.join(settable.TABLE)}.",
        "amend gorville resists bow, fire",
        words="edit update modify rename tweak +make +set +change",
        shown_by=("field", "challenge value"),
    ),
    Command(
        "forget",
        (Param("book", entries.BOOK_OR_PARTY, optional=True), Param("name", entries.OWN_ENTRY)),
        building.forget,
        "Delete a hero, or one of the campaign's own monsters, encounters, rooms, challenges or tables.",
        "forget encounter crypt",
        words="delete erase discard permanently",
        is_grave=True,
    ),
    Command(
        "rule",
        settable.pair(lambda _: settable.RULES, "key"),
        settings.set_rule,
        "Set a house rule, or put it back with default. A table row is RANGE EFFECT TEXT.",
        "rule armor_bonus 1",
        words="house-rule setting option turn-on turn-off enable disable +set +change",
        shown_by=("field",),
    ),
    Command(
        "campaign",
        settable.pair(lambda _: settable.CAMPAIGN),
        settings.set_campaign_field,
        "Set the campaign's name or notes.",
        "campaign name The Deep Maze",
        words="rename title",
    ),
    Command(
        "status",
        (),
        "session",
        "The party, the monsters and whose turn it is, as text.",
        "status",
        words="party list overview summary state order initiative init turn whose who hp health everyone round alive "
        "standing remain up next show situation gold money purse happening hurt wounded score how-many level xp "
        "condition weakest rich wealth fund broke character hero monster-hp enemy roster turn-order how-we-doing "
        "how-is how-are +doing +many +left +have +we",
        answers=True,
        shown_by=("creature", "group"),
    ),
    Command(
        "bestiary",
        (text_to_find("kind"),),
        "session",
        "Browse and search the monsters.",
        "bestiary fire",
        words="monster kind browse look-up stats stat-block creature weak weakness resist tell-me +what +about +info "
        "+show +list",
        shown_by=("kind",),
        answers=True,
    ),
    Command(
        "encounters",
        (text_to_find("room"),),
        "session",
        "Browse the prepared encounters.",
        "encounters",
        words="browse prepared quest adventure room boss +in +about +what +note +room +treasure +loot +show +list "
        "+available",
        shown_by=("room",),
        answers=True,
    ),
    Command(
        "rules",
        (text_to_find("topic"),),
        "session",
        "The rules in force, each marked core, series or house.",
        "rules fumble",
        words="rule work mean explain rulebook +what +how +do +happen",
        shown_by=("topic",),
        answers=True,
    ),
    Command(
        "odds",
        (Param("rona", numbers.RONA, optional=True),),
        "session",
        "Exact chances, as a chart.",
        "odds hard",
        words="chance probability likely likelihood percent best-shot best-chance need-to-hit need-to-roll",
        answers=True,
    ),
)
