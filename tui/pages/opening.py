"""Which page a command opens."""

from collections.abc import Callable
from functools import partial

from engine.commands.parser import Call
from engine.common.names import exactly
from engine.reports.prose import Item
from engine.rules import bestiary
from tui.input import lookups
from tui.pages.browser import Browser, Shortcut
from tui.pages.forecast import ForecastPage
from tui.pages.forms import CreatureForm, EncounterForm, KindForm
from tui.pages.players import PlayersPage
from tui.state.page import Page
from tui.state.screen import ScreenState

_TITLES = {"help": "Help: keys, commands and rules", "rules": "Rules in force", "odds": "Exact odds"}


def open_for(state: ScreenState, call: Call) -> None:
    page = _page_for(state, call)
    if not page.fills_screen:  # the players' view covers a form for a moment, and does not close it
        state.close_pages()
    state.open_page(page)


def browse(state: ScreenState, title: str, items: Callable[[], list[Item]]) -> None:
    state.close_pages()
    state.open_page(Browser(state, title, items))


def _page_for(state: ScreenState, call: Call) -> Page:
    campaign, args = state.campaign, call.args
    match name := call.command.name:
        case "hero":
            return CreatureForm(state)
        case "sheet":
            return CreatureForm(state, campaign.creatures[args["target"]])
        case "monster":
            return KindForm(state)
        case "prepare":
            return EncounterForm(state)
        case "players":
            return PlayersPage(state)
        case "forecast":
            return ForecastPage(state, args.get("encounter") or state.selection.offer(campaign))
        case "find":
            return Browser(state, f"In the log: {args['text']}", partial(lookups.listing, state.session, call))
    title, items = _TITLES.get(name, name.title()), partial(lookups.listing, state.session, call)
    advice = "Type to search for a command or a rule: attack, damage, fumble…" if name == "help" else "Type to search."
    return Browser(state, title, items, args.get("text", ""), _shortcuts(state, name), advice)


def _shortcuts(state: ScreenState, name: str) -> dict[str, Shortcut]:
    def edit_kind(item: Item | None) -> None:
        state.open_page(KindForm(state, item and bestiary.exact_kind(state.campaign, item.title)))

    def edit_encounter(item: Item | None) -> None:
        state.open_page(EncounterForm(state, item and exactly(item.title, state.campaign.encounters)))

    def forecast(item: Item | None) -> None:
        state.open_page(ForecastPage(state, item and exactly(item.title, state.campaign.encounters)))

    edit = {"bestiary": edit_kind, "encounters": edit_encounter}.get(name)
    if edit is None:
        return {}
    shortcuts = {"ctrl+e": Shortcut("edit", edit), "ctrl+n": Shortcut("new", lambda _: edit(None))}
    return shortcuts | ({"ctrl+f": Shortcut("forecast", forecast)} if name == "encounters" else {})
