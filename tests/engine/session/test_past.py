"""history, undo N and fix."""

import json
import shutil
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.common.errors import Refusal
from engine.history.standing import standing
from engine.session.campaigns import recap_of
from engine.store import disk
from tests.support.fixtures import SCRIPT_1
from tests.support.sabotage import Crash, Saboteur
from tests.support.session import Session
from tests.support.strategies import EVENINGS, SENSIBLE
from tests.support.table import CAMPAIGN

FEWER = settings(max_examples=settings().max_examples // 4)
START = "start cellar dice 9 5 3 7 1"  # Ann, Orc 1, Orc 2, Bob, Cy, Ghost h1


def play(session, *lines):
    return [session.type(line) for line in lines][-1]


def hp(session):
    return {one.label: one.hp for one in session.campaign.creatures.values() if one.hp < one.max_hp}


def lines_of(session):
    return [item.title for item in session.type("history").items()]


def told(entry):
    return " | ".join(getattr(event, "text", "") for event in entry.events)


@pytest.fixture
def fought(session):
    play(session, START, "attack 1 dice 8 5 5", "next", "attack ann dice 10 4", "next", "damage bob 3")
    return session


def test_history_counts_back_from_one_and_leaves_out_what_was_undone(fought):
    play(fought, "undo 2", "note later")
    assert lines_of(fought) == ["1 note later", "2 attack ann", "3 next", "4 attack 1", "5 start cellar"]


def test_undo_and_redo_go_several_steps_or_refuse(fought):
    end = fought.campaign
    assert (len(fought.type("undo 5").events), hp(fought)) == (5, {})
    play(fought, "redo", "redo 2")
    assert hp(fought) == {"Orc 1": 40, "Ann": 96}
    with pytest.raises(Refusal, match="2 steps"):
        fought.type("redo 3")
    assert (fought.type("redo 2") and fought.campaign) == end
    assert (fought.type("u3") and hp(fought)) == {"Orc 1": 40}


def test_a_fix_keeps_the_old_dice_and_replays_the_rest(fought):
    entry = fought.type("fix 5 attack 2")
    assert (hp(fought), fought.campaign.active.label) == ({"Ann": 96, "Bob": 37, "Orc 2": 40}, "Orc 2")
    assert "Orc 1 HP 40 → 50; Orc 2 HP 50 → 40" in told(entry)
    assert lines_of(fought)[:5] == ["1 damage bob 3", "2 next", "3 attack ann", "4 next", "5 attack 2"]


def test_its_own_dice_take_the_place_of_the_old(fought):
    assert (fought.type("fix 5 attack 1 dice 2") and hp(fought)) == {"Ann": 96, "Bob": 37}


def test_what_no_longer_applies_is_left_out_and_listed(fought):
    entry = fought.type("fix 5 kill 1")
    assert "Left out: attack ann (Orc 1 is dead and cannot act)" in told(entry)
    assert (hp(fought), fought.campaign.active.label, fought.campaign.fight.round) == (
        {"Bob": 37, "Orc 1": 0},
        "Orc 2",
        1,
    )


def test_a_replayed_next_goes_to_the_same_combatant(session):
    play(session, START, "kill 1", "next", "next", "attack 2 dice 2", "fix 4 nothing")
    assert (session.campaign.active.label, session.campaign.fight.round, hp(session)) == ("Bob", 1, {})


def test_it_does_so_even_in_another_order(session):
    play(session, START, *["next"] * 7)
    play(session, "fix 8 start cellar dice 1 3 5 7 9")
    assert (session.campaign.active.label, session.campaign.fight.round) == ("Orc 1", 2)


def test_the_command_is_read_as_of_its_own_time(session):
    play(session, START)
    session.run(session.parse("d7", selected=session.campaign.monsters[1].id))
    play(session, "end", "add ghost", "fix 3 d9", "undo 3", "redo 3", "fix 2 nothing")
    assert hp(session) == {"Orc 2": 41}


def test_later_commands_follow_creatures_and_not_their_numbers(session):
    play(session, "add orc", "add ghost", "damage 2 5", "fix 3 add 3 orc")
    assert (hp(session), session.past.line_to_edit(1)) == ({"Ghost 4": 55}, "")


@pytest.mark.parametrize("line", ["add 2 orc and ghost", "add ghost and orc", "add ghost"])
def test_newcomers_are_known_again_by_their_kind(session, line):
    play(session, "add orc and ghost", "damage ghost 3", f"fix 2 {line}")
    assert [name.split()[0] for name in hp(session)] == ["Ghost"]


def test_the_right_kind_takes_the_blows_of_the_wrong_one(session):
    assert (play(session, "add orc", "damage 1 3", "fix 2 add ghost") and hp(session)) == {"Ghost 1": 57}


def test_a_rooms_survivors_are_the_same_creatures_when_the_party_comes_back(session):
    play(session, "room Yard", "link yard to cellar", "go cellar", "damage 2 3", "go yard", "go cellar")
    entry = play(session, "damage 1 1", "damage 2 4", "fix 5 kill 1")
    assert (hp(session), "Left out: damage 1 1" in told(entry)) == ({"Orc 1": 46}, True)


def test_what_was_done_in_the_wrong_room_is_left_out(session):
    play(session, "room Den with rat treasure 5 gold", "amend cellar treasure rope", "go den", "kill 1", "loot ann")
    entry = session.type("fix 3 go cellar")
    assert (told(entry).count("Left out"), hp(session), session.campaign.party[0].items) == (2, {}, ())


def test_a_group_command_still_applies_to_those_who_are_left(session):
    entry = play(session, "hero Di fighter", "add 2 orc", "damage party 1", "damage 1,2 1", "fix 4 nothing")
    assert (list(hp(session)), "1 of those in damage party 1" in told(entry)) == (
        ["Ann", "Bob", "Cy", "Orc 1", "Orc 2"],
        True,
    )


def test_in_a_group_each_keeps_their_own_die(session):
    play(session, "check bob dice 3")
    rolls = {
        event.who.name: event.faces
        for event in session.type("fix 1 check party").story[0].events
        if hasattr(event, "faces")
    }
    assert rolls["Bob"] == (3,)


@pytest.mark.parametrize(
    ("line", "hurt"),
    [
        ("damage failed 10", {"Cy": 20}),
        ("damage PASSED 10", {"Ann": 90, "Bob": 30}),
        ("damage failed,ann 10", {"Ann": 90, "Cy": 20}),
        ("damage failed 2d12 dice 4 6", {"Cy": 20}),
        ("damage ann 10", {"Ann": 90}),
    ],
)
def test_failed_and_passed_follow_the_corrected_check(session, line, hurt):
    entry = play(session, "check party 6 dice 2 2 9", line, "fix 2 check party 6 dice 9 9 2")
    assert (hp(session), "Left out" in told(entry)) == (hurt, False)


def test_they_follow_it_through_a_second_check_and_a_second_fix(session):
    play(session, "check party 6 dice 2 2 9", "check failed 6 dice 2 9", "damage failed 10", "note it failed")
    assert (play(session, "fix 4 check party 6 dice 9 2 9") and hp(session)) == {}
    play(session, "undo", "fix 3 check failed 6 dice 2 2", "fix 4 check party 6 dice 9 2 9")
    assert hp(session) == {"Bob": 30}


def test_if_nobody_fails_now_the_damage_is_left_out(session):
    entry = play(session, "check party 6 dice 2 2 9", "damage failed 10", "fix 2 check party 6 dice 9 9 9")
    assert (hp(session), "Left out: damage failed 10" in told(entry)) == ({}, True)


@pytest.mark.parametrize(
    ("line", "fixed", "named"),
    [
        ("give purse 900 gold", "give purse 5 gold", "purse: gains 5 gold, loses 900 gold"),
        ("xp ann 50", "nothing", "Ann experience 50 → 0"),
        ("add ghost hidden", "add ghost", "no longer hidden"),
        ("condition ann Cursed secret", "condition ann Cursed", "Ann Cursed (no longer secret)"),
        ("note a", "note b", "nothing else changes"),
    ],
)
def test_a_fix_names_what_it_changes(session, line, fixed, named):
    assert named in told(play(session, line, f"fix 1 {fixed}"))


def test_a_hero_who_came_after_a_monster_is_no_difference(session):
    assert "nothing else changes" in told(play(session, "add orc", "hero Di fighter", "note a", "fix 1 note b"))


def test_it_names_every_one_however_many(session):
    assert told(play(session, "add 12 orc", "damage monsters 1", "fix 1 nothing")).count("HP 49 → 50") == 12


def test_a_new_fumble_does_not_hold_up_the_rest(fought):
    assert "Left out" not in told(fought.type("fix 5 attack 1 dice 11 1 2"))
    assert (fought.campaign.questions, hp(fought)) == ((), {"Ann": 96, "Bob": 37})


def test_fixes_build_on_each_other_across_restarts_and_undo_one_by_one(fought, path, open_session):
    states = [fought.campaign]
    for line in ("fix 5 attack 2", "fix 1 damage cy 3", "fix 3 attack bob", "fix 5 nothing"):
        fought.close()
        fought = open_session(path)
        fought.type(line)
        states.append(fought.campaign)
    assert hp(fought) == {"Bob": 36, "Cy": 27}
    assert [fought.type("undo") and fought.campaign for _ in range(4)] == states[-2::-1]
    assert lines_of(fought)[0] == "1 damage bob 3"


def test_the_log_only_grows(fought):
    log = fought.store.places.log.read_bytes()
    fought.type("fix 3 nothing")
    assert fought.store.places.log.read_bytes().startswith(log)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("fix 9 next", "no command 9"), ("fix 1 undo", "not a part of play"), ("fix 1 attack 9", "9"), ("fix 1", "needs")],
)
def test_a_fix_that_is_refused_changes_nothing(fought, line, cause):
    with pytest.raises(Refusal, match=cause):
        fought.type(line)
    assert fought.revision == 6


def test_it_reaches_no_further_than_undo(fought, path, open_session):
    fought.close()
    shutil.rmtree(fought.store.places.undo)
    with pytest.raises(Refusal, match="history"):
        play(open_session(path), "note x", "fix 2 nothing")


def test_it_does_not_guess_at_a_command_that_has_no_action(fought):
    with pytest.raises(Refusal, match="cannot be played again"):
        play(fought, "restore 1", "restore 1", "fix 2 nothing")  # the second goes back to the fight


def test_the_first_releases_log_has_a_history(tmp_path, open_session):
    session = open_session(shutil.copytree(SCRIPT_1, tmp_path / "copy") / "campaign.toml")
    assert lines_of(session)[0] == "1 attack tom 1 with wasp"


def test_the_recap_and_the_players_tell_the_corrected_story_alone(session):
    play(session, "add ghost", "condition ann Cursed", "note the key is brass", "share", "note it is a trap")
    play(session, "attack 1 ann dice 10 1 1", "share", "fix 7 add ghost hidden", "fix 6 condition ann Cursed secret")
    play(session, "fix 5 note the key is iron")
    theirs = repr(session.players_view()) + recap_of(session.campaign, session.store.log, players=True, everything=True)
    assert [word for word in ("Ghost", "Cursed", "brass", "trap", "ix") if word in theirs] == []
    assert [word for word in ("iron", "Something rolls", "Ann takes 2") if word not in theirs] == []
    ours = recap_of(session.campaign, session.store.log, players=False, everything=True, full=True)
    assert (ours.count("takes 2"), "brass" in ours, "Fixed" in ours) == (1, False, False)


def test_a_note_that_is_dropped_does_not_get_an_older_one_shared(session):
    entry = play(session, "note a secret", "note a bell", "share", "fix 2 nothing")
    assert ("Left out: share" in told(entry), session.players_view().scenes) == (True, ())


def test_a_script_sees_the_replay_and_then_the_fix(path, mazectl):
    _, out, _ = mazectl("run", path, "--json", "damage ann 5", "damage bob 1", "fix 2 damage ann 7", "history")
    events = [json.loads(line) for line in out.splitlines()]
    assert [one.get("amount") or one.get("title") or one["event"] for one in events[2:]] == [
        *(7, 1, "fix", "notice", "1 damage bob 1", "2 damage ann 7")
    ]


def an_evening(folder, lines):
    path = Path(folder, "ours.toml")
    path.write_text(CAMPAIGN, encoding="utf-8")
    session = Session(path, seed=1)
    for line in ("start cellar", *lines):
        with suppress(Refusal):
            session.type(line)
    return session


def story_of(session):
    return [entry.events for entry in standing(session.entries())]


@FEWER
@given(EVENINGS, st.data())
def test_fixing_a_command_to_itself_changes_nothing(lines, data):
    with tempfile.TemporaryDirectory() as folder, closing(an_evening(folder, lines)) as session:
        state, story = session.campaign, story_of(session)
        for _ in range(3):
            number = data.draw(st.integers(1, len(story)))
            session.type(f"fix {number} {session.past.entry(number).line}")
            assert (session.campaign, story_of(session)) == (state, story)


@FEWER
@given(EVENINGS, st.lists(st.tuples(st.integers(1, 12), SENSIBLE | st.just("nothing")), min_size=2, max_size=5))
def test_any_fix_can_be_saved_fixed_again_and_undone_exactly(lines, fixes):
    with tempfile.TemporaryDirectory() as folder, closing(an_evening(folder, lines)) as session:
        before = []
        for number, line in fixes:
            now = session.campaign, story_of(session)
            with suppress(Refusal):
                session.type(f"fix {number} {line}")
                before.append(now)
                assert disk.load(session.path).campaign == session.campaign
        if story_of(session):  # the corrected story really leads to this state
            state = session.campaign
            before.append((state, story_of(session)))
            assert (session.type(f"fix 1 {session.past.entry(1).line}") and session.campaign) == state
        for expected in reversed(before):
            session.type("undo")
            assert (session.campaign, story_of(session)) == expected


def test_a_crash_leaves_a_fix_wholly_done_or_not_done(tmp_path, monkeypatch):
    outcomes = set()
    for nth in count():
        (folder := tmp_path / str(nth)).mkdir()
        session = an_evening(folder, ["damage ann 1", "damage bob 2"])
        with closing(session), monkeypatch.context() as patched, suppress(Crash):
            saboteur = Saboteur(patched, nth, Crash())
            session.type("fix 2 damage cy 1")
        with closing(Session(folder / "ours.toml")) as session:
            outcomes.add((*hp(session), lines_of(session)[1], session.behind))
        if not saboteur.struck:
            break
    assert outcomes == {("Ann", "Bob", "2 damage ann 1", ""), ("Bob", "Cy", "2 damage cy 1", "")}


def test_a_fix_replays_a_tables_row_and_a_change_of_sides(session):
    play(session, "table Omens 7-12 monsters 1d4 orc", "damage ann 1", "roll omens dice 9", "add 1d4 orc dice 3")
    play(session, "surrender 1", "ally 2", "join 1,3", 'foe "Orc"')
    before = session.campaign
    play(session, "fix 7 damage ann 2", "heal ann 1")
    assert session.campaign == before
