"""A line that could mean several things is never guessed at, and what it could mean is listed once."""

from engine.language.grammar import Context
from engine.language.search.results import Search


def test_a_name_that_several_share_is_refused_even_if_the_rest_fits_only_one(fight):
    fight.do("give 2 weapon Fang").refuses("attack orc ann with fang", "Orc 1", "Orc 2")


def test_two_ways_to_write_one_attack_are_one_result(fight):
    assert [line.split()[0] for line in Search(Context(fight.campaign)).lines("atack 1")].count("attack") == 1
