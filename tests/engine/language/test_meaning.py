"""A line does what was meant, or is refused with one that would work."""

import pytest

from tests.support.scene import reading, scene

FIGHT, CAMP = scene("fight"), scene("camp")

MEANT = {
    "condition pip Haste for 3 rounds": "condition name=Haste targets=Pip turns=3",
    "condition pip Haste for 3 turns": "condition name=Haste targets=Pip turns=3",
    "condition pip Haste 3 turns secret": "condition name=Haste secret=yes targets=Pip turns=3",
    "condition pip Haste rounds 3": "condition name=Haste targets=Pip turns=3",
    "condition pip Haste for one round": "condition name=Haste targets=Pip turns=1",
    "condition 1 3 rounds Stunned": "condition name=Stunned targets=Goblin 1 turns=3",
    "condition 1 2 Stunned": "condition name=Stunned targets=Goblin 1,Goblin 2",
    "condition pip odo Stunned": "condition name=Stunned targets=Pip,Odo",
    "condition pip Cursed hidden": "condition name=Cursed secret=yes targets=Pip",
    "condition pip Cursed Hidden": "condition name=Cursed secret=yes targets=Pip",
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
    "give dagger to pip": "give gifts=weapons:dagger owner=Pip",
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
    "monster Ogre, level 3, 45 hp": "monster level=3 max_hp=45 name=Ogre",
    "damage 1 2d6−1": "damage amount=2d6-1 targets=Goblin 1",
    "damage 4 to 2": "damage amount=4 targets=Goblin 2",
    "damage goblins half 7": "damage amount=7 half=yes targets=Goblin 1,Goblin 2",
    "d20+3": "roll amount=1d20+3",
    "prepare Ambush: 3 goblins, wolf": "prepare monsters=Goblin(count 3),Wolf name=Ambush",
}
AS_RELEASED = {
    "check 6": "check rollers=Goblin 1 rona=6",
    "check wolf 3": "check rollers=Wolf 3 rona=3",
    "check trait strength brunna 6": "check rollers=Brunna rona=6 trait=Strength",
    "set pip pr -2": "set field=pr target=Pip value=-2",
    "condition 1 on fire": "condition name=on fire targets=Goblin 1",
    "end keep Will with Wisp": "end keep=Will with Wisp",
    "add two headed troll level 2": "add kind=two headed troll level=2",
    "prepare Level 2 Stairs with wolf": "prepare monsters=Wolf name=Level 2 Stairs",
    "prepare Ambush at 3 bridges with wolf": "prepare monsters=Wolf name=Ambush at 3 bridges",
    "d12": "damage amount=12 targets=Goblin 1",
    "give pip weapon Sting Kind Dagger": "give gifts=weapons:Sting(kind dagger) owner=Pip",
}
OFFERED = {
    "new quest Gate": "room Gate",
    "new hero Bob": "new hero Bob fighter",
    "condition pip Haste 3": "condition pip Haste 3 rounds",
    "condition pip Cursed hiden": "condition pip Cursed hidden",
    "condition pip Cursed (secret)": "condition pip Cursed secret",
    "give pip Frostbite": "give pip item Frostbite",
    "give pipp dagger": "give Pip dagger",
    "damage 1 2 5": "damage 1,2 5",
    "attack 1 mcae": "attack 1 mace",
    "attack gobiln 2": "attack Goblin 2",
    "attack 1 with spear": "attack 1",
    "attack pip 3 with sling": "retrieve Pip",
    "cast falme on 1": "cast Flame on 1",
    "chekc wren 6": "check wren 6",
    "give pip weapon Wasp poison": "give pip weapon Wasp poisoned",
    "forget pip": "forget hero pip",
    "pip takes 30 gold": "help damage",
    "check odo +2": "check odo 2",
    "check odo to jump 10": "check odo to jump vs 10",
    "prepare Ambush wiht 3 goblins": "prepare Ambush with 3 goblins",
    "roll 2d6 2d8": "roll 2d6",
    "amend monster troll spells Web rona 6 stuck 2 turns": "amend monster troll spells Web",
}
REFUSED = [
    "check 7 3",
    "cast flame 1 2",
    "cast heal 3",
    "cast heal on pip trait serenity",
    "give pip, odo dagger",
    "give pip and odo dagger",
    "give brunna item rope to pip",
    "give 3 torches",
    "damage all 5",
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
    *("roll d20 stealth +5", "roll 4d6 kh3", "roll 2d6 total 7", "monster Ogre weak to fire regenerates"),
    "prepare Ambush with gobiln",
    "room Den with Zorn",
    "challenge Riddle in crpyt",
]


@pytest.mark.parametrize(("line", "meant"), (MEANT | AS_RELEASED).items())
def test_what_is_meant(line, meant):
    assert reading(line, FIGHT) == meant


@pytest.mark.parametrize(("line", "offered"), OFFERED.items())
def test_a_refusal_offers_the_nearest_line_that_works(line, offered):
    assert reading(line, FIGHT) == f"try {offered}"


@pytest.mark.parametrize("line", REFUSED)
def test_what_could_be_two_things_is_refused_and_any_line_offered_works(line):
    verdict, _, offered = reading(line, FIGHT).partition(" ")
    assert (verdict, bool(offered) and reading(offered, FIGHT).startswith("try")) == ("try", False)


def test_a_lone_monsters_number_is_not_taken_for_a_rona(table):
    table.do("add orc")
    assert [table.do(f"check {who} dice 5").roll.rona for who in ("orc 1", "orc 1 9", "orc 3", "1 1")] == [6, 9, 3, 1]
