import re
from collections import Counter

import msgspec
import pytest

from engine.common.text import fold
from engine.dice.formulas import formula
from engine.model import lore
from engine.model.state import Condition
from engine.quests import parts
from engine.quests.drafting import MOST_ROOMS
from engine.quests.monsters import boss_at, level_for
from engine.quests.party import Party
from engine.rules import belongings, bestiary, effects, protection
from engine.schema.entries import KIND
from engine.tactics import moves
from tests.support.table import Table

THEMES, COMMON = parts.themes(), parts.common()
HALLS = [*COMMON.halls, *(hall for theme in THEMES for hall in theme.halls)]
PLOTS = [plot for theme in THEMES for plot in theme.plots]
VAULTS = [vault for theme in (*THEMES, COMMON) for vault in theme.vaults]
SECRETS = [secret for theme in (*THEMES, COMMON) for secret in theme.secrets]
PLACES = [*HALLS, *PLOTS, *VAULTS, *(one for theme in THEMES for one in theme.entrances)]
CHALLENGES = [*COMMON.challenges, *(hall.challenge for hall in HALLS if hall.challenge)]
TRAPS = [*COMMON.traps, *(hall.trap for hall in HALLS if hall.trap)]
TRIALS = [*CHALLENGES, *TRAPS, *SECRETS, *(vault.door for vault in VAULTS)]
FOES = [foe for theme in THEMES for foe in theme.foes]
PROSE = {"read_aloud", "notes", "sight", "success", "failure", "hurts", "rouses", "hook", "clue", "signs", "ploy"}
PROSE |= {"text", "touches"}
PARTY = Party(Table().campaign)


def prose(data, key=""):
    if isinstance(data, dict):
        return [found for inner, held in data.items() for found in prose(held, inner)]
    if isinstance(data, list | tuple):
        return [found for held in data for found in prose(held, key)]
    return [(key, data)] if data and key in PROSE else []


TEXTS = prose(msgspec.to_builtins([THEMES, COMMON]))


def repeats(things):
    return [one for one, times in Counter(things).items() if times > 1]


def test_no_two_entries_share_a_name():
    kinds = [*(plot.boss["name"] for plot in PLOTS), *(one.name for one in (*FOES, *bestiary.built_in()))]
    assert repeats(map(fold, [*kinds, *(one.name for one in (*PLACES, *TRIALS))])) == []


def test_rooms_and_challenges_are_easy_to_type():
    assert [one.name for one in PLACES if not re.fullmatch(r"[A-Za-z]+( [A-Za-z]+)?", one.name)] == []
    assert [one.name for one in TRIALS if not re.fullmatch(r"[A-Za-z ]+", one.name)] == []


def test_no_sentence_is_written_twice():
    assert repeats(one for _, text in TEXTS for one in re.split(r"(?<=[.!?]) ", text) if len(one) > 12) == []


def test_every_text_is_whole_and_names_only_what_will_be_filled_in():
    assert [text for _, text in TEXTS if not re.search(r'[.!?]"?$', text) or text.count('"') % 2] == []
    blanks = {(key, blank) for key, text in TEXTS for blank in re.findall(r"{(.*?)}", text)}
    assert {key for key, _ in blanks} == {"notes", "hook", "clue"}
    assert {blank for _, blank in blanks} == {"boss", "room", "trait", "heroes"}
    assert all("{room}" in one.clue for one in SECRETS)
    assert all("{boss}" in one.clue and "{boss}" in one.hook for one in PLOTS)


def test_each_known_trait_has_challenges_of_its_own():
    written = Counter(one.trait for one in COMMON.challenges)
    assert min(written[trait] for trait in (*lore.TRAITS, "Perfect Pitch", "Hear through walls", "")) >= 2
    assert {one.trait for one in TRIALS} == written.keys()


def test_every_challenge_and_trap_has_one_fumble():
    assert [one.name for one in CHALLENGES if bool(one.hurts) == bool(one.rouses)] == []
    assert [one.name for one in TRAPS if not one.hurts] == []


@pytest.mark.parametrize("plot", PLOTS, ids=lambda plot: plot.name)
def test_the_bane_finds_the_weakness(plot):
    boss, bane = parts.read(KIND, plot.boss), PARTY.gear(plot.bane)
    target = msgspec.structs.replace(PARTY.heroes[0], pr=6, weak_to=boss.weak_to, resists=boss.resists)
    assert protection.total(protection.parts_against(Table().campaign.rules, target, bane)) == 3
    assert belongings.shelf_for(bane) == "weapons"


def ronas_of(kind):
    arms = kind.weapons + kind.spells
    ronas = [*(one.mazes for one in arms), *(one.condition.rona for one in arms if one.condition)]
    return sorted((one for one in ronas if one is not None), reverse=True)


def test_every_kind_keeps_to_the_guideline_at_each_level_that_it_can_be_met():
    kinds = [*bestiary.built_in(), *(parts.read(KIND, {"name": foe.name, **foe.kind}) for foe in FOES)]
    met = [(kind, level_for(kind, level)) for kind in kinds for level in (1, 10)]
    met += [(boss_at(parts.read(KIND, plot.boss), level, 9), level) for plot in PLOTS for level in range(1, 11)]
    for kind, level in met:
        usual, best = lore.guideline(level)
        ronas = ronas_of(kind)
        assert set(ronas[:1]) <= {usual, best} and set(ronas[1:]) <= {usual}, kind.name


def what_it_does(kind):
    def sort_of(gear):
        lasting = gear.condition or Condition("")
        does = gear.mazes is not None, gear.damage, gear.heal, gear.targets, lasting.skips, lasting.damage, lasting.heal
        return *map(bool, does), lasting.pr > 0, lasting.pr < 0, lasting.name == "Fallen"

    return frozenset(map(sort_of, kind.weapons + kind.spells))


@pytest.mark.parametrize("level", [1, 3, 5, 7, 9])
def test_each_pair_of_levels_has_many_kinds_with_different_things_to_do(level):
    kinds = [kind for kind in bestiary.built_in() if kind.level in (level, level + 1)]
    assert (len(kinds) >= 10, len(set(map(what_it_does, kinds))) >= 8) == (True, True)


def test_bosses_fight_in_many_ways():
    bosses = [parts.read(KIND, plot.boss) for plot in PLOTS]
    assert max(Counter(map(what_it_does, bosses)).values()) <= 3
    assert sum(any(one.mazes for one in boss.spells) for boss in bosses) <= len(bosses) / 2


@pytest.mark.parametrize("level", [1, 10])
def test_every_prize_is_a_move_in_a_fight_with_dice_for_its_level(level):
    campaign = Table().do("remove bob, cy", f"set ann level {level}").campaign
    party = Party(campaign)
    for prize in [*(party.gear(plot.prize) for plot in PLOTS), *map(party.found, COMMON.hoards)]:
        fighter = msgspec.structs.replace(campaign.party[0], sp=0, **{belongings.shelf_for(prize): (prize,)})
        [move] = [one for one in moves.legal_moves(campaign, fighter) if one.gear == prize]
        does = effects.grown(fighter, prize)
        dice = formula(does.damage or does.heal or "0").average
        assert move.at in ("foe", "friend") and (does.condition or does.mazes or dice >= 3 * level), prize.name


def test_gear_goes_on_the_shelf_that_was_meant():
    written = [*(one.gives for one in TRIALS if one.gives), *(plot.prize for plot in PLOTS)]
    for gear in map(PARTY.gear, [*written, *(one for theme in THEMES for one in theme.trinkets)]):
        meant = gear.shelf or ("weapons" if gear.kind else "spells" if gear.cost == 0 else "items")
        assert belongings.shelf_for(gear) == meant, gear.name


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_a_theme_has_enough_of_everything(theme):
    assert min(len(theme.entrances), len(theme.plots)) >= 3
    assert len(theme.halls) + len(COMMON.halls) >= MOST_ROOMS - 3
    assert set(theme.visitors) <= {one.name for one in COMMON.visitors} <= {one.name for one in bestiary.built_in()}
    kinds = [parts.read(KIND, {"name": foe.name, **foe.kind}) for foe in theme.foes]
    assert sum(bool(kind.damage) for kind in kinds) >= 2, "vermin, for a lone new hero"
    assert sum(not kind.damage for kind in kinds) >= 3, "kinds that can be any level"
