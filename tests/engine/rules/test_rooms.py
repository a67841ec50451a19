import pytest

from engine.tactics.offers import offers
from tests.support.maze import MAZE
from tests.support.players import seen
from tests.support.table import Table


@pytest.fixture
def maze():
    return Table(MAZE).do("go door")


def names(things):
    return [one.name for one in things]


def on_offer(table):
    return [one.line for one in offers(table.campaign)]


def test_entering_shares_the_text_and_tells_the_rest_to_the_mc(maze):
    assert maze.told.splitlines()[:4] == [
        "Door",
        "Shared with the players: A black door.",
        "Oil would help.",
        "Wheel: RONA 6, Courage helps",
    ]
    assert (maze.json["room"], maze.json["visited"], maze.do("read").events[0].text) == (
        "Door",
        ["Door"],
        "A black door.",
    )


def test_the_way_is_refused_with_what_is_in_it(maze):
    maze.refuses("go hall", "needs Wheel")
    maze.refuses("go cellar", "no exit to Cellar", "Hall and Yard")
    maze.refuses("go door", "already")
    maze.do("go yard", "start").refuses("go door anyway", "fight")
    maze.do("end", "go hall").refuses("go yard", "one way")
    assert maze.do("go yard anyway").json["visited"] == ["Door", "Yard", "Hall"]


def test_a_door_opens_both_ways_and_stays_open(maze):
    maze.do("go yard", "go hall").refuses("go door", "needs Wheel")
    maze.do("try bob wheel dice 7", "go door", "try bob wheel dice 2", "go hall")
    assert maze.json["room"] == "Hall"


def test_a_challenges_trait_helps_by_itself_and_another_may_be_named(maze):
    assert [roll.trait for roll in maze.do("try party wheel dice 1 2 3 4").rolls] == ["Courage", "", ""]
    assert maze.do("try cy wheel trait pitch dice 1 7").roll.trait == "Perfect Pitch"


@pytest.mark.parametrize(
    ("dice", "told"),
    [("12 12 9", "gains Lute"), ("7", "It opens."), ("2", "no success"), ("11 11 1 4", "Bob takes 4")],
)
def test_an_outcome_that_is_missing_falls_back(maze, dice, told):
    assert told in maze.do(f"try bob wheel dice {dice}").told


def test_gifts_come_once_and_monsters_once_for_a_group(maze):
    maze.do("try bob,cy wheel dice 12 9 12 9", "try cy wheel dice 12 9", "try bob,cy wheel dice 11 1 11 1 3 4")
    assert [names(one.items) for one in maze.campaign.party] == [[], ["Lute of Confidence"], []]
    assert ([one.hp for one in maze.campaign.party], names(maze.campaign.monsters)) == ([100, 37, 26], ["Orc"])


def test_a_trap_is_offered_to_the_party_and_falls_on_those_who_fail(maze):
    assert "try party Pit" in maze.do("go hall anyway").told
    assert on_offer(maze)[0] == 'try party "Pit"'
    maze.do("try party pit dice 2 9 3 1 10 4")
    assert [(one.hp, names(one.conditions)) for one in maze.campaign.party] == [
        (95, ["Bruised"]),
        (40, []),
        (25, ["Mazed", "Bruised"]),
    ]
    assert [event.who.name for event in maze.do("heal failed 1").events] == ["Ann", "Cy"]


def test_the_slain_stay_gone_and_survivors_keep_their_wounds(maze):
    prepared = maze.campaign.encounters
    maze.do("go yard", "start", "kill 1", "damage 2 7", "end", "go door", "go yard")
    assert [(one.label, one.hp) for one in maze.campaign.monsters] == [("Orc 1", 43), ("Ghost h1", 60)]
    assert maze.do("damage 1 3", "go door").campaign.monsters == ()
    assert [one.hp for one in maze.do("go yard", "start yard").campaign.monsters] == [40, 60]
    maze.do("kill monsters", "end", "go door", "go yard")
    assert (maze.campaign.monsters, maze.campaign.encounters) == ((), prepared)


def test_survivors_that_are_kept_elsewhere_have_left_the_room(maze):
    assert maze.do("go yard", "start", "end keep Fled", "go door", "go yard").campaign.monsters == ()


def test_the_end_of_the_fight_offers_treasure_and_experience_once(maze):
    assert on_offer(maze.do("go yard"))[0] == "start"
    assert "award party 50" in maze.do("start", "kill monsters", "end").told
    for line in ("loot purse", "award party 50", 'go "Door"'):
        assert on_offer(maze)[0] == line
        maze.do(line)
    assert (maze.json["purse"], [one["xp"] for one in maze.json["party"]]) == ([{"name": "10 gold"}], [50, 50, 50])
    assert "award" not in maze.do("go yard").told


def test_treasure_goes_where_it_belongs_and_is_taken_once(maze):
    maze.do("give bob 2 gold", "loot cy frost", "loot bob").refuses("loot ann", "no treasure left")
    bob = maze["bob"]
    assert (names(maze["cy"].weapons), names(bob.items), bob.helm) == (["Frostbite"], ["42 gold"], True)
    assert (bob.spells[-1].name, bob.spells[-1].condition.name) == ("Sleep", "Asleep")


def test_reset_forgets_the_play_and_nothing_else(maze):
    fresh = Table(MAZE).campaign
    maze.do("loot ann", "try ann wheel dice 9 9", "go yard", "reset door")
    assert (maze.json["room"], maze.json["visited"], maze.campaign.monsters) == (None, [], ())
    assert (maze.campaign.encounters, names(maze["ann"].items)) == (fresh.encounters, ["40 gold", "helm"])
    assert len(maze.do("go yard").campaign.monsters) == 3


def test_renaming_keeps_every_exit_and_all_that_was_done(maze):
    maze.do("try ann wheel dice 9 9", "amend room hall name Nave", "amend room door name Gate")
    maze.do("amend challenge wheel name Crank", "go nave", "go gate")
    assert maze.json["visited"] == ["Gate", "Nave"]
    assert [(one.to, one.needs) for one in maze.campaign.encounters[1].exits] == [("Nave", "Crank"), ("Yard", "")]


def test_forgetting_leaves_no_dangling_exit(maze):
    assert maze.do("forget challenge wheel", "go hall", "forget room hall").json["room"] is None
    assert [one.to for room in maze.campaign.encounters for one in room.exits] == ["Yard"]


def test_a_link_takes_the_place_of_the_old_one_at_either_end(maze):
    maze.do("link hall to door secret", "go hall", "unlink door from hall").refuses("go door", "no exit")
    maze.refuses("unlink door from hall", "No exit")
    maze.refuses("link door to door", "itself")
    maze.refuses("link door to hall needs riddle", "riddle")


def test_a_kind_that_an_outcome_brings_is_renamed_with_it_and_cannot_be_forgotten(maze):
    maze.do("forget encounter cellar", "forget room yard", "amend orc name Brute").refuses(
        "forget monster brute", "Door"
    )
    assert names(maze.do("try bob wheel dice 11 1 1").campaign.monsters) == ["Brute"]


@pytest.mark.parametrize(
    "line",
    ["challenge Gap failure You fall trap", "challenge Gap success It opens trait Wit", "room Den text Dark xp 5"],
)
def test_an_option_never_lands_in_prepared_text(maze, line):
    maze.refuses(line, "double quotes")


def test_options_after_an_outcome_that_could_be_its_own_are(maze):
    maze.do('challenge Leap success "Ok" gives Ring trait Wit failure "Ow" condition Stuck skips rona 9')
    leap = maze.campaign.encounters[1].challenges[-1]
    assert (leap.rona, leap.trait, leap.success.gives[0].trait, leap.failure.condition.rona) == (6, "", "Wit", 9)


def test_a_failed_search_does_not_tell_the_players_of_a_secret_way(maze):
    maze.do("challenge Panel", "link door to hall needs panel secret", "try ann panel dice 1")
    assert "Panel" not in repr(seen(maze))


def test_a_challenge_that_is_passed_does_not_tell_the_players_that_it_holds(maze):
    told = maze.do("amend challenge wheel failure It sticks.", "try ann wheel dice 9 9", "try bob wheel dice 2").told
    assert ("passed before" in told, "It sticks" in told) == (True, False)


def test_treasure_whose_guards_live_is_not_the_first_offer(maze):
    assert "still guarded" in maze.do("go yard", "start", "end").told
    assert on_offer(maze) == ['go "Door"', 'go "Hall"', "start", 'start "Cellar"', "loot purse"]
    assert len(maze.do("start").campaign.monsters) == 3
