import pytest

ORDER = ["Ann", "Orc 1", "Orc 2", "Bob", "Cy", "Ghost 3"]
PLACES = pytest.mark.parametrize("active", range(6))


def test_monsters_hp_is_rolled_first_then_heroes_then_kinds(table):
    table.do("prepare Tomb with 2 skeleton, orc", "start tomb dice 1 2 3 4  5 12 1 5  5 11 9")
    assert [monster.hp for monster in table.campaign.monsters] == [3, 7, 50]
    assert table.order == ["Bob", "Ann", "Cy", "Mystic Skeleton 1", "Mystic Skeleton 2", "Orc 3"]


def test_seats_roll_nothing(table):
    table.do("rule initiative seats", "move cy before ann", "add orc", "add ghost").refuses("start dice 1", "left over")
    assert table.do("start", "add orc", "hero Di fighter").order == [
        "Cy",
        "Ann",
        "Bob",
        "Di",
        "Orc 1",
        "Ghost 2",
        "Orc 3",
    ]


def test_a_round_goes_down_the_order(fight):
    assert (fight.order, fight.turns(6), fight.round) == (ORDER, [*ORDER[1:], "Ann"], 2)


@PLACES
@pytest.mark.parametrize("victim", ORDER)
@pytest.mark.parametrize("fate", ["remove {}", "damage {} 999"])
def test_a_loss_never_moves_repeats_or_skips_a_turn(fight, active, victim, fate):
    fight.turns(active)
    coming = [one for one in ORDER[active + 1 :] + ORDER * 2 if one != victim]
    fight.do(fate.format(victim))
    passes_on = victim == ORDER[active] and fate.startswith("remove")
    assert fight.turn == (coming.pop(0) if passes_on else ORDER[active])
    assert fight.turns(6) == coming[:6]


@PLACES
@pytest.mark.parametrize(
    "edit", ["add orc", "add sprite", "add cellar", "init bob 20", "init ann -5", "move cy after ann"]
)
def test_an_edit_neither_restarts_the_round_nor_ticks_conditions(fight, active, edit):
    fight.do("condition party,monsters Slow turns 1").turns(active)
    before = [fight[who].conditions for who in ORDER]
    fight.do(edit)
    assert (fight.turn, fight.round, [fight[who].conditions for who in ORDER]) == (ORDER[active], 1, before)
    rest = []
    while fight.do("next").round == 1:
        rest.append(fight.turn)
    assert sorted(one for one in rest if one in ORDER) == sorted(ORDER[active + 1 :])


def test_a_latecomer_shares_its_kinds_number_and_waits_if_above(fight):
    fight.turns(3)
    fight.do("add orc", "add sprite hp 3 dice 4")
    assert fight.order == ["Ann", "Orc 1", "Orc 2", "Orc 4", "Bob", "Sprite 5", "Cy", "Ghost 3"]
    assert fight.turns(4) == ["Sprite 5", "Cy", "Ghost 3", "Ann"]


def test_the_revived_act_only_if_their_place_is_still_to_come(fight):
    fight.do("damage 1,cy 99").turns(2)
    assert fight.do("revive 1", "revive cy").turns(4) == ["Cy", "Ghost 3", "Ann", "Orc 1"]


def test_the_dead_never_open_a_round(fight):
    assert fight.do("damage ann 100").turns(6)[-1] == "Orc 1"
    assert fight.do("end", "add orc", "start dice 2 3 1").order == ["Cy", "Bob", "Orc 1"]
    assert fight.do("revive ann dice 9").order[0] == "Ann"


def test_delay_lasts_one_round(fight):
    assert (fight.do("delay").turn, fight.order[:2]) == ("Orc 1", ["Orc 1", "Ann"])
    assert fight.do("next", "delay").turn == "Orc 2"
    assert fight.turns(4) == ["Ann", "Bob", "Cy", "Ghost 3"]
    fight.refuses("delay", "last to act")
    assert (fight.turns(1), fight.order) == (["Ann"], ORDER)


def test_turn_robs_nobody(fight):
    assert fight.do("turn cy").turns(5) == ["Orc 1", "Orc 2", "Bob", "Ghost 3", "Ann"]
    assert fight.do("next", "turn ann").turns(2) == ["Orc 1", "Orc 2"]


def test_a_tie_can_be_reordered_for_good(fight):
    fight.do("move 2 before 1").turns(6)
    assert fight.order[1:3] == ["Orc 2", "Orc 1"]


def test_the_fallen_lose_one_turn(fight):
    assert fight.do("attack 1 dice 11 2 8").turns(6) == [*ORDER[1:], "Orc 1"]
    assert "Ann loses the turn" in fight.told
    assert (fight.conditions("ann"), fight.turns(5)[-1]) == ([], "Ann")


def test_a_fall_costs_one_turn_and_takes_no_other_length(fight):
    fight.refuses("condition 1 Fallen until start 1", "next turn")
    fight.refuses("condition 2 Fallen turns 3", "next turn")
    assert fight.do("condition 1 Fallen", "condition 2 Fallen turns 1").turns(6)[::4] == ["Bob", "Orc 1"]


def test_play_goes_on_when_everyone_has_fallen(fight):
    assert (fight.do("condition party,monsters fallen", "next").turn, fight.round) == ("Orc 1", 2)


@pytest.mark.parametrize(("side", "first"), [("party", ["Orc 1", "Orc 2"]), ("monsters", ["Ann", "Bob", "Cy"])])
def test_the_surprised_have_no_turns_in_round_one(table, side, first):
    table.do("add 2 orc", f"start surprised {side} dice 9 5 3 7")
    assert ([table.turn, *table.turns(len(first))], table.round) == ([*first, "Ann"], 2)


def test_next_is_refused_with_nobody_able(fight):
    fight.do("damage party,monsters 999").refuses("next", "Nobody")
    assert fight.do("remove ann").turn is None
    assert fight.do("revive bob", "next").turn == "Bob"


def test_a_group_keeps_its_turn_when_its_first_member_dies(fight):
    assert fight.do("damage 1 50").turns(1) == ["Orc 2"]


def test_thirty_alike_attack_and_pass_in_a_command_each(table):
    table.do("add 30 orc", "condition monsters Slow turns 1", "start dice 3 2 1 9", "attack group ann dice" + " 2" * 30)
    assert len(table.rolls) == 30
    assert table.do("next group").turn == "Ann"
    assert not any(monster.conditions for monster in table.campaign.monsters)


def test_leaving_and_rejoining_gives_no_second_turn(fight):
    fight.do("next", "remove ann")
    assert ("Ann" in fight.order, fight["ann"].benched) == (False, True)
    assert fight.do("join ann dice 2").turns(4) == ["Orc 2", "Bob", "Cy", "Ghost 3"]
