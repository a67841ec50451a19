"""The commands of a fight."""

from dataclasses import replace

from engine.language.command import Command
from engine.language.declarations.shared import RULINGS, about_targets, rona, targets, trait, who
from engine.language.grammar import Param
from engine.language.slots import books, casting, creatures, effects, labels, lists, new_things, numbers, owned, things
from engine.language.slots import tables as table_slots
from engine.language.slots.creatures import several
from engine.rules import attacks, checks, fights, health, magic, order, tables, turns
from engine.tactics import auto

_ABLE = creatures.who(lambda one: one.can_act)
_WEAPON = owned.weapon("attackers")


ROLLS = (
    Command(
        "attack",
        (
            Param(
                "attackers",
                several(lambda one: one.can_act),
                label="WHO",
                optional=True,
                needs="target",
                cues="by with",
            ),
            Param(
                "target",
                creatures.WHO,
                label="TARGET",
                implied=creatures.likely_foe,
                cues="on at against for after into",
            ),
            Param("weapon", _WEAPON, "with", also=("using",), bare=owned.unmistakable(_WEAPON)),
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
        also=("atk",),
        verbs=("attacks", "attack", "atk"),
        words="hit strike stab slash smash bash bite claw charge whack club maul chop cut swing shoot throw fire "
        "punch kick lunge hack thrust smack slice jab clobber engage go-for go-at go-after vs > retaliate "
        "counterattack swipe pummel shot blow wallop bonk gang-up swarm rush assault backstab flank gore ram sting "
        "pounce tackle slam swat slug crush cleave skewer impale snipe loose-arrow aim wail lash-out lay-into "
        "take-swing have-at go-again crit +target +fight +again +sneak +miss",
        shown_by=("weapon", "creature faces"),
    ),
    Command(
        "choose",
        (Param("chosen", creatures.ANSWER),),
        attacks.choose,
        "Answer a fumble's question.",
        "choose nobody",
        words="answer pick select nobody",
    ),
    Command(
        "check",
        (
            targets(creatures.ROLLERS, "rollers", "for from", usual="party"),
            rona(),
            trait("rollers", "TRAIT"),
            Param("label", labels.OF_A_CHECK, "to"),
            Param("damage", replace(numbers.DICE, starts=numbers.is_numeric), "damage", also=("dmg",), cues="take or"),
            Param("half", keyword="half", needs="damage", cues="halved halve halves"),
        ),
        checks.check,
        "Roll against a RONA, Medium unless given. WHO may be a group, or - for a passer-by. "
        "damage is rolled once, for those who fail. With half, those who pass take half.",
        "check igl hard strength to turn the wheel",
        "c",
        actors="rollers",
        also=("chk",),
        verbs=("checks", "check"),
        words="roll test rona saving-throw skill dc search sneak listen spot notice climb jump persuade dodge "
        "perception morale intimidate convince bluff lie deceive haggle bargain negotiate talk taunt distract scout "
        "track swim leap balance recall decipher investigate perform busk sing pickpocket keep-watch lookout pray "
        "lift save +try +attempt +make +give +resist",
        shown_by=("trait", "creature value"),
    ),
    Command(
        "cast",
        (
            Param("caster", creatures.who(lambda one: one.can_act and bool(one.spells)), optional=True),
            Param("spell", casting.SPELL),
            Param(
                "targets",
                casting.SPELL_TARGETS,
                "on",
                also=("at",),
                bare=casting.SPELL_TARGETS,
                implied=casting.likely_targets,
                cues="to",
            ),
            Param("points", casting.SPELL_POINTS, "points", also=("sp",), bare=casting.POINTS_TO_HEAL),
            replace(trait("caster"), slot=casting.CASTING_TRAIT),
            replace(effects.RESISTED_BY, slot=replace(owned.trait("targets"), read_last=True)),
            *RULINGS,
        ),
        magic.cast,
        "Cast a spell or a monster's trick. for is the damage or the healing, and points overrules the cost. "
        "resisted_by names a trait of an illusion's victims.",
        "cast pardue flame on 1",
        aims_at="targets",
        verbs=("casts", "cast"),
        words="magic conjure invoke zap blast hurl trick chant pray-for +use +put +throw +fire +spell +try",
        shown_by=("spell",),
    ),
    Command(
        "damage",
        (
            targets(),
            Param("amount", numbers.DAMAGE, cues="for by"),
            Param("half", keyword="half", cues="halved halve"),
            Param("label", labels.OF_DAMAGE, "from", bare=labels.ELEMENT),
        ),
        health.damage,
        "Take hit points off. Dice are rolled once for all the targets, and half rounds down.",
        "damage 1-2 2d12",
        "d",
        about=about_targets("damage"),
        also=("dmg",),
        words="hurt wound harm injure deal take lose suffer hit minus subtract deduct knock-off take-off take-away "
        "inflict burn reduce dmg ouch eat-damage bite-for claw-for stab-for slash-for strike-for smash-for shoot-for "
        "get-hit is-hit +down +drop +do +crit +point",
        shown_by=("creature dice", "creature number"),
        is_grave=True,
    ),
    Command(
        "heal",
        (
            targets(creatures.FRIENDS, usual="party"),
            Param("amount", numbers.HEALING, label="AMOUNT|full", cues="for by", usual="full"),
        ),
        health.heal,
        "Give hit points back.",
        "heal party 5",
        "h",
        about=about_targets("heal"),
        words="regain recover regenerate regen restore cure mend plus gain get-back give-back patch bandage top-up "
        "get-hp give-hp healer first-aid back-to-full tend treat fix-up lay-hands +hp +back +up +add +get +give "
        "+temple",
        shown_by=("creature value",),
    ),
    Command(
        "roll",
        (
            Param("amount", table_slots.DICE_OR_TABLE),
            Param("label", table_slots.LABEL_OF_DICE, optional=True),
        ),
        tables.roll,
        "Roll plain dice, or on one of your tables. What its row gives or brings is then offered.",
        "roll 4d6kh3 for the statue",
        also=("r",),
        words="dice die throw toss random flip percentile +table +on",
        shown_by=("dice", "table"),
    ),
)

TURNS = (
    Command(
        "start",
        (
            Param("encounter", books.ENCOUNTER, optional=True),
            Param("arrivals", lists.SQUADS_AHEAD, "with", bare=lists.COUNTED_SQUADS),
            Param("surprised", things.SIDE, "surprised", cues="surprise ambushed ambush unaware"),
        ),
        fights.start,
        "Begin a fight with the monsters already there, those of an encounter, and any others.",
        "start crypt surprised party",
        "s",
        also=("start fight", "start combat", "roll initiative"),
        words="fight begin combat battle initiative init engage ambush surprise run load kick-off roll-for-initiative "
        "attack-party jump-party roll-init +encounter +time",
    ),
    Command(
        "next",
        (Param("group", keyword="group"),),
        turns.next_turn,
        "Pass the turn. group passes the rest of this kind too.",
        "next group",
        "n",
        also=("next turn", "end turn"),
        words="done pass skip finish continue advance proceed move-on go-on end-turn turn-over next-round next-player "
        "nothing next-up over carry-on miss yield-turn end-go thats-all done-turn new-round +go +person +player +guy "
        "+turn +round +end",
    ),
    Command(
        "delay",
        (),
        turns.delay,
        "Let the next combatant go first, in this round only.",
        "delay",
        words="wait hold postpone defer later ready hold-action go-last +until +after",
    ),
    Command(
        "turn",
        (who("mover", _ABLE, cues="to"),),
        turns.give_turn,
        "Hand the turn to anyone standing. Those passed over still get theirs. "
        "Going back to someone who has acted gives an extra turn, and then this one resumes.",
        "turn pardue",
        words="go jump-to switch-to skip-to back-to +now +up +first +act",
        shown_by=("+creature",),
    ),
    Command(
        "init",
        (targets(), Param("number", numbers.adjustable(numbers.SHIFT), label="NUMBER", cues="to")),
        order.renumber,
        "Change an initiative number. +N and -N adjust it.",
        "init igl 14",
        also=("initiative",),
        words="initiative +set",
    ),
    Command(
        "move",
        (who("mover"), Param("place", things.among(("before", "after"))), Param("other", creatures.WHO)),
        order.move,
        "Reorder a tie or, with no fight on, the party's seats.",
        "move pardue before igl",
        words="reorder swap seat order go-before go-after act-before act-after +put",
    ),
    Command(
        "end",
        (Param("keep", new_things.PLACE, "keep"),),
        fights.end,
        "End the fight and clear the monsters. keep stores the survivors as an encounter.",
        "end keep Stragglers",
        also=("end fight", "end combat"),
        words="finish stop over win victory wrap-up fight-over combat-over battle-over fight-done fight-end end-fight "
        "stop-fight call-it all-dead out-of-combat +encounter +fight +combat +battle +done",
        is_grave=True,
    ),
    Command(
        "auto",
        (Param("monsters", keyword="monsters", cues="enemies foes baddies guys mobs their"),),
        auto.auto,
        "Do what Enter does in a fight: play the marked move, and pass the turn. "
        "With monsters, do so until a hero's turn, a question or a beaten side.",
        "auto",
        words="automatic autoplay monsters-go enemies-go monsters-turn enemy-turn their-turn monsters-act "
        "monsters-attack enemies-attack bad-guys run-monsters play-monsters run-enemies do-monsters enemy-go play-it "
        "play-for do-it for-me monster-move let-monsters take-their-turn resolve-monsters npc-turn +turn +go +play "
        "+run +do",
    ),
)
