import re
import subprocess
import sys
from collections import Counter
from itertools import chain, product
from random import Random

import pytest
from msgspec.structs import replace

import campaigns
from engine.common.errors import Illegal
from engine.common.text import fold, in_quotes
from engine.dice.formulas import formula
from engine.dice.rona import OUTCOMES
from engine.files.document import Document
from engine.maps import charting
from engine.maps.map_layout import layout_of
from engine.model import lore
from engine.model.state import Encounter, Kind
from engine.quests import parts, shapes
from engine.quests.drafting import FEWEST_ROOMS, MOST_ROOMS, USUAL_ROOMS, draft
from engine.quests.party import Party
from engine.rules import bestiary
from engine.rules.encounters import squads_in
from engine.schema.play import Stamp
from tests.support.table import Table
from tests.support.terminal import environment

TRAITS = [*lore.TRAITS, "Perfect Pitch", "Hear through walls", "Talks to bees", "Juggling {knives}"]
PARTIES = list(product(range(1, 7), (1, 5, 10)))
SIZES = (FEWEST_ROOMS, 6, 7, USUAL_ROOMS, USUAL_ROOMS, 13)
FACES = {"critical": "12 9", "success": "9", "failure": "1", "fumble": "11 2"}


def party_text(heroes, level, traits=TRAITS):
    chance, text = Random(heroes * level), 'format = 1\nname = "Test"\n'
    for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")[:heroes]:
        own = chance.sample(traits, min(len(traits), lore.traits_due(level)))
        hp = sum(chance.randint(1, 12) for _ in range(2 * level))
        text += f'[[party]]\nname = "{name}"\nclass = "fighter"\nlevel = {level}\nmax_hp = {hp}\ntraits = {own}\n'
    return text


def with_quest(campaign, quest):
    return replace(campaign, encounters=campaign.encounters + quest.rooms, bestiary=campaign.bestiary + quest.kinds)


def saved(text, campaign):
    return Document(Document(text.encode()).bytes_for(campaign, Stamp("id", 1)))


def routes(rooms, is_usable):
    """From the entrance to each room that can be reached."""
    pairs = [(room.name, one.to) for room in rooms for one in room.exits if is_usable(one)]
    found = {rooms[0].name: [rooms[0].name]}
    for _ in rooms:
        for near, far in (*pairs, *(pair[::-1] for pair in pairs)):
            if near in found and (far not in found or len(found[far]) > len(found[near]) + 1):
                found[far] = [*found[near], far]
    return found


def results(quest):
    challenges = (one for room in quest.rooms for one in room.challenges)
    return [(one, result) for one in challenges for outcome in OUTCOMES if (result := getattr(one, outcome))]


QUICK_PARTIES = ((1, 1), (4, 5), (6, 10))


@pytest.fixture(
    scope="module",
    params=[pytest.param(one, marks=[pytest.mark.soak] * (one not in QUICK_PARTIES)) for one in PARTIES],
    ids=str,
)
def drafted(request):
    text = party_text(*request.param)
    campaign = Table(text).campaign
    sizes = (*SIZES, MOST_ROOMS) if request.param in ((1, 1), (3, 5), (6, 10)) else SIZES
    quests = [draft(campaign, "Errand", size, 100 * PARTIES.index(request.param) + at) for at, size in enumerate(sizes)]
    assert tuple(len(quest.rooms) for quest in quests) == sizes
    return text, campaign, quests


def test_the_map_has_a_loop_a_dead_end_a_secret_way_and_a_far_boss(drafted):
    for rooms, _ in drafted[2]:
        exits = [(room.name, one) for room in rooms for one in room.exits]
        [boss] = [room.name for room in rooms if room.boss]
        assert len(routes(rooms, lambda one: not one.secret)) == len(rooms)
        assert {room.quest for room in rooms} == {"Errand"}
        assert len({frozenset((name, one.to)) for name, one in exits if not one.secret}) >= len(rooms)
        ways = Counter(end for name, one in exits for end in (name, one.to))
        assert [room for room in rooms[1:] if ways[room.name] == 1 and not room.boss]
        assert [one.to for _, one in exits if one.secret] == [boss]
        assert len(routes(rooms, lambda _: True)[boss]) > 2


def test_the_map_draws_with_no_jump_and_at_usual_sizes_no_crossing(drafted):
    _, campaign, quests = drafted
    for quest in quests:
        whole = with_quest(campaign, quest)
        chart = charting.chart_of(whole, charting.maze_to_show(whole, "Errand"))
        layout = layout_of(len(quest.rooms), chart.links)
        assert not layout.jumps
        assert len(quest.rooms) > 20 or "┼" not in {piece.shape for piece in layout.pieces.values()}


def test_a_name_may_ask_for_a_theme_and_otherwise_each_has_its_turn():
    campaign = Table().campaign
    lairs = {plot.name: theme.name for theme in parts.themes() for plot in theme.plots}
    assert {lairs[draft(campaign, "The Lost Mines", 8, seed).rooms[-1].name] for seed in range(5)} == {
        "The mine that went too deep"
    }
    for number in range(len(parts.themes())):
        campaign = with_quest(campaign, draft(campaign, f"Errand {number}", 8, 0))
    assert len({lairs[room.name] for room in campaign.encounters if room.boss}) == len(parts.themes())


def test_it_is_the_same_after_a_save_and_has_no_warning(drafted):
    text, campaign, quests = drafted
    for quest in quests[::3]:
        document = saved(text, with_quest(campaign, quest))
        assert (document.warnings, document.campaign) == ([], with_quest(campaign, quest))


def test_the_boss_can_be_reached_without_passing_anything(drafted):
    text, campaign, quests = drafted
    for quest in quests:
        table = Table(text)
        table.campaign = with_quest(campaign, quest)
        for name in routes(quest.rooms, lambda one: not (one.secret or one.needs))[quest.rooms[-1].name]:
            table.do(f"go {name.lower()}")
            if table.campaign.monsters:
                table.do("start", "kill monsters", "end")
        table.do("loot purse")
        assert (table.campaign.room, table.campaign.purse) == (quest.rooms[-1].name, quest.rooms[-1].treasure)


def test_every_door_opens_to_a_second_try(drafted):
    text, campaign, quests = drafted
    table = Table(text)
    for room, way in [(near, one) for near in quests[3].rooms for one in near.exits if one.needs]:
        table.campaign = with_quest(campaign, quests[3])
        table.do(f"go {room.name}", "set ann hp 1", *["take ann " + in_quotes(one.name) for one in table["ann"].traits])
        table.do(f"try ann {way.needs} dice 1").refuses(f"go {way.to}", way.needs)
        assert table.do(f"try ann {way.needs} dice 9", f"go {way.to}").campaign.room == way.to


@pytest.mark.parametrize("theme", parts.themes(), ids=lambda theme: theme.name)
def test_every_prepared_outcome_plays(theme):
    table = Table(party_text(2, 1, []))
    quest = draft(table.campaign, theme.words[0], 14, 0)
    fresh = with_quest(table.campaign, quest)
    for room in quest.rooms:
        for one, (outcome, faces) in product(room.challenges, FACES.items()):
            table.campaign = fresh
            table.do(f"go {room.name}", f"try ann {one.name} dice {faces}")
            result = getattr(one, outcome) or (one.success if outcome == "critical" else one.failure)
            assert (table.rolls[0].outcome, table["ann"].dead) == (outcome, False)
            assert result.text in table.told


def test_the_boss_is_ready_to_be_tuned(drafted):
    _, campaign, quests = drafted
    for rooms, kinds in quests:
        lair, *_ = [room for room in rooms if room.boss]
        [boss] = [kind for kind in kinds if kind.name == lair.monsters[0].kind]
        assert (lair.monsters[0].count, lair.monsters[0].level, boss.level) == (1, None, campaign.party[0].level)
        assert boss.max_hp.isdigit() and boss.notes and boss.weapons and boss.spells and boss.weak_to
        assert not boss.damage and all(one.per_level for one in boss.weapons + boss.spells if one.damage)
        assert lair.treasure and lair.xp > sum(room.xp for room in rooms if room is not lair)
        assert boss.name in rooms[0].notes


def test_no_trap_or_fumble_kills_a_healthy_hero(drafted):
    _, campaign, quests = drafted
    frailest = min(hero.max_hp for hero in campaign.party)
    for quest in quests:
        assert any(one.trap and result.damage for one, result in results(quest))
        assert max(formula(result.damage or "0").span[-1] for _, result in results(quest)) < frailest


def test_monsters_suit_the_party_and_every_new_kind_is_used(drafted):
    _, campaign, quests = drafted
    party = Party(campaign)
    for quest in quests:
        roused = [squad for _, result in results(quest) for squad in result.monsters]
        squads = [squad for room in quest.rooms for squad in room.monsters] + roused
        kinds = {one.kind: bestiary.exact_kind(with_quest(campaign, quest), one.kind) for one in squads}
        assert {kind.name for kind in quest.kinds} <= kinds.keys()
        assert max(one.level or kinds[one.kind].level for one in squads) <= party.level
        assert 0.2 <= sum(bool(room.monsters) for room in quest.rooms[:-1]) / (len(quest.rooms) - 1) <= 0.4
        for one in roused:
            kind = kinds[one.kind]
            is_least = one.count == 1 and kind.damage and formula(kind.damage).span[-1] <= 4
            assert is_least or party.toll(kind, one.level or kind.level) * one.count * (one.count + 1) / 2 < 0.06


def test_challenges_call_on_these_heroes(drafted):
    _, campaign, quests = drafted
    for quest in quests:
        called = {one.trait for room in quest.rooms for one in room.challenges if not one.trap}
        served = [hero for hero in campaign.party if called & {trait.name for trait in hero.traits}]
        assert len(served) >= min(len(campaign.party), 1 if len(quest.rooms) < 8 else 3)


def test_nothing_is_said_twice_in_a_quest_of_usual_size(drafted):
    for quest in drafted[2][:5]:
        texts = [text for room in quest.rooms for text in (room.read_aloud, room.notes)]
        sentences = [one for text in texts for one in re.split(r"(?<=[.!?]) ", text)]
        assert [one for one, times in Counter(sentences).items() if times > 1] == []


def test_the_largest_quest_repeats_no_room_or_challenge(drafted):
    rooms = drafted[2][-1].rooms
    names = [one.name for room in rooms for one in room.challenges]
    assert len(set(names)) == len(names)
    assert len({room.read_aloud[:40] for room in rooms}) == len(rooms)


@pytest.mark.parametrize(
    "traits", [[], ["Juggling {knives}"], [f"Knack {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]]
)
@pytest.mark.parametrize("size", [FEWEST_ROOMS, MOST_ROOMS])
def test_any_words_can_be_a_trait_and_none_is_needed(traits, size):
    rooms = draft(Table(party_text(6, 10, traits)).campaign, "Errand", size, 1).rooms
    rewarding = [(room, one) for room in rooms for one in room.challenges if one.critical]
    assert rewarding and all(one.trait for _, one in rewarding)
    assert bool(traits) == any(one.trait in traits and one.trait in room.notes for room, one in rewarding)


@pytest.mark.parametrize("quests", [20, pytest.param(90, marks=pytest.mark.soak)])
def test_names_never_clash_or_grow_long_however_many_quests_there_are(quests):
    text = campaigns.SAMPLE.read_text(encoding="utf-8")
    campaign = Table(text).campaign
    for number in range(quests):
        campaign = with_quest(campaign, draft(campaign, f"Abbey {number}" if number % 2 else "", 6, 0))
    prizes = [room.treasure[0] for room in campaign.encounters if room.boss]
    for things in ((*campaign.encounters, *campaign.bestiary, *bestiary.built_in()), prizes):
        assert len({fold(one.name) for one in things}) == len(things)
    assert len({fold(room.quest) for room in campaign.encounters}) == quests + 1
    assert max(len(room.name.split()) for room in campaign.encounters if room.quest.startswith("Abbey")) == 3
    assert saved(text, campaign).warnings == []


def in_a_row(level, names, seed):
    campaign, quests = Table(party_text(4, level)).campaign, []
    for name in names:
        quests.append(draft(campaign, name, USUAL_ROOMS, seed))
        campaign = with_quest(campaign, quests[-1])
    return quests


def all_that_is_met(quest):
    met = {squad.kind for room in quest.rooms for squad in squads_in(room)}
    met |= {room.read_aloud[:40] for room in quest.rooms} | {one.name for one, _ in results(quest)}
    return met | {("entrance", shapes.opening_of(quest.rooms))}


@pytest.mark.parametrize("level", [1, 3, 5, 7, 9])
@pytest.mark.parametrize("names", [[""] * 4, ["Old Mine", "Deep Mine", "Silver Mine"]], ids=["any theme", "one theme"])
def test_three_quests_in_a_row_do_not_repeat(level, names):
    met = list(map(all_that_is_met, in_a_row(level, names, level)))
    for three in zip(met, met[1:], met[2:], strict=False):
        assert [one for one, times in Counter(chain(*three)).items() if times > 1] == []


def test_entrances_and_banes_take_every_shape_and_the_notes_tell_the_truth():
    quests = in_a_row(5, [""] * 16, 0)
    assert {shapes.opening_of(one.rooms) for one in quests} == set(shapes.OPENINGS)
    assert {shapes.hiding_of(one.rooms) for one in quests} == set(shapes.HIDINGS)
    for quest in quests:
        said = re.search(r"and the (.*) in the (.*) finds it", quest.rooms[-1].notes)
        assert bool(said) == (shapes.hiding_of(quest.rooms) != "nowhere")
        for room in (one for one in quest.rooms if said and one.name == said[2]):
            won = [gift for one in room.challenges for gift in one.success.gives]
            assert said[1] in [one.name for one in (*room.treasure, *won)]


def test_the_campaigns_own_names_are_left_to_it():
    campaign = Table().campaign
    first = draft(campaign, "Abbey", MOST_ROOMS, 0)
    own = replace(
        campaign,
        encounters=tuple(Encounter(room.name.upper()) for room in first.rooms),
        bestiary=tuple(Kind(kind.name.lower()) for kind in first.kinds),
    )
    second = draft(own, "Abbey", MOST_ROOMS, 0)
    assert {fold(one.name) for one in (*first.rooms, *first.kinds)}.isdisjoint(
        fold(one.name) for one in (*second.rooms, *second.kinds)
    )


def test_it_is_the_same_in_any_process():
    script = (
        "from engine.quests.drafting import draft; from tests.support.table import Table;"
        "print(ascii(draft(Table().campaign, 'Errand', 30, 7)))"
    )
    for hash_seed in "12":
        env = environment() | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True, check=True)
        assert printed.stdout.strip() == ascii(draft(Table().campaign, "Errand", 30, 7))
    assert draft(Table().campaign, "Errand", 30, 7) != draft(Table().campaign, "Errand", 30, 8)


@pytest.mark.parametrize(
    ("lines", "name", "rooms", "cause"),
    [
        (["kill party"], "Errand", 8, "no living hero"),
        (["room Porch quest Barrow"], "BARROW", 8, "quest called Barrow already"),
        ([], "Errand", FEWEST_ROOMS - 1, "5 to 60 rooms, not 4"),
        ([], "Errand", 10**6, "5 to 60 rooms, not 1,000,000"),
    ],
)
def test_refusals(lines, name, rooms, cause):
    with pytest.raises(Illegal, match=cause):
        draft(Table().do(*lines).campaign, name, rooms, 0)
