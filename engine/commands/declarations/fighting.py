"""The commands of a fight."""

from engine.commands.command import Command
from engine.commands.declarations.shared import RULINGS, about_targets, targets, trait, who
from engine.commands.grammar import Param
from engine.commands.slots import creatures, lists, things
from engine.rules import attacks, checks, conditions, fights, health, magic, order, roster, turns, weapons

_LOST = (who("owner"), Param("weapon", things.lost_weapon("owner"), optional=True))

ROLLS = (
    Command(
        "attack",
        (
            Param("attackers", creatures.TARGETS, label="WHO", optional=True, only_if_needed=True),
            who("target", "TARGET"),
            Param("weapon", things.weapon("attackers"), "with"),
            trait("attackers"),
            *RULINGS,
        ),
        attacks.attack,
        "Attack, as the active combatant unless WHO names another or a group. "
        "vs and for overrule the P.R. and the damage.",
        "attack igl 1 with axe",
        "a",
        actors="attackers",
        aims_at="target",
    ),
    Command(
        "choose", (Param("chosen", creatures.ANSWER),), attacks.choose, "Answer a fumble's question.", "choose nobody"
    ),
    Command(
        "check",
        (targets("rollers", creatures.ROLLERS), Param("rona", things.RONA), trait("rollers")),
        checks.check,
        "Roll against a RONA. WHO may be a group, or - for a passer-by.",
        "check igl hard trait strength",
        "c",
        actors="rollers",
    ),
    Command(
        "cast",
        (
            Param("caster", creatures.WHO, optional=True, implied=creatures.active_or_selected),
            Param("spell", things.SPELL),
            Param("targets", creatures.TARGETS, "on"),
            Param("points", things.POINTS, "points"),
            trait("caster"),
            *RULINGS,
        ),
        magic.cast,
        "Cast a spell or a monster's trick. points is the HP to heal, or else overrules the cost.",
        "cast pardue flame on 1",
        aims_at="targets",
    ),
    Command(
        "damage",
        (targets(), Param("amount", things.AMOUNT)),
        health.damage,
        "Take hit points off. Dice are rolled once for all the targets.",
        "damage 1-2 2d12",
        "d",
        about=about_targets("damage"),
    ),
    Command(
        "heal",
        (targets(), Param("amount", things.AMOUNT)),
        health.heal,
        "Give hit points back.",
        "heal party 5",
        "h",
        about=about_targets("heal"),
    ),
    Command(
        "roll", (Param("amount", things.AMOUNT, label="DICE"),), checks.roll_dice, "Roll plain dice.", "roll 2d12+3"
    ),
)

TURNS = (
    Command(
        "start",
        (Param("encounter", things.ENCOUNTER, optional=True), Param("surprised", things.SIDE, "surprised")),
        fights.start,
        "Begin a fight with the monsters already there, and those of an encounter.",
        "start crypt surprised party",
        "s",
    ),
    Command(
        "next",
        (Param("group", keyword="group"),),
        turns.next_turn,
        "Pass the turn. group passes the rest of this kind too.",
        "next group",
        "n",
    ),
    Command("delay", (), turns.delay, "Let the next combatant go first, in this round only.", "delay"),
    Command(
        "turn",
        (who("mover"),),
        turns.give_turn,
        "Hand the turn to anyone standing. Those passed over still get theirs. "
        "Going back to someone who has acted gives an extra turn, and then this one resumes.",
        "turn pardue",
    ),
    Command(
        "init",
        (targets(), Param("number", things.SHIFT, label="NUMBER")),
        order.renumber,
        "Change an initiative number.",
        "init igl 14",
    ),
    Command(
        "move",
        (who("mover"), Param("place", things.among(("before", "after"))), Param("other", creatures.WHO)),
        order.move,
        "Reorder a tie or, with no fight on, the party's seats.",
        "move pardue before igl",
    ),
    Command(
        "end",
        (Param("keep", things.NAME, "keep"),),
        fights.end,
        "End the fight and clear the monsters. keep stores the survivors as an encounter.",
        "end keep Stragglers",
    ),
)

WHO_IS_THERE = (
    Command(
        "add",
        (Param("count", things.COUNT, optional=True), Param("kind", things.KIND_OR_ENCOUNTER), *lists.SQUAD_DETAILS),
        roster.add,
        "Add monsters, or a whole encounter. With level, an unknown kind is improvised.",
        "add 4 skeleton",
        "m",
        about=lambda _, args: f"add {args.get('count', 1)} {args.get('kind') or args['encounter']}",
    ),
    Command(
        "remove",
        (targets(slot=creatures.LEAVERS),),
        roster.remove,
        "Remove monsters, or bench heroes. remove dead clears the slain.",
        "remove 2",
    ),
    Command(
        "join",
        (who("joiner"),),
        roster.join,
        "Bring a benched hero back, or a monster over to the party.",
        "join 1",
        about=lambda campaign, args: f"join {campaign.creatures[args['joiner']].label}",
    ),
    Command("hide", (targets(),), roster.hide, "Hide monsters from the players.", "hide 1"),
    Command("reveal", (targets(),), roster.reveal, "Show hidden monsters to the players.", "reveal h1"),
    Command("revive", (who("target"),), health.revive, "Bring the dead back with 1 HP.", "revive pardue"),
)

CONDITIONS = (
    Command(
        "condition",
        (
            targets(),
            Param("name", things.CONDITION),
            Param("turns", things.POSITIVE, "turns"),
            Param("until", things.UNTIL, "until"),
            Param("trait", things.TRAIT, "trait"),
            Param("pr", things.SHIFT, "pr"),
        ),
        conditions.impose,
        "Put a condition of any name on creatures. It may lend a trait or shift P.R.",
        "condition party Inspired turns 2 trait Courage",
    ),
    Command(
        "clear",
        (targets(), Param("name", things.MARK)),
        conditions.clear,
        "Lift a condition or a maim.",
        "clear igl fallen",
    ),
    Command(
        "maze",
        (targets(), Param("rona", things.RONA), trait("targets")),
        checks.maze,
        "Catch in an illusion: one check at once, and Mazed on a failure.",
        "maze igl 6",
    ),
    Command(
        "escape",
        (who("target"), trait("target")),
        checks.escape,
        "A Maze Disruption: roll another check to escape.",
        "escape igl",
    ),
    Command("retrieve", _LOST, weapons.retrieve, "Pick up a dropped weapon or spell.", "retrieve igl"),
    Command("repair", _LOST, weapons.repair, "Mend a broken weapon or spell.", "repair igl mace"),
)
