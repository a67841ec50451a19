"""The commands of a fight."""

from dataclasses import replace

from engine.commands.command import Command
from engine.commands.declarations.shared import RULINGS, VS, WITH, about_targets, targets, trait, who
from engine.commands.grammar import Param
from engine.commands.slots import books, casting, creatures, effects, labels, lists, new_things, numbers, owned, things
from engine.commands.slots.creatures import several
from engine.rules import attacks, checks, fights, health, magic, order, turns

_ABLE = creatures.who(lambda one: one.can_act)
_WEAPON = owned.weapon("attackers")


ROLLS = (
    Command(
        "attack",
        (
            Param("attackers", several(lambda one: one.can_act), label="WHO", optional=True, only_if_needed=True),
            who("target", label="TARGET", also=("on", "at", "against", "->", ">")),
            Param("weapon", _WEAPON, "with", also=("using", "w/", "w"), bare=owned.unmistakable(_WEAPON)),
            trait("attackers", *WITH),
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
            Param("rona", numbers.LONE_RONA, optional=True, expected=True, also=VS, bare=numbers.LONE_RONA),
            trait("rollers", *WITH, label="TRAIT"),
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
            Param("spell", casting.SPELL),
            Param("targets", casting.SPELL_TARGETS, "on", also=("at",), bare=casting.BARE_SPELL_TARGETS),
            Param("points", casting.SPELL_POINTS, "points", also=("sp",), bare=casting.POINTS_TO_HEAL),
            replace(trait("caster", *WITH), slot=casting.CASTING_TRAIT),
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
