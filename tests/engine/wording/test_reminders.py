from engine.wording import reminders
from engine.wording.spans import plain


def reminded(table):
    return [plain(line) for line in reminders.on_its_turn(table.campaign, table.campaign.active)]


def test_a_turn_recalls_what_ticks_and_what_ends_with_it(fight):
    fight.do("condition 1 Slow 3 turns", "condition 1 Dazed 1 turn", "condition 1 Burning damage 1d4")
    fight.do("condition cy Guarded until end of 1", "next")
    assert reminded(fight) == [
        "Dazed ends with this turn",
        "Burning (1d4 damage a turn)",
        "Slow (3 turns)",
        "Cy's Guarded ends with this turn",
    ]
    fight.do("next")
    assert ([one.name for one in fight[1].conditions], fight["cy"].conditions) == (
        ["Slow", "Burning"],
        (),
    )


def test_a_condition_put_on_in_mid_turn_does_not_end_with_it(fight):
    fight.do("condition ann Dazed 1 turn")
    assert reminded(fight) == ["Dazed (1 turn)"]
