"""The rules in words, with the values in force and the standing of each. The manual's page is made from this."""

from typing import Literal, NamedTuple

from engine.common.text import listed
from engine.editing.settings import in_force
from engine.model.house_rules import TABLE_EFFECTS, Rules, TableRow, is_house_row
from engine.model.lore import OTHER_WORDS, TRAITS, WEAPON_KINDS, guideline
from engine.model.state import Gear
from engine.rules.describing import spell_details
from engine.rules.heroes import XP_STEP
from engine.schema.gear import spellbook
from engine.wording.spans import Item, Line

Standing = Literal["core", "series", "house"]
CORE: Standing = "core"
SERIES: Standing = "series"
HOUSE: Standing = "house"


class Rule(NamedTuple):
    standing: Standing
    text: str


SETTINGS = {
    "base_pr": Rule(CORE, "A hero's P.R. before gear."),
    "armor_bonus": Rule(CORE, "What armor adds to P.R."),
    "helm_bonus": Rule(CORE, "What a helm adds to P.R."),
    "shield_bonus": Rule(CORE, "What a shield adds to P.R."),
    "resistance_step": Rule(CORE, "What a resistance adds to P.R., and a weakness takes off."),
    "hp_dice": Rule(HOUSE, "Hit dice for each level, by class. other covers every class not named, and monster."),
    "damage_per_level": Rule(HOUSE, "Damage for each level of the attacker."),
    "at_zero_hp": Rule(CORE, "dead, or down: a hero out of HP takes no turns but can be healed."),
    "initiative": Rule(HOUSE, "roll, or seats: round the table, as the series plays it."),
    "spell_points_per_level": Rule(HOUSE, "Spell points for each level of a Holy Man or Frenetic."),
    "real_dice": Rule(HOUSE, "yes makes the app ask for every face."),
    "illusions": Rule(CORE, "direct: an illusion needs no attack roll. aimed (series): it must hit first."),
    "xp_per_level": Rule(
        HOUSE,
        "A level is due once a hero's experience reaches this many times their level. "
        f"Unset, leaving level L takes {XP_STEP} × L × L more: level 9 after about 70 generated quests.",
    ),
}
TABLES = {"maiming": ("Maiming table", SERIES), "fumbles": ("Fumble table", CORE)}

_WORDS_FOR_KINDS = "; ".join(f"{kind}: {', '.join(words.split())}" for kind, words in OTHER_WORDS.items())
_GUIDE = "; ".join(f"levels {level}-{level + 1}: {'/'.join(map(str, guideline(level)))}" for level in range(1, 11, 2))
CHAPTERS: dict[str, tuple[Rule, ...]] = {
    "The roll": (
        Rule(CORE, "Roll a d12 against a RONA: Easy 3, Medium 6, Hard 9, or any number."),
        Rule(CORE, "A 12 (star) is +10 and an 11 (skull) is -10. Either way, roll again and add."),
        Rule(CORE, "A hero whose trait applies rolls two dice and keeps the better. Monsters roll one."),
        Rule(CORE, "Meet the RONA to succeed. 10 over is a critical and 10 under a fumble; 20 doubles either."),
        Rule(CORE, "On any check or escape, you decide what a critical brings and what a fumble costs."),
        Rule(HOUSE, "The app suggests one. A monster's fumble rewards the party, and its critical costs them."),
        Rule(HOUSE, "A check's damage is rolled once, after all the checks. Half of it rounds down."),
        Rule(CORE, "The Maze Controller makes every roll, and may keep it secret."),
        Rule(CORE, "Of two dice, a skull beside another face is dropped with no follow-up."),
        Rule(HOUSE, "The other dice finish their chains in turn, first die first. Two traits never give a third die."),
    ),
    "Attacks": (
        Rule(CORE, "An attack is a roll against the target's Protection RONA (P.R.). Level adds nothing."),
        Rule(CORE, "A monster's P.R. is its own: 3 if feeble, 6 if middling, 9 if tough."),
        Rule(HOUSE, "It is 6 unless stated, at any level."),
        Rule(CORE, f"The kinds of weapon are {listed(WEAPON_KINDS)}. A named weapon has a kind."),
        Rule(HOUSE, "Unless stated, it is the last whole word of the name that is a kind or a common word for one."),
        Rule(HOUSE, f"The common words, by kind. {_WORDS_FOR_KINDS}."),
        Rule(CORE, "A resistance raises P.R. and a weakness lowers it. They go by kind of weapon or by element."),
        Rule(CORE, "A critical maims and a double critical slaughters. A double fumble kills the attacker."),
        Rule(CORE, "The Fumble table and the double fumble go with every roll against a P.R., by weapon or spell."),
        Rule(SERIES, "A hit with a poisoned weapon kills."),
        Rule(HOUSE, "Dice come in this order: the attack, damage, any escape check, then the table."),
        Rule(HOUSE, "Nobody attacks themself or the dead, or attacks while dead or down, or with a lost weapon."),
        Rule(HOUSE, "Every critical rolls for maiming if the target has HP left. Monsters fumble as heroes do."),
        Rule(HOUSE, "A resistance or weakness also matches a name, and arrows means bow. One of each counts at most."),
        Rule(HOUSE, "The weapon is the last named in this fight that is ready, else the first ready, else hands."),
        Rule(HOUSE, "Poison kills on a stray blow too, but not when a fumbler wounds themself."),
        Rule(HOUSE, "When a group names a trait, those who lack it roll one die."),
        Rule(HOUSE, "A weapon's own trait helps whenever its wielder has that trait."),
        Rule(HOUSE, "You may answer a fumble with nobody. Hands and natural attacks never break or drop."),
        Rule(HOUSE, "A group attacks one by one and stops when the target falls. Its questions come after."),
    ),
    "Hit points": (
        Rule(CORE, "Damage grows with level, and a creature out of hit points dies."),
        Rule(SERIES, "A night's rest gives back 1 HP a level and all spell points."),
        Rule(HOUSE, "A weapon, spell or monster with damage dice of its own uses only those, at any level."),
        Rule(HOUSE, "The dead take no turns and cannot be healed. They are revived with 1 HP."),
    ),
    "Turns": (
        Rule(SERIES, "The game has no initiative: play goes round the table."),
        Rule(HOUSE, "By default each hero, then each kind of monster, rolls a RONA die. Heroes win ties."),
        Rule(HOUSE, "Everyone able to act has one turn a round. The surprised have none in round 1."),
        Rule(HOUSE, "Monsters' HP is rolled first, one by one; then the heroes' initiative; then each kind's."),
        Rule(HOUSE, "Whoever arrives or is revived above the active combatant waits for the next round."),
        Rule(HOUSE, "turns N counts the bearer's turns that begin afterwards, and ends with the last of them."),
        Rule(HOUSE, "What waits for someone's turn ends if they leave, or their place passes while they cannot act."),
        Rule(HOUSE, "A fight's end clears timed conditions and Fallen, and returns dropped weapons."),
        Rule(HOUSE, "Outside a fight, each move to a room is a turn for every hero: conditions tick and run out."),
        Rule(HOUSE, "A rest plays out every turn of the timed conditions, and then heals. The others wait."),
    ),
    "Mazed": (
        Rule(SERIES, "An illusion has an escape RONA. Its victim checks at once, then at each Maze Disruption."),
        Rule(CORE, "The victim rolls two dice if a trait helps, as Courage does against fear."),
        Rule(SERIES, "Serenity and Courage help with later escapes too."),
        Rule(CORE, "With illusions = direct, the default, there is no attack roll, so armor is no help."),
        Rule(SERIES, "With illusions = aimed it must hit first."),
        Rule(
            HOUSE,
            "An illusion is a spell or trick that Mazes and has no damage dice. It may name the trait that helps.",
        ),
        Rule(HOUSE, "It never wounds, maims or slaughters its victim. An aimed one can be fumbled like any spell."),
        Rule(SERIES, "Whoever Mazed them decides what they perceive, and friends may look like foes."),
        Rule(
            HOUSE,
            "You decide what is a Disruption; a wound usually is. The Mazed keep their turns, and stay so afterwards.",
        ),
    ),
    "Conditions": (
        Rule(HOUSE, "A condition's damage and healing are rolled as each of the bearer's turns begins."),
        Rule(HOUSE, "Put on twice, it is one condition, and never the weaker. To weaken one, clear it first."),
        Rule(HOUSE, "It keeps the higher RONA that was given, the longer time, the larger effects and its secrecy."),
        Rule(HOUSE, "One that skips costs its bearer their turns, which still count. One with a RONA can be escaped."),
    ),
    "Heroes and traits": (
        Rule(CORE, "Fighters, Holy Men and Frenetics run from level 1 to 10, with a trait at each odd level."),
        Rule(CORE, "A creature can join the party, and an item can lend a trait, as the Lute of Confidence does."),
        Rule(SERIES, "Magic items are called charms, and have levels."),
        Rule(HOUSE, "Any words can be a trait."),
        Rule(HOUSE, "set pr +1 counts beside gear, set pr 9 takes its place, and set pr auto undoes either."),
        Rule(HOUSE, "A loan ends when the item's player stops, loses it, or is dead, down, benched or Mazed."),
        Rule(HOUSE, "An item with an effect and no trait needs no roll, and is used up."),
        Rule(HOUSE, "An item with uses loses one for each target, and stays when they are gone."),
        Rule(HOUSE, "A spell or trick with uses loses one for each casting. A rest gives them back, to monsters too."),
        Rule(HOUSE, "Every price is ours, and things sell for what they cost. Anyone in the party may use the purse."),
        *(Rule(SERIES, f"{name}: {effect}.") for name, effect in TRAITS.items()),
        Rule(HOUSE, "Current HP rises with the maximum. A creature that joins keeps its P.R. and its one die."),
    ),
    "Spells": (
        Rule(SERIES, "A spell is an object with a cost: 10 points at level 1. Instant Heal gives 1 HP a point."),
        Rule(SERIES, "Read Strange Languages costs 20. Lock Portal, a Holy Man's spell, seals a door."),
        Rule(HOUSE, "A spell with no cost of its own costs 10 points a level. Monsters' tricks are free."),
        Rule(HOUSE, "A damaging spell is an attack, paid once even on a miss, with a roll for each target."),
        Rule(HOUSE, "A spell or trick wounds only if it has damage or an element, or you cast it for AMOUNT."),
        Rule(HOUSE, "damage usual is the caster's own dice. One that states no effect is refused on a foe."),
        Rule(HOUSE, "A harmless spell hurts nobody, whoever it is cast on."),
        Rule(HOUSE, "One with a condition and no damage deals none. It must hit a foe, and needs no roll on an ally."),
        Rule(HOUSE, "If a spell deals no damage, a critical neither maims nor slaughters."),
        Rule(HOUSE, "Fumbled, such a spell puts its effect on the caster (row 1) or the bystander (row 12)."),
        Rule(HOUSE, "Healing is shared out among its targets in the order named."),
    ),
    "Monsters": (
        Rule(CORE, f"Level guides the RONAs that a monster imposes (usual/best). {_GUIDE}."),
        Rule(HOUSE, "We apply that guide to its tricks."),
    ),
    "Sides and flight": (
        Rule(HOUSE, "An ally is a monster that fights for the party. It stays in its room, and guards nothing."),
        Rule(HOUSE, "Whoever surrenders or flees is out of the fight, alive. A side with nobody fighting is beaten."),
        Rule(HOUSE, "Flight takes no roll and no turn. A party that flees takes its fallen, and loses nothing."),
        Rule(HOUSE, "It runs to the room that it came from, or through an open exit. Monsters keep their wounds."),
        Rule(HOUSE, "A monster that flees to another room waits there. No lock stops it."),
    ),
    "Your own tables": (
        Rule(HOUSE, "A table is one plain d12, and each row is an outcome. Nothing comes of it until you take it."),
        Rule(HOUSE, "A count of monsters that is dice is rolled as they arrive, before their hit points."),
    ),
    "The maze": (
        Rule(CORE, "An adventure is a maze with one end boss. Doors, riddles and contests are RONA checks."),
        Rule(
            SERIES,
            "It is called a quest. A guarded treasure at its centre gives most of the experience. Monsters wander.",
        ),
        Rule(HOUSE, "You give the figures for experience, treasure and traps, and the app keeps count."),
        Rule(HOUSE, "A quest is finished when its boss is beaten. The party may leave from any room."),
        Rule(HOUSE, "A hero who replaces a dead one of the same level takes over their experience."),
        Rule(
            HOUSE, "Any success passes a challenge. An outcome's effects fall on each roller, and its gifts come once."
        ),
        Rule(HOUSE, "The slain stay gone, survivors keep their wounds, and treasure is taken once."),
    ),
}


def setting_standing(rules: Rules, key: str) -> Standing:
    if getattr(rules, key) == getattr(Rules(), key):
        return SETTINGS[key].standing
    return {"initiative": SERIES, "illusions": SERIES}.get(key, HOUSE)


def row_standing(table: str, row: TableRow) -> Standing:
    is_ours = is_house_row(table, row) or (table == "maiming" and row.effect == "none")
    return HOUSE if is_ours else TABLES[table][1]


def our_spells(rules: Rules) -> list[tuple[Gear, str]]:
    return [(spell, f"{spell.cost} SP, {spell_details(rules, None, spell)}") for spell in spellbook()]


def items(rules: Rules) -> list[Item]:
    found = [_table_item(rules, table) for table in TABLES]
    for title, chapter in CHAPTERS.items():
        found.append(Item(title, chapter[0].text, [_marked(*rule) for rule in chapter]))
    spells = [_marked(HOUSE, f"{spell.name}: {does}.") for spell, does in our_spells(rules)]
    found.append(Item("Spellbook", "spells that need only their name (house)", spells))
    for key, rule in SETTINGS.items():
        standing, value = setting_standing(rules, key), in_force(rules, key)
        detail = [
            _marked(standing, f"{key} = {value}"),
            [],
            [(rule.text, "")],
            [(f"Default: {in_force(Rules(), key)}", "dim")],
        ]
        found.append(Item(key, f"{value} ({standing})", detail, f"rule {key} "))
    return found


def _table_item(rules: Rules, table: str) -> Item:
    effects = TABLE_EFFECTS[table]
    rows = [
        [
            _marked(row_standing(table, row), "")[0],
            (f"{row.span:>5}  ", "label strong"),
            (row.text, ""),
            (f": {effects[row.effect]}", "dim"),
        ]
        for row in rules.table(table)
    ]
    how: Line = [(f"To change a row: rule {table} RANGE EFFECT TEXT. Effects: {', '.join(effects)}.", "dim")]
    title, standing = TABLES[table]
    changed = rules.table(table) != Rules().table(table)
    return Item(title, f"one d12 ({HOUSE if changed else standing})", [*rows, [], how], f"rule {table} ")


def _marked(standing: Standing, text: str) -> Line:
    return [(f"{standing:<7}", f"label {'warn' if standing == HOUSE else 'good'}"), (text, "")]
