"""A form is a change to what it opened on, and goes the same way through the rules as a line."""

from engine.store import disk
from tests.support.forms import fill, row_with
from tests.support.screen import foot_of, last, page_of
from tests.support.table import CAMPAIGN


def weapons(screen):
    return [one.name for one in screen.campaign.party[0].weapons]


def test_a_draft_does_not_overwrite_what_was_given_since(screen):
    fill(screen, "sheet ann;;{Weapons}spear;<escape>give ann weapon Frostbite;take ann weapon bow;sheet ann;;")
    assert [one.name for one in screen.page.fields["weapons"].entries] == ["mace", "Talker", "spear", "Frostbite"]
    assert weapons(fill(screen, ";")) == ["mace", "Talker", "spear", "Frostbite"]


def test_nor_does_a_draft_that_could_not_be_read_when_it_was_reopened(screen):
    fill(screen, "sheet ann;;{Weapons}spear level<escape>give ann weapon Frostbite;sheet ann;;{Weapons} 2;;")
    assert weapons(screen) == ["mace", "bow", "Talker", "Frostbite", "spear"]


def test_a_number_that_both_changed_is_overwritten_only_knowingly(screen):
    fill(screen, "sheet ann;;{HP now}<ctrl+u>50<escape>damage ann 7;sheet ann;;;")
    assert ("It has become 93" in foot_of(screen), screen.campaign.party[0].hp) == (True, 93)
    assert fill(screen, ";").campaign.party[0].hp == 50


def test_an_entry_that_is_not_edited_stays_exactly_as_it_was(path, open_screen):
    odd = '{ name = "dice", tags = ["two words"], notes = "x", state = "broken" }'
    path.write_text(CAMPAIGN.replace('"mace",', f"{odd},"), encoding="utf-8")
    screen = open_screen(path)
    before = screen.campaign.party[0].weapons
    assert fill(screen, "sheet ann;;{Weapons}spear;;").campaign.party[0].weapons[:3] == before


def test_a_draft_stays_with_its_creature(fighting):
    fill(fighting, "sheet 1;;ish<escape>end;add orc;sheet 1;;")
    assert fighting.page.field.editor.text == "Orc"


def test_an_open_form_takes_in_a_change_on_disk(screen, path):
    fill(screen, "sheet ann;;{Weapons}spear;")
    path.write_text(
        CAMPAIGN.replace('"mace",', '"mace", "axe",').replace("level = 2", "level = 7", 1), encoding="utf-8"
    )
    screen.tick()
    assert row_with(screen, "Level").startswith("Level 7")
    assert weapons(fill(screen, ";")) == ["mace", "bow", "Talker", "spear", "axe"]


def test_a_form_whose_creature_has_gone_says_so(screen, path):
    fill(screen, "sheet cy;;x")
    path.write_text(CAMPAIGN[: CAMPAIGN.index('[[party]]\nname = "Cy"')], encoding="utf-8")
    assert "no longer there" in page_of(fill(screen, ";"))


def test_a_form_logs_a_line_and_its_faces(screen):
    entry = last(fill(screen, "hero;Di<tab>fighter<tab>2<tab><tab> ;"))
    assert entry.line == 'hero "Di" "fighter" level 2; set "Di" armor yes'
    assert (len(entry.faces), sum(entry.faces)) == (6, screen.campaign.party[-1].hp)
    assert fill(screen, "<ctrl+p>").prompt.text == "hero"


def test_a_form_asks_for_real_dice(screen, path):
    assert "Roll 3d12 for Di's hit points" in foot_of(fill(screen, "rule real_dice yes;hero;Di;"))
    assert fill(screen, "4;<escape>x").page.field.editor.text == "Dix"
    fill(screen, ";4;5 6;")
    assert (last(screen).faces, disk.load(path).campaign.party[-1].hp, screen.page) == ((4, 5, 6), 15, None)
