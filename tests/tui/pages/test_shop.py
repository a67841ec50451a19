from tests.support.forms import fill
from tests.support.screen import foot_of, page_of, type_at


def names(screen, at):
    hero = screen.campaign.party[at]
    return [one.name for one in hero.items]


def test_enter_buys_for_the_chosen_hero_and_the_shop_stays_open(screen):
    type_at(screen, "give purse 120 gold;shop;heal<right>;;rope;")
    assert names(screen, 1) == ["2 healing draughts", "rope"]
    assert "15 gold" in page_of(screen)
    assert "135 too much" in foot_of(type_at(screen, "armor;"))
    assert "20 gold" in page_of(type_at(screen, "<ctrl+z>"))
    assert names(screen, 1) == ["2 healing draughts"]


def test_a_ware_is_added_or_changed_in_a_form(screen):
    fill(screen, "shop;<ctrl+n>Troll Balm<ctrl+s>")
    assert screen.campaign.shop == ()
    fill(screen, "{Price}80{Heals}4d12<ctrl+s>")
    assert "heals 4d12" in page_of(screen)
    fill(screen, "rope<ctrl+e>{Price}9<ctrl+s>")
    assert [(one.name, one.price) for one in screen.campaign.shop] == [("Troll Balm", 80), ("rope", 9)]
