"""The commands for who is at the table, and for the state that they are in."""

from engine.language.command import Command
from engine.language.declarations.shared import rona, targets, trait, who
from engine.language.grammar import Param
from engine.language.slots import books, creatures, effects, lists, new_things, numbers, owned
from engine.language.slots.creatures import is_present, several
from engine.rules import attacks, checks, conditions, health, roster, weapons

_WIELDER = Param(
    "owner",
    creatures.who(lambda one: one.can_act and bool(weapons.ready_weapons(one))),
    implied=creatures.active_or_selected,
)
_OWN_WEAPON = owned.ready_weapon("owner")
_LOSING = (_WIELDER, Param("weapon", _OWN_WEAPON, optional=True))


def _lost(state: str) -> tuple[Param, ...]:
    owner = creatures.who(lambda one: bool(weapons.arms_in_state(one, state)))
    return who("owner", owner), Param("weapon", owned.lost_weapon("owner", state), optional=True)


WHO_IS_THERE = (
    Command(
        "add",
        (
            Param("count", numbers.COUNT, optional=True),
            Param("kind", books.KIND_OR_ENCOUNTER),
            *lists.SQUAD_DETAILS,
            Param("others", lists.SQUADS, "and", also=(",",)),
        ),
        roster.add,
        "Add monsters, or a whole encounter. COUNT may be dice. With level, an unknown kind is improvised.",
        "add 4 skeleton",
        "m",
        about=lambda _, args: f"add {args.get('count', 1)} {args.get('kind') or args['encounter']}",
        words="spawn summon arrive appear show-up turn-up bring bring-in come-in reinforcement another extra join "
        "burst-in wander-in throw-in drop-in come-out materialize clatter crawl-out pour-in rush-in charge-in jump-in "
        "emerge +new +put +more +come +enter +from +in +brawl",
        shown_by=("kind",),
    ),
    Command(
        "remove",
        (targets(several(lambda one: not one.benched, "monsters", spaced_numbers=True, the_dead_too=True)),),
        roster.remove,
        "Remove monsters, or bench heroes. remove dead clears the slain.",
        "remove 2",
        also=("rm",),
        words="delete dismiss bench absent away leave gone vanish disappear get-rid take-out sit-out home banish "
        "clear-dead clear-bodies clear-corpses cant-make isnt-here not-here not-coming not-playing no-show sick "
        "retire sit-this-out skip-tonight despawn leave-party leave-group +clear +tonight +today +player",
        is_grave=True,
    ),
    Command(
        "hide",
        (targets(several(lambda one: one.side == "monsters" and not one.hidden, "monsters", spaced_numbers=True)),),
        roster.hide,
        "Hide monsters from the players.",
        "hide 1",
        verbs=("hides",),
        words="conceal invisible hidden unseen vanish lurk",
    ),
    Command(
        "reveal",
        (targets(several(lambda one: one.hidden, "monsters", spaced_numbers=True)),),
        roster.reveal,
        "Show hidden monsters to the players.",
        "reveal h1",
        also=("unhide",),
        words="show uncover expose spot appear visible emerge jump-out notice unmask +see",
    ),
    Command(
        "kill",
        (targets(several(spaced_numbers=True)),),
        health.slay,
        "Rule that they are dead.",
        "kill 1,3",
        words="die dead slay death finish-off destroy execute perish down murder defeat behead drop-dead go-down "
        "knock-out ko one-shot out-cold coup slaughter toast goner bite-dust head-off decapitate cut-down",
        is_grave=True,
    ),
    Command(
        "maim",
        (who("target"),),
        attacks.maim,
        "Roll on the Maiming table.",
        "maim igl",
        words="maiming cripple mutilate injury",
    ),
    Command(
        "revive",
        (
            who("target", creatures.who(lambda one: not one.hp)),
            Param(
                "hp",
                numbers.in_units(numbers.POSITIVE, "hp"),
                "hp",
                cues="with at",
                bare=numbers.only_in_units(numbers.POSITIVE, "hp"),
            ),
        ),
        health.revive,
        "Bring the dead back, with 1 HP unless you say.",
        "revive pardue",
        words="resurrect raise alive bring-back back-to-life life undie not-dead",
    ),
)

CONDITIONS = (
    Command(
        "condition",
        (
            targets(several(spaced_numbers=True)),
            Param("name", new_things.CONDITION),
            Param("until", owned.UNTIL, "until", also=("till",)),
            *effects.OF_A_CONDITION,
        ),
        conditions.impose,
        "Put a condition of any name on creatures. It may lend a trait, shift P.R., hurt or heal as each turn begins, "
        "skip turns, or be escaped at a RONA. "
        "The players never see a secret one.",
        "condition party Inspired for 2 rounds trait Courage",
        also=("cond",),
        words="status effect apply inflict mark become afflict suffer +put +give +add +get +now +make +set +is",
        shown_by=("condition",),
    ),
    Command(
        "clear",
        (
            targets(several(lambda one: bool(one.conditions or one.maims), spaced_numbers=True), cues="from on off"),
            Param("name", owned.MARK),
        ),
        conditions.clear,
        "Lift a condition or a maim.",
        "clear igl fallen",
        words="cure remove lift end dispel no-longer anymore wear-off recover rid cancel wake stand-up get-up un "
        "shake-off snap-out minus no-more wore-off sober unstick break-free +not +over +off +stop +free",
    ),
    Command(
        "maze",
        (targets(creatures.FRIENDS), rona(required=True), trait("targets")),
        checks.maze,
        "Catch in an illusion: one check at once, and Mazed on a failure.",
        "maze igl 6",
        words="illusion mazed hallucinate",
    ),
    Command(
        "escape",
        (
            who("target", creatures.who(lambda one: is_present(one) and bool(conditions.escapable(one)))),
            Param("condition", owned.ESCAPABLE, "from", bare=owned.ESCAPABLE),
            trait("target"),
        ),
        checks.escape,
        "Roll to escape being Mazed, after a Maze Disruption, or any condition that has a RONA.",
        "escape igl",
        verbs=("escapes",),
        words="disrupt disruption break-free break-out snap-out shake-off free struggle resist disbelieve slap wriggle "
        "get-out",
    ),
    Command(
        "wield",
        (_WIELDER, Param("weapon", _OWN_WEAPON)),
        weapons.wield,
        "Take up a weapon without attacking. With WHO left out, it is whoever is acting.",
        "wield igl axe",
        verbs=("wields",),
        words="draw equip switch swap ready pull-out take-out unsheathe grab hold +weapon +change",
    ),
    Command(
        "drop",
        _LOSING,
        weapons.drop,
        "Drop a weapon: the one in hand, unless named.",
        "drop igl",
        verbs=("drops",),
        words="disarm lose let-go put-down knock-from +fumble",
        is_grave=True,
    ),
    Command(
        "break",
        _LOSING,
        weapons.shatter,
        "Break a weapon, in the same way.",
        "break igl mace",
        words="shatter snap broken destroy splinter",
        is_grave=True,
    ),
    Command(
        "retrieve",
        _lost("dropped"),
        weapons.retrieve,
        "Pick up a dropped weapon or spell.",
        "retrieve igl",
        also=("pick up",),
        verbs=("retrieves", "picks up"),
        words="pick-up pickup recover grab get-back fetch",
    ),
    Command(
        "repair",
        _lost("broken"),
        weapons.repair,
        "Mend a broken weapon or spell.",
        "repair igl mace",
        verbs=("repairs",),
        words="mend fix reforge",
    ),
)
