"""The shop: what is for sale, and who is buying. It stays open, for the next purchase."""

from functools import partial

from engine.common.names import exactly
from engine.common.text import in_quotes
from engine.language.slots.lists import spell_treasure
from engine.model.events import Entry
from engine.model.state import PURSE, WORN, Creature, Gear
from engine.rules import shop, trade
from engine.rules.apply import action_for
from engine.wording.narration import headline
from engine.wording.spans import Item, Line, Listing
from tui.forms.entries import ware_form
from tui.keys import form_keys
from tui.pages.browser import Browser
from tui.state.screen import Request, ScreenState
from tui.text.lines import all_wrapped, at_most, with_role
from tui.widgets.clickable import Button, Clickable


class ShopPage(Browser):
    keymap = form_keys.SHOP
    heads = ("Ware", "Price")
    least_detail, list_share = 35, 50

    def __init__(self, state: ScreenState, listing: Listing) -> None:
        super().__init__(state, listing)
        self._buyer = state.selection.creature

    @property
    def buyers(self) -> dict[int, str]:
        return {one.id: one.name for one in trade.sharers(self.state.campaign)} | {PURSE: "the purse"}

    @property
    def buyer(self) -> int:
        return self._buyer if self._buyer is not None and self._buyer in self.buyers else next(iter(self.buyers))

    def turn(self, step: int) -> None:
        buyers = list(self.buyers)
        self._buyer = buyers[(buyers.index(self.buyer) + step) % len(buyers)]

    def take(self) -> None:
        state, ware = self.state, self.chosen
        state.check_file()
        if ware:
            who = "purse" if self.buyer == PURSE else state.campaign.creatures[self.buyer].handle
            call = state.session.parse(f"buy {who} {in_quotes(ware.title)}", None)
            state.carry_out(Request(call.action, call.line, (), lambda _: self._bought(ware)))

    def undo(self) -> None:
        """The shop stays open, which it would not at the prompt."""
        state = self.state
        state.check_file()
        if isinstance(undone := state.session.run(state.session.parse("undo", None)), Entry):
            state.show(undone)
            state.say(headline(undone.events))
        self.resume()

    def edit(self) -> None:
        if ware := exactly(self.chosen_title, shop.wares(self.state.campaign)):
            self.state.open_page(ware_form(self.state, ware, self._stock))

    def make(self) -> None:
        self.state.open_page(ware_form(self.state, Gear(""), self._stock))

    def buttons(self) -> list[Button]:
        of_one = [Button("Buy", self.take), Button("Edit", self.edit)] * bool(self.chosen)
        return [*of_one, Button("New", self.make), Button("Close", self.leave)]

    def help_line(self) -> Line:
        if not self.chosen:
            return super().help_line()
        price, buyer = self.chosen.summary.strip(), self.buyers[self.buyer]
        return [
            ("Enter buys ", "dim"),
            (self.chosen.title, ""),
            (f" for {buyer}, at {price} · to sell: sell WHO NAME", "dim"),
        ]

    def reading(self, width: int, height: int) -> tuple[list[Clickable], int]:
        """The ware, who could buy it, and what the one who is buying has."""
        rows = [*self.block(self.at, width, height), Clickable()]
        for buyer, name in self.buyers.items():
            gold = f"{trade.gold_of(self.state.campaign, buyer):>9,} gold"
            is_buying = buyer == self.buyer
            line: Line = [("›" if is_buying else " ", "accent"), (f"{at_most(name, 16):<16}", "hero"), (gold, "dim")]
            rows.append(Clickable(with_role(line, "selected") if is_buying else line, partial(self._pick, buyer)))
        rows += [Clickable(), *map(Clickable, all_wrapped(self._belongings(), width))]
        return rows[:height], height

    def _belongings(self) -> list[Line]:
        campaign = self.state.campaign
        hero = campaign.creatures.get(self.buyer, Creature("", items=campaign.purse))
        has, wears = [one.name for one in hero.weapons + hero.items], [one for one in WORN if getattr(hero, one)]
        return [[(label, "label"), (", ".join(own), "dim")] for label, own in (("Has ", has), ("Wears ", wears)) if own]

    def _stock(self, ware: Gear) -> None:
        action, line = action_for(shop.stock, goods=(ware,)), f"stock {spell_treasure([ware])}"
        self.state.check_file()
        self.state.carry_out(Request(action, line, (), lambda _: self.editor.set("", ware.name)))

    def _pick(self, buyer: int) -> None:
        self._buyer = buyer

    def _bought(self, ware: Item) -> None:
        """The search stays, so that Enter buys another, and typing replaces it."""
        self.editor.set("", self.editor.text)
        self.state.say(f"Bought {ware.title} for {self.buyers[self.buyer]}.", "good")
