"""Campaigns through offers alone. The soak itself checks that there is always one, and that the file reopens."""

import pytest

from tests.soak import Soak, has_the_top_level

QUICK_PACE = ("rule xp_per_level 1000",)  # about a dozen quests to level 10


@pytest.mark.soak
def test_a_campaign_goes_from_an_empty_file_to_level_10(tmp_path):
    figures = Soak(tmp_path / "soak.toml", 1, careful=True, rules=QUICK_PACE).play(has_the_top_level)
    assert {"hero", "generate", "loot", "award", "levelup", "leave", "rest", "split", "buy"} <= figures.taken.keys()


@pytest.mark.soak
def test_enter_alone_finishes_quests(tmp_path):
    figures = Soak(tmp_path / "soak.toml", 2, careful=False).play(lambda so_far: so_far.quests == 2)
    assert figures.taken["generate"] == 2
