"""What the table shows beyond its lists: cards, reminders and alert."""

import re

import pytest

from engine.wording.spans import plain
from tests.support.screen import page_of, text_of, type_at
from tui.panes import frames
from tui.panes.first_steps import STEPS
from tui.panes.layout import arrange
from tui.text.lines import width_of


def all_of(screen, width=80, height=24):
    places = arrange(screen, screen.panes, width, height)
    tiles = frames.framed(screen.panes, places, lambda pane, *size: pane.draw(*size), colourless=False)
    return "\n".join(plain(line) for lines in tiles.values() for line in lines)


@pytest.mark.parametrize("company", ["", "m4 orc;", "m40 orc;"])
def test_a_note_is_seen_on_its_turn_and_while_a_line_is_typed(screen, company):
    type_at(screen, f"m ghost;{company}set 1 notes regenerates;s;turn 1;select ann;")
    type_at(screen, "note x;" * 40 + "attack ann")
    sizes = [(50, 16), (80, 24), (80, 40), (110, 20), (140, 40), (200, 50)]
    assert [size for size in sizes if "regenerates" not in all_of(screen, *size)] == []


def test_the_card_and_the_list_have_the_odds_that_the_preview_gives(fighting):
    card = text_of(type_at(fighting, "reveal h1;select 3;<right>").panes.card.draw(60, 9)).splitlines()
    assert [line.split()[:2] for line in card[:3]] == [["mace", "50%"], ["›bow", "25%"], ["Talker", "25%"]]
    assert re.findall(r"\d+%", text_of(fighting.panes.monsters.draw(100, 3))) == ["50%", "50%", "25%"]
    assert "vs 9 · hit 25%" in all_of(type_at(fighting, "a with bow"))


@pytest.mark.parametrize("size", [(50, 16), (80, 24), (140, 40)])
def test_the_moves_and_the_reason_show_at_any_size(fighting, size):
    shown = all_of(type_at(fighting, "m3 orc;hero Di fighter;reveal h1;turn bob;select 6;<right>"), *size)
    assert [
        one for one in ("staff", "Lock Portal", "›Flame", "Daze", "weak to FIRE: P.R. -3") if one not in shown
    ] == []


def test_a_next_monster_that_is_the_same_gets_no_card(fighting):
    assert [bool(type_at(fighting, " ").panes.next_card.draw(60, 9).lines) for _ in range(2)] == [False, True]


def test_at_80_by_24_the_living_show_and_the_dead_share_a_line(screen):
    shown = all_of(type_at(screen, "hero Di fighter;m6 orc;s;kill ann,1,4;turn bob;"))
    assert re.findall(r"(\d) Orc +▆", shown) == list("2356")
    assert [one for one in ("Bob ▆", "Cy  ▆", "Di  ▆", "✝ Ann\n", "✝ Orc 1, 4") if one not in shown] == []


@pytest.mark.parametrize("foes", ["m6 orc", "m30 rat"])
def test_at_80_by_24_all_that_the_monsters_did_can_be_read_out(screen, foes):
    type_at(
        screen, f"hero Di fighter hp 99;{foes};condition party Slow pr -3;rule fumbles 1-12 none x;s surprised party;>"
    )
    hurt = [hero for hero in screen.campaign.party if hero.hp < hero.max_hp]
    assert len(hurt) > 1
    assert [
        one.name for one in hurt if not re.search(rf"{one.name} takes .* from .*→ {one.hp}\)", all_of(screen))
    ] == []


def test_the_log_keeps_turns_and_newcomers_dice_for_when_it_is_looked_into(screen):
    def log():
        return text_of(screen.panes.roll_log.draw(76, 40))

    type_at(screen, "m2 rat;s; ")
    assert [one for one in ("▶", "1d", "house rule") if one in log()] == []
    type_at(screen, "<shift+tab>")
    assert ("▶" in log(), "Maze Rat 2 arrives" in log()) == (True, True)


@pytest.mark.parametrize("width", [40, 46, 52, 76])
def test_no_line_of_a_card_is_too_wide(fighting, width):
    type_at(fighting, "give bob weapon " + "龍" * 30 + ";set 1 name " + "Very " * 9 + ";reveal h1;turn bob;")
    assert max(map(width_of, fighting.panes.card.draw(width, 30).lines)) <= width


@pytest.mark.parametrize(
    ("width", "words", "note"),
    [
        (120, "weak to FIRE (PR 3) · resists arrows, Swords (PR 9)", ""),
        (72, "weak to FIRE · resists arrows, Swords", ""),
        (60, "weak to FIRE · resists arrows…", "more: sheet"),
    ],
)
def test_resistances_are_words_as_far_as_they_fit(screen, width, words, note):
    drawing = type_at(screen, "m ghost;").panes.monsters.draw(width, 3)
    assert (text_of(drawing).rstrip().endswith(words), drawing.note) == (True, note)


@pytest.mark.parametrize(
    ("line", "story"),
    [
        ("a1 dice 12 12 6", "SLAUGHTER: Orc 1  ·  CRITICAL: Ann"),
        ("a1 dice 12 7 1 1 4", "MAIMED: Orc 1, an eye lost  ·  CRITICAL: Ann"),
        ("check ann easy dice 12 3", "CRITICAL: Ann"),
        ("kill monsters", "DEAD: Orc 1, Orc 2 and Ghost h1"),
    ],
)
@pytest.mark.parametrize("then", ["<escape>", " ", "<ctrl+z>", "note x;"])
def test_an_alert_holds_the_screen_until_the_next_command(fighting, line, story, then):
    during = all_of(type_at(fighting, f"{line};d"))
    assert (during.startswith(f" {story} "), "┏━ Party" in during) == (True, True)
    after = all_of(type_at(fighting, "<backspace>" + then))
    assert (after.startswith(" Test Maze"), "┏" in after) == (True, False)


def test_large_letters_never_push_out_the_working(fighting):
    log = type_at(fighting, "a1 dice 12 12 6;").panes.roll_log
    assert ["█" in text_of(log.draw(76, height)) for height in (6, 20)] == [False, True]
    assert "Ann → Orc 1" in text_of(log.draw(76, 12))


def test_a_line_of_damage_has_all_its_results_before_its_dice(fighting):
    told = text_of(type_at(fighting, "set 1 hp 3;a1 dice 9 4 5;").panes.roll_log.draw(76, 1))
    assert told == "  Orc 1 takes 9 (3 → 0) · dies · 2d12: [4] [5]"


def test_what_lies_ahead_follows_the_offer(open_screen, sample):
    maze = type_at(open_screen(sample), "go long;")
    assert "A dart goes in" in text_of(maze.panes.ahead.draw(70, 9))
    assert "4 Maze Rat" in text_of(type_at(maze, "<down><down><down>").panes.ahead.draw(70, 9))


def test_the_large_map_shows_only_what_is_still_waiting(open_screen, sample):
    maze = open_screen(sample)
    assert [one in page_of(type_at(maze, "map;")) for one in ("Gorville", "30 gold", "trap: Darts")] == [True] * 3
    type_at(maze, "go gatehouse;;kill monsters;end;loot purse;go crypt;map;")
    assert [one in page_of(maze) for one in ("Gorville", "30 gold", "Mystic Skeleton")] == [False, False, True]


def test_each_first_step_works_in_a_new_campaign(screen):
    type_at(screen, "new empty;")
    assert "First steps" in all_of(screen, 140, 40)
    for typed, _ in (step for steps in STEPS.values() for step in steps):
        type_at(screen, "turn ann;" * (typed == "a2") + typed.removeprefix("Enter") + ";")
        assert screen.message is None or screen.message.role != "bad", typed
        screen.close_pages()


def test_the_weapon_in_hand_is_still_marked_once_the_file_is_read_again(fighting):
    type_at(fighting, "select ann;damage ann 1;<ctrl+z>set ann level 3;")
    assert "in hand" in text_of(fighting.panes.sheet.draw(60, 40))
    assert text_of(fighting.panes.card.draw(60, 9)).startswith("›mace")
