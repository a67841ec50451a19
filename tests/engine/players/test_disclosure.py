"""Events that the players get less of than the Maze Controller does."""

from engine.model import events as ev
from engine.players.disclosure import disclosed


def known(table, sort):
    assert any(isinstance(one, sort) for one in table.events)
    return [one for one in disclosed(table.events) if isinstance(one, sort)]


def test_a_fumble_at_someone_hidden_is_as_secret_as_the_attack(fight):
    fight.do("rule fumbles 1-12 fall trips")
    assert len(known(fight.do("attack ann 1 dice 11 2 6"), ev.TableRoll)) == 1
    assert known(fight.do("hide 2", "attack bob 2 dice 11 2 6"), ev.TableRoll) == []


def test_a_monsters_healing_would_give_its_hit_points_away(fight):
    fight.do("damage 1, ann 9")
    assert [one.who.name for one in known(fight.do("heal 1, ann 4"), ev.Healed)] == ["Ann"]


def test_whether_a_challenge_was_passed_is_for_the_maze_controller_to_tell(table):
    table.do("go cellar", "kill monsters", "challenge Riddle rona 6")
    failed, passed = (known(table.do(f"try ann riddle dice {face}"), ev.Tried) for face in (2, 9))
    assert failed == passed != []
