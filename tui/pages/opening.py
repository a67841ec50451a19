"""Which page a command opens."""

from collections.abc import Callable
from functools import partial

from engine.commands.parser import Call
from engine.common.names import exactly
from engine.reports.prose import Item
from engine.rules import bestiary
from tui import lookups
from tui.desk import Desk
from tui.pages.browser import Browser, Shortcut
from tui.pages.forecast import ForecastPage
from tui.pages.forms import CreatureForm, EncounterForm, KindForm
from tui.pages.page import Page
from tui.pages.players import PlayersPage

_TITLES = {"help": "Help: keys, commands and rules", "rules": "Rules in force", "odds": "Exact odds"}


def open_for(desk: Desk, call: Call) -> None:
    page = _page_for(desk, call)
    if not page.fills_screen:  # the players' view covers a form for a moment, and does not close it
        desk.close_pages()
    desk.open_page(page)


def browse(desk: Desk, title: str, items: Callable[[], list[Item]]) -> None:
    desk.close_pages()
    desk.open_page(Browser(desk, title, items))


def _page_for(desk: Desk, call: Call) -> Page:
    campaign, args = desk.campaign, call.args
    match name := call.command.name:
        case "hero":
            return CreatureForm(desk)
        case "sheet":
            return CreatureForm(desk, campaign.creatures[args["target"]])
        case "monster":
            return KindForm(desk)
        case "prepare":
            return EncounterForm(desk)
        case "players":
            return PlayersPage(desk)
        case "forecast":
            return ForecastPage(desk, args.get("encounter") or desk.selection.offer(campaign))
        case "find":
            return Browser(desk, f"In the log: {args['text']}", partial(lookups.listing, desk.session, call))
    title, items = _TITLES.get(name, name.title()), partial(lookups.listing, desk.session, call)
    advice = "Type to search for a command or a rule: attack, damage, fumble…" if name == "help" else "Type to search."
    return Browser(desk, title, items, args.get("text", ""), _shortcuts(desk, name), advice)


def _shortcuts(desk: Desk, name: str) -> dict[str, Shortcut]:
    def edit_kind(item: Item | None) -> None:
        desk.open_page(KindForm(desk, item and bestiary.exact_kind(desk.campaign, item.title)))

    def edit_encounter(item: Item | None) -> None:
        desk.open_page(EncounterForm(desk, item and exactly(item.title, desk.campaign.encounters)))

    def forecast(item: Item | None) -> None:
        desk.open_page(ForecastPage(desk, item and exactly(item.title, desk.campaign.encounters)))

    edit = {"bestiary": edit_kind, "encounters": edit_encounter}.get(name)
    if edit is None:
        return {}
    shortcuts = {"ctrl+e": Shortcut("edit", edit), "ctrl+n": Shortcut("new", lambda _: edit(None))}
    return shortcuts | ({"ctrl+f": Shortcut("forecast", forecast)} if name == "encounters" else {})
