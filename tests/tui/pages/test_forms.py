"""A form is a change to what it opened on, and goes the same way through the rules as a line."""

from engine.store import disk
from tests.support.screen import foot_of, last, page_of, type_at
from tests.support.table import CAMPAIGN

TO_WEAPONS, TO_HP = "<up>" * 4, "<tab>" * 4


def weapons(screen):
    return [one.name for one in screen.campaign.party[0].weapons]


def test_a_draft_does_not_overwrite_what_was_given_since(screen):
    type_at(screen, f"sheet ann;{TO_WEAPONS}, spear<escape>give ann weapon Frostbite;take ann weapon bow;sheet ann;")
    assert "mace, Talker kind sword, spear, Frostbite" in page_of(screen)
    assert weapons(type_at(screen, ";")) == ["mace", "Talker", "spear", "Frostbite"]


def test_nor_does_a_draft_that_could_not_be_read_when_it_was_reopened(screen):
    type_at(screen, f"sheet ann;{TO_WEAPONS}, spear level<escape>give ann weapon Frostbite;sheet ann;{TO_WEAPONS} 2;")
    assert weapons(screen) == ["mace", "bow", "Talker", "spear", "Frostbite"]


def test_a_number_that_both_changed_is_overwritten_only_knowingly(screen):
    type_at(screen, f"sheet ann;{TO_HP}<ctrl+u>50<escape>damage ann 7;sheet ann;;")
    assert ("It has become 93" in page_of(screen), screen.campaign.party[0].hp) == (True, 93)
    assert (type_at(screen, ";").page, screen.campaign.party[0].hp) == (None, 50)


def test_an_entry_that_is_not_edited_stays_exactly_as_it_was(path, open_screen):
    odd = '{ name = "dice", tags = ["two words"], notes = "x", state = "broken" }'
    path.write_text(CAMPAIGN.replace('"mace",', f"{odd},"), encoding="utf-8")
    screen = open_screen(path)
    before = screen.campaign.party[0].weapons
    assert type_at(screen, f"sheet ann;{TO_WEAPONS}, spear;").campaign.party[0].weapons[:3] == before


def test_a_draft_stays_with_its_creature(fighting):
    type_at(fighting, "sheet 1;ish<escape>end;add orc;sheet 1;")
    assert fighting.page.editor.text == "Orc"


def test_an_open_form_takes_in_a_change_on_disk(screen, path):
    type_at(screen, f"sheet ann;{TO_WEAPONS}, spear")
    path.write_text(
        CAMPAIGN.replace('"mace",', '"mace", "axe",').replace("level = 2", "level = 7", 1), encoding="utf-8"
    )
    screen.tick()
    assert [text for text in ("level      7", "spear, axe") if text not in page_of(screen)] == []


def test_a_form_whose_creature_has_gone_says_so(screen, path):
    type_at(screen, "sheet cy;x")
    path.write_text(CAMPAIGN[: CAMPAIGN.index('[[party]]\nname = "Cy"')], encoding="utf-8")
    assert "no longer there" in page_of(type_at(screen, ";"))


def test_a_form_logs_a_line_and_its_faces(screen):
    entry = last(type_at(screen, "hero;Di<tab>fighter<tab>2<tab><tab>yes;"))
    assert entry.line == 'hero "Di" "fighter" level 2; set "Di" armor yes'
    assert (len(entry.faces), sum(entry.faces)) == (6, screen.campaign.party[-1].hp)
    assert type_at(screen, "<ctrl+p>").prompt.text == "hero"


def test_a_form_asks_for_real_dice(screen, path):
    assert "Roll 3d12 for Di's hit points" in foot_of(type_at(screen, "rule real_dice yes;hero;Di;"))
    assert type_at(screen, "4;<escape>x").page.editor.text == "Dix"
    type_at(screen, ";4;5 6;")
    assert (last(screen).faces, disk.load(path).campaign.party[-1].hp, screen.page) == ((4, 5, 6), 15, None)
