import re
from collections import Counter

import msgspec
import pytest

from engine.common.text import fold
from engine.model import lore
from engine.quests import parts
from engine.quests.drafting import MOST_ROOMS
from engine.quests.party import Party
from engine.rules import belongings, bestiary, protection
from engine.schema.entries import KIND
from tests.support.table import Table

THEMES, COMMON = parts.themes(), parts.common()
HALLS = [*COMMON.halls, *(hall for theme in THEMES for hall in theme.halls)]
PLOTS = [plot for theme in THEMES for plot in theme.plots]
VAULTS = [vault for theme in THEMES for vault in theme.vaults]
SECRETS = [secret for theme in THEMES for secret in theme.secrets]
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
    assert not any(one.damage for one in (boss, *boss.weapons, *boss.spells))


def test_gear_goes_on_the_shelf_that_was_meant():
    written = [*(one.gives for one in TRIALS if one.gives), *(plot.prize for plot in PLOTS)]
    for gear in map(PARTY.gear, [*written, *(one for theme in THEMES for one in theme.trinkets)]):
        assert belongings.shelf_for(gear) == (gear.shelf or ("weapons" if gear.kind else "items")), gear.name


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_a_theme_has_enough_of_everything(theme):
    assert len(theme.halls) + len(COMMON.halls) >= MOST_ROOMS - 3
    assert set(theme.visitors) <= {one.name for one in COMMON.visitors} <= {one.name for one in bestiary.built_in()}
    kinds = [parts.read(KIND, {"name": foe.name, **foe.kind}) for foe in theme.foes]
    assert sum(bool(kind.damage) for kind in kinds) >= 2, "vermin, for a lone new hero"
    assert sum(not kind.damage for kind in kinds) >= 3, "kinds that can be any level"
