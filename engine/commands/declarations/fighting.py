"""The commands of a fight."""

from dataclasses import replace

from engine.commands.command import Command
from engine.commands.declarations.shared import RULINGS, about_targets, targets, trait, who
from engine.commands.grammar import Param
from engine.commands.slots import books, creatures, effects, labels, lists, new_things, numbers, owned, things
from engine.commands.slots.creatures import is_present, several
from engine.rules import attacks, checks, conditions, fights, health, magic, order, roster, turns, weapons

_ABLE = creatures.who(lambda one: one.can_act)
_WEAPON = owned.weapon("attackers")
_WIELDER = Param(
    "owner",
    creatures.who(lambda one: one.can_act and bool(weapons.ready_weapons(one))),
    implied=creatures.active_or_selected,
)
_OWN_WEAPON = owned.ready_weapon("owner")
_LOSING = (_WIELDER, Param("weapon", _OWN_WEAPON, optional=True))
_WITH = ("with", "using")
_VS = ("vs", "vs.", "rona", "dc", "against")


def _lost(state: str) -> tuple[Param, ...]:
    owner = creatures.who(lambda one: bool(weapons.arms_in_state(one, state)))
    return who("owner", owner), Param("weapon", owned.lost_weapon("owner", state), optional=True)


ROLLS = (
    Command(
        "attack",
        (
            Param("attackers", several(lambda one: one.can_act), label="WHO", optional=True, only_if_needed=True),
            who("target", label="TARGET", also=("on", "at", "against", "->", ">")),
            Param("weapon", _WEAPON, "with", also=("using", "w/", "w"), bare=owned.unmistakable(_WEAPON)),
            trait("attackers", *_WITH),
            *RULINGS,
        ),
        attacks.attack,
        "Attack, as the active combatant unless WHO names another or a group. "
        "vs and for overrule the P.R. and the damage.",
        "attack igl 1 with axe",
        "a",
        also=("atk", "att"),
        verbs=("attacks", "attack", "atk", "att"),
        actors="attackers",
        aims_at="target",
    ),
    Command(
        "choose", (Param("chosen", creatures.ANSWER),), attacks.choose, "Answer a fumble's question.", "choose nobody"
    ),
    Command(
        "check",
        (
            targets(creatures.ROLLERS, "for", name="rollers"),
            Param("rona", numbers.LONE_RONA, optional=True, expected=True, also=_VS, bare=numbers.LONE_RONA),
            trait("rollers", *_WITH, label="TRAIT"),
            Param("label", labels.OF_A_CHECK, "to"),
        ),
        checks.check,
        "Roll against a RONA, Medium unless given. WHO may be a group, or - for a passer-by.",
        "check igl hard strength to turn the wheel",
        "c",
        also=("rona", "chk"),
        verbs=("checks", "check"),
        actors="rollers",
    ),
    Command(
        "cast",
        (
            Param("caster", creatures.who(lambda one: one.can_act and bool(one.spells)), optional=True),
            Param("spell", owned.SPELL),
            Param("targets", owned.SPELL_TARGETS, "on", also=("at",), bare=owned.BARE_SPELL_TARGETS),
            Param("points", owned.SPELL_POINTS, "points", also=("sp",), bare=owned.POINTS_TO_HEAL),
            replace(trait("caster", *_WITH), slot=owned.CASTING_TRAIT),
            replace(effects.RESISTED_BY, slot=owned.trait("targets")),
            *RULINGS,
        ),
        magic.cast,
        "Cast a spell or a monster's trick. for is the damage or the healing, and points overrules the cost. "
        "resisted_by names a trait of an illusion's victims.",
        "cast pardue flame on 1",
        verbs=("casts", "cast"),
        aims_at="targets",
    ),
    Command(
        "damage",
        (
            targets(creatures.TARGETS, "to", "on"),
            Param("amount", numbers.DAMAGE, also=("for", "by")),
            Param("half", keyword="half", also=("halved",)),
            Param("label", labels.OF_DAMAGE, "from", bare=labels.ELEMENT),
        ),
        health.damage,
        "Take hit points off. Dice are rolled once for all the targets, and half rounds down.",
        "damage 1-2 2d12",
        "d",
        also=("dmg", "dam", "hurt", "deal"),
        verbs=("takes", "take"),
        about=about_targets("damage"),
    ),
    Command(
        "heal",
        (
            targets(creatures.FRIENDS, "to", "on"),
            Param("amount", numbers.HEALING, label="AMOUNT|full", also=("for", "by")),
        ),
        health.heal,
        "Give hit points back.",
        "heal party 5",
        "h",
        verbs=("heals", "regains", "recovers", "regenerates", "regens"),
        about=about_targets("heal"),
    ),
    Command(
        "roll",
        (Param("amount", numbers.DICE, label="DICE"), Param("label", labels.OF_A_ROLL, optional=True)),
        checks.roll_dice,
        "Roll plain dice.",
        "roll 4d6kh3 for the statue",
        also=("r", "roll a"),
    ),
)

TURNS = (
    Command(
        "start",
        (
            Param("encounter", books.ENCOUNTER, optional=True),
            Param("arrivals", lists.SQUADS_AHEAD, "with", bare=lists.COUNTED_SQUADS),
            Param("surprised", things.SIDE, "surprised", bare=things.SIDE_SURPRISED),
        ),
        fights.start,
        "Begin a fight with the monsters already there, those of an encounter, and any others.",
        "start crypt surprised party",
        "s",
        also=("fight", "begin", "start fight", "start combat", "start encounter", "roll initiative", "roll init"),
    ),
    Command(
        "next",
        (Param("group", keyword="group"),),
        turns.next_turn,
        "Pass the turn. group passes the rest of this kind too.",
        "next group",
        "n",
        also=("next turn", "end turn"),
    ),
    Command("delay", (), turns.delay, "Let the next combatant go first, in this round only.", "delay"),
    Command(
        "turn",
        (who("mover", _ABLE, also=("to",)),),
        turns.give_turn,
        "Hand the turn to anyone standing. Those passed over still get theirs. "
        "Going back to someone who has acted gives an extra turn, and then this one resumes.",
        "turn pardue",
    ),
    Command(
        "init",
        (targets(), Param("number", numbers.adjustable(numbers.SHIFT, "+"), label="NUMBER", also=("to",))),
        order.renumber,
        "Change an initiative number.",
        "init igl 14",
        also=("initiative", "set init", "set initiative"),
        verbs=("init", "initiative"),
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
        (Param("keep", new_things.ENCOUNTER, "keep"),),
        fights.end,
        "End the fight and clear the monsters. keep stores the survivors as an encounter.",
        "end keep Stragglers",
        also=("end fight", "end the fight", "end combat", "end encounter"),
    ),
)

WHO_IS_THERE = (
    Command(
        "add",
        (
            Param("count", numbers.COUNT, optional=True, bare=numbers.COUNT),
            Param("kind", books.KIND_OR_ENCOUNTER),
            *lists.SQUAD_DETAILS,
            Param("others", lists.SQUADS, "and", also=(",",)),
        ),
        roster.add,
        "Add monsters, or a whole encounter. COUNT may be dice. With level, an unknown kind is improvised.",
        "add 4 skeleton",
        "m",
        also=("spawn", "add encounter"),
        about=lambda _, args: f"add {args.get('count', 1)} {args.get('kind') or args['encounter']}",
    ),
    Command(
        "remove",
        (targets(several(lambda one: not one.benched, "monsters", spaced_numbers=True, the_dead_too=True)),),
        roster.remove,
        "Remove monsters, or bench heroes. remove dead clears the slain.",
        "remove 2",
        also=("rm",),
    ),
    Command(
        "join",
        (who("joiner", creatures.who(lambda one: one.benched or (one.side == "monsters" and not one.dead))),),
        roster.join,
        "Bring a benched hero back, or a monster over to the party.",
        "join 1",
        about=lambda campaign, args: f"join {campaign.creatures[args['joiner']].label}",
    ),
    Command(
        "hide",
        (targets(several(lambda one: one.side == "monsters" and not one.hidden, "monsters", spaced_numbers=True)),),
        roster.hide,
        "Hide monsters from the players.",
        "hide 1",
    ),
    Command(
        "reveal",
        (targets(several(lambda one: one.hidden, "monsters", spaced_numbers=True)),),
        roster.reveal,
        "Show hidden monsters to the players.",
        "reveal h1",
        also=("unhide",),
    ),
    Command(
        "kill",
        (targets(several(spaced_numbers=True)),),
        health.slay,
        "Rule that they are dead.",
        "kill 1,3",
        verbs=("dies", "die", "is dead", "are dead", "dead"),
    ),
    Command("maim", (who("target"),), attacks.maim, "Roll on the Maiming table.", "maim igl"),
    Command(
        "revive",
        (
            who("target", creatures.who(lambda one: not one.hp)),
            Param(
                "hp",
                numbers.in_units(numbers.POSITIVE, "hp"),
                "hp",
                also=("with", "at"),
                bare=numbers.only_in_units(numbers.POSITIVE, "hp"),
            ),
        ),
        health.revive,
        "Bring the dead back, with 1 HP unless you say.",
        "revive pardue",
    ),
)

CONDITIONS = (
    Command(
        "condition",
        (
            targets(several(spaced_numbers=True), "on", "to"),
            Param("name", new_things.CONDITION, also=("is", "are")),
            Param("until", owned.UNTIL, "until", also=("till",)),
            *effects.OF_A_CONDITION,
        ),
        conditions.impose,
        "Put a condition of any name on creatures. It may lend a trait, shift P.R., hurt or heal as each turn begins, "
        "skip turns, or be escaped at a RONA. "
        "The players never see a secret one.",
        "condition party Inspired for 2 rounds trait Courage",
        also=("cond", "add condition"),
    ),
    Command(
        "clear",
        (
            targets(several(lambda one: bool(one.conditions or one.maims), spaced_numbers=True), "from", "on"),
            Param("name", owned.MARK, also=("of",)),
        ),
        conditions.clear,
        "Lift a condition or a maim.",
        "clear igl fallen",
        also=("cure", "remove", "remove condition", "clear condition"),
    ),
    Command(
        "maze",
        (targets(creatures.FRIENDS), Param("rona", numbers.RONA, also=_VS), trait("targets", *_WITH)),
        checks.maze,
        "Catch in an illusion: one check at once, and Mazed on a failure.",
        "maze igl 6",
    ),
    Command(
        "escape",
        (
            who("target", creatures.who(lambda one: is_present(one) and bool(conditions.escapable(one)))),
            Param("condition", owned.ESCAPABLE, "from", bare=owned.ESCAPABLE),
            trait("target", *_WITH),
        ),
        checks.escape,
        "Roll to escape being Mazed, after a Maze Disruption, or any condition that has a RONA.",
        "escape igl",
        also=("disrupt",),
    ),
    Command(
        "wield",
        (_WIELDER, Param("weapon", _OWN_WEAPON)),
        weapons.wield,
        "Take up a weapon without attacking. With WHO left out, it is whoever is acting.",
        "wield igl axe",
        also=("draw", "switch to", "equip"),
        verbs=("wields", "switches to"),
    ),
    Command(
        "drop",
        _LOSING,
        weapons.drop,
        "Drop a weapon: the one in hand, unless named.",
        "drop igl",
        also=("disarm",),
        verbs=("drops",),
    ),
    Command("break", _LOSING, weapons.shatter, "Break a weapon, in the same way.", "break igl mace", verbs=("breaks",)),
    Command(
        "retrieve",
        _lost("dropped"),
        weapons.retrieve,
        "Pick up a dropped weapon or spell.",
        "retrieve igl",
        also=("pick up", "pickup"),
        verbs=("picks up", "pick up", "pickup", "retrieves"),
    ),
    Command(
        "repair",
        _lost("broken"),
        weapons.repair,
        "Mend a broken weapon or spell.",
        "repair igl mace",
        verbs=("repairs",),
    ),
)
