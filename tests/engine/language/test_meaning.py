"""A line runs only if it has one reading, and then it does what was meant."""

import pytest

from tests.support.scene import listed, reading, scene

FIGHT = scene("fight")

MEANT = {
    "condition pip Haste for 3 rounds": "condition name=Haste targets=Pip turns=3",
    "condition pip Haste for 3 turns": "condition name=Haste targets=Pip turns=3",
    "condition pip Haste 3 turns secret": "condition name=Haste secret=yes targets=Pip turns=3",
    "condition pip Haste rounds 3": "condition name=Haste targets=Pip turns=3",
    "condition pip Haste for one round": "condition name=Haste targets=Pip turns=1",
    "condition 1 2 Stunned": "condition name=Stunned targets=Goblin 1,Goblin 2",
    "condition pip odo Stunned": "condition name=Stunned targets=Pip,Odo",
    "condition pip Cursed hidden": "condition name=Cursed secret=yes targets=Pip",
    "condition pip hidden Cursed": "condition name=Cursed secret=yes targets=Pip",
    "set pip hp +5": "set field=hp target=Pip value=+5",
    "set pip hp −5": "set field=hp target=Pip value=-5",
    "set pip max hp to 40": "set field=max_hp target=Pip value=40",
    "set 1 resists bow sword": "set field=resists target=Goblin 1 value=bow,sword",
    "hero Zed fighter 2": "hero hero_class=fighter level=2 name=Zed",
    "hero Zed holy man 3 30 hp": "hero hero_class=holy man hp=30 level=3 name=Zed",
    "new hero Zed the Fighter": "hero hero_class=fighter name=Zed",
    "add 2d4 wolves level 1": "add count=2d4 kind=Wolf level=1",
    "new room Gate": "room name=Gate",
    "prepare Will with Wisp with wolf": "prepare monsters=Wolf name=Will with Wisp",
    "challenge hole in the wall": "challenge name=hole in the wall room=Wolf Den",
    "hero Zed thief strength": "hero hero_class=thief name=Zed trait=Strength",
    "add twenty ogres level 1": "add count=20 kind=ogres level=1",
    "add a dozen ogres level 1": "add count=12 kind=ogres level=1",
    "give pip bow dagger": "give gifts=weapons:bow,weapons:dagger owner=Pip",
    "give pip trait Stealth Throwing": "give gifts=traits:Stealth,traits:Throwing owner=Pip",
    "give pip trait Weapon skill axe": "give gifts=traits:Weapon skill(chosen axe) owner=Pip",
    "give pip two torches": "give gifts=items:2 torches owner=Pip",
    "give pip item torch x2": "give gifts=items:2 torch owner=Pip",
    "give pip 2 shields": "give gifts=items:2 shields owner=Pip",
    "monster Ogre resists fire vulnerable ice": "monster name=Ogre resists=fire weak_to=ice",
    "room Cellar 3 wolves": "room monsters=Wolf(count 3) name=Cellar",
    "challenge Jump hard Strength": "challenge name=Jump rona=9 room=Wolf Den trait=Strength",
    "challenge Spikes trap 6": "challenge name=Spikes rona=6 room=Wolf Den trap=yes",
    "add 2 wolves": "add count=2 kind=Wolf",
    "add two hidden goblins": "add count=2 hidden=yes kind=Goblin",
    "add goblin named Bob": "add kind=Goblin name=Bob",
    "add 2 goblins and a wolf": "add count=2 kind=Goblin others=Wolf",
    "give wren weapon bow, dagger": "give gifts=weapons:bow,weapons:dagger owner=Wren",
    "give wren bow and rope": "give gifts=weapons:bow,items:rope owner=Wren",
    "give wren item armor": "give gifts=worn:armor owner=Wren",
    "give pip dagger": "give gifts=weapons:dagger owner=Pip",
    "give pip flame": "give gifts=spells:Flame(element fire) owner=Pip",
    "give pip weapon poisoned dagger": "give gifts=weapons:dagger(poisoned yes) owner=Pip",
    "give pip weapon skill for dagger": "give gifts=traits:Weapon skill(chosen dagger) owner=Pip",
    "give odo spell Daze tags charm, mind": "give gifts=spells:Daze(tags charm, mind) owner=Odo",
    "take brunna rope, shield": "take owner=Brunna things=items:rope,worn:shield",
    "cast heal on pip for 10": "cast caster=Odo damage=10 spell=Instant Heal targets=Pip",
    "check odo": "check rollers=Odo",
    "check brunna strength 6": "check rollers=Brunna rona=6 trait=Strength",
    "check pip hard perfect pitch": "check rollers=Pip rona=9 trait=Perfect Pitch",
    "check odo dice 12 7": "check rollers=Odo dice 12 7",
    "check odo serenity dice 1 7": "check rollers=Odo trait=Serenity dice 1 7",
    "check odo vs 6": "check rollers=Odo rona=6",
    "check all 6": "check rollers=Brunna,Odo,Pip,Wren rona=6",
    "check odo 6 to turn the wheel": "check label=turn the wheel rollers=Odo rona=6",
    "check odo to pray vs 9 with serenity": "check label=pray rollers=Odo rona=9 trait=Serenity",
    "check odo to pry with a bar": "check label=pry with a bar rollers=Odo",
    "check goblin 2": "check rollers=Goblin 2",
    "a2 mace": "attack attackers=Brunna target=Goblin 2 weapon=mace",
    "pip attacks 1": "attack attackers=Pip target=Goblin 1",
    "pip attacks": "attack attackers=Pip target=Goblin 1",
    "h1 attacks pip dice 3": "attack attackers=Maze Mummy h1 target=Pip dice 3",
    "maze mummy attacks pip": "attack attackers=Maze Mummy h1 target=Pip",
    "kill 1,4": "kill targets=Goblin 1,Cave Troll 4",
    "level up pip": "levelup targets=Pip",
    "amend troll notes to be feared": "amend book=monster field=notes name=Cave Troll value=to be feared",
    "monster Ogre level 4 pr 6 hp 45 weak to fire": "monster level=4 max_hp=45 name=Ogre pr=6 weak_to=fire",
    "damage 1 2d6−1": "damage amount=2d6-1 targets=Goblin 1",
    "damage goblins half 7": "damage amount=7 half=yes targets=Goblin 1,Goblin 2",
    "prepare Ambush: 3 goblins, wolf": "prepare monsters=Goblin(count 3),Wolf name=Ambush",
    "check 6": "check rollers=Goblin 1 rona=6",
    "check wolf 3": "check rollers=Wolf 3",
    "check trait strength brunna 6": "check rollers=Brunna rona=6 trait=Strength",
    "set pip pr -2": "set field=pr target=Pip value=-2",
    "condition 1 on fire": "condition name=on fire targets=Goblin 1",
    "end keep Will with Wisp": "end keep=Will with Wisp",
    "prepare Level 2 Stairs with wolf": "prepare monsters=Wolf name=Level 2 Stairs",
    "prepare Ambush at 3 bridges with wolf": "prepare monsters=Wolf name=Ambush at 3 bridges",
    "hero Anne of the Hills fighter": "hero hero_class=fighter name=Anne of the Hills",
    "challenge Brute Strength": "challenge name=Brute Strength room=Wolf Den",
    "generate Vanity Fair": "generate name=Vanity Fair",
    "give pip weapon Zorn kind great sword": "give gifts=weapons:Zorn(kind great sword) owner=Pip",
    "give 3 torches": "give gifts=items:3 torches owner=Goblin 1",
    "condition pip Haste three rounds": "condition name=Haste targets=Pip turns=3",
    "d 12": "damage amount=12 targets=Goblin 1",
    "d7": "damage amount=7 targets=Goblin 1",
    "forecast maze": "forecast maze=yes",
    "note pip attacks 1": "note text=pip attacks 1",
    "attack 1 dice 8 with axe": "attack attackers=Brunna target=Goblin 1 weapon=axe dice 8",
    "troll attacks": "attack attackers=Cave Troll 4 target=Brunna",
    "cast flame": "cast caster=Odo spell=Flame targets=Goblin 1",
    "cast instant heal": "cast caster=Odo spell=Instant Heal targets=Pip",
}
SEVERAL = {
    "d12": ["roll d12", "damage Goblin 1 12"],
    "d20+3": ["roll d20+3", "damage Goblin 1 20+3"],
    "check 3": ["check Wolf 3", "check Goblin 1 vs 3"],
    "attack goblin": ["attack Goblin 1", "attack Goblin 2"],
    "damage goblin,pip 5": ["damage Goblin 1,Pip 5", "damage Goblin 2,Pip 5"],
    "damage all 5": ["damage party 5", "damage monsters 5", "damage party,monsters 5"],
    "add two headed troll level 2": ['add two "headed troll" level 2', 'add "two headed troll" level 2'],
    "give pip weapon Sting Kind Dagger": ["give Pip weapon Sting kind Dagger", 'give Pip weapon "Sting Kind Dagger"'],
}
REFUSED = [
    "check 7 3",
    "cast flame 1 2",
    "cast heal 3",
    "cast heal on pip trait serenity",
    "give pip, odo dagger",
    "give pip and odo dagger",
    "give brunna item rope to pip",
    "damage goblin 2",
    "start the",
    "give pip weapon",
    "monster attacks pip",
    "save and quit",
    "copy troll to Ogre replace",
    "damage 5-2",
    "damage 1, 2",
    "add crypt level 3",
    "add monster Ogre level 3",
    "condition pip Stunned and Prone",
    "condition pip Haste for the fight",
    "roll d20 advantage",
    "save pip 6 rounds",
    "set pip name Bob level 3",
    "set 1 resists fire weak_to ice",
    "levelup pip for axe",
    "hit 1 2",
    "sleep 3",
    *("check pip strength", "check 1 strength", "clear odo poisoned", "cast pip flame", "condition pip Stuck hard"),
    *("give pip 10 gold from purse", "give pip 100 xp", "give pip 10 gold each", "give pip 30 gold 2 torches"),
    *("give pip -10 gold", "amend crypt treasure +5 gems", "room Cellar 40 gold", "room Cellar boss hard"),
    *(
        "room Cellar treasure 20 gold 3 wolves",
        "challenge Leap failure damage 2d6 half",
        "add 2 wolves named Al and Zed",
    ),
    *("roll d20 stealth +5", "roll 4d6 kh3", "roll 2d6 total 7"),
    "prepare Ambush with gobiln",
    "room Den with Zorn",
    "challenge Riddle in crpyt",
]


@pytest.mark.parametrize(("line", "meant"), MEANT.items())
def test_what_is_meant(line, meant):
    assert reading(line, FIGHT) == meant


@pytest.mark.parametrize(("line", "readings"), SEVERAL.items())
def test_several_readings_are_refused_and_listed(line, readings):
    assert (reading(line, FIGHT), listed(line, FIGHT)) == ("refused", readings)


@pytest.mark.parametrize("line", REFUSED)
def test_what_has_no_reading_is_refused(line):
    assert reading(line, FIGHT) == "refused"


def test_a_known_name_is_that_thing_only_while_it_is_there(table):
    table.do("add 2 orc", "remove 1").refuses("damage orc 2", "AMOUNT")
    assert table.do("add orc", "remove 2", "damage orc 2")[3].hp == 48


def test_a_named_buyer_is_no_part_of_what_the_selected_row_buys():
    assert "owner=Pip" in reading("buy pip rope for 4", scene("fight", "give purse 40 gold"))


def test_a_hero_is_not_the_start_of_a_monsters_name(table):
    assert table.do("add Bobcat level 1", "damage bob 1")["bob"].hp == 39


def test_a_room_next_door_comes_before_its_namesake_in_another_quest(table):
    table.do("room Hall quest A", 'room "Crypt (A)" quest A', "room Crypt quest B", 'link hall to "Crypt (A)"')
    assert table.do("go hall", "go crypt").campaign.room == "Crypt (A)"
