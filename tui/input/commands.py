"""The commands that are not rules: those that the screen carries out, and how it shows the session's."""

from collections.abc import Callable
from pathlib import Path

from engine.language.command import Call
from engine.model.events import Entry, Notice
from engine.session import campaigns, planning
from engine.session.forecasts import subject_of
from engine.session.listings import help_listing
from engine.session.session import Answer
from engine.wording.spans import Item, Listing
from tui.forecast.page import ForecastPage
from tui.forms.challenge_form import ChallengeForm
from tui.forms.creature_forms import CreatureForm, KindForm
from tui.forms.encounter_form import EncounterForm
from tui.forms.room_form import RoomForm
from tui.forms.table_form import TableForm
from tui.input import serving
from tui.input.external_editor import edit_file
from tui.keys.bindings import HELP
from tui.pages.books import BOOKS
from tui.pages.browser import Browser
from tui.pages.map import MapPage
from tui.pages.players import PlayersPage
from tui.pages.progress import ProgressPage
from tui.pages.sheet import SheetPage
from tui.state.page import Page
from tui.state.screen import ScreenState

Handler = Callable[[ScreenState, Call], Answer | Page | None]


def run(state: ScreenState, call: Call) -> None:
    path = state.session.path
    handler = HANDLERS.get(call.command.name)
    result = handler(state, call) if handler else state.session.run(call)
    if state.session.path != path:
        state.settings.opened(state.session.path)
        state.start_afresh()
        serving.follow(state, path, same_play=call.command.name == "save")
    match result:
        case Entry():
            state.close_pages()
            state.show(result)
        case Notice() if state.message is None:
            state.say(result.text, "good")
        case Listing(book="map"):
            state.close_pages()
            state.open_page(MapPage(state, result))
        case Listing(book="log"):
            from tui.pages.finding import FindPage  # kept out of the launch

            state.close_pages()
            state.open_page(FindPage(state, result))
        case Listing():
            state.close_pages()
            state.open_page(BOOKS.get(result.book, Browser)(state, result))
        case Page():
            if not result.fills_screen:  # the players' view covers a form for a moment, and does not close it
                state.close_pages()
            state.open_page(result)
    state.follow_the_log()


def _remember(setting: str) -> Handler:
    def handler(state: ScreenState, call: Call) -> None:
        setattr(state.settings, setting, call.args["name"])
        state.settings.save()

    return handler


def _forecast(state: ScreenState, call: Call) -> Page:
    args, offer = call.args, state.offers.encounter
    if offer and args.keys() <= {"tactics"}:
        args = args | {"encounter": offer.name}
    return ForecastPage(state, subject_of(state.campaign, state.session.seed, **args))


def _plan(state: ScreenState, call: Call) -> Page:
    return ProgressPage(state, call, planning.begin(state.session, call))


def _open(state: ScreenState, call: Call) -> Answer:
    if "file" in call.args:
        return state.session.switch(state.session.path_for(call.args["file"]))
    here = state.session.path.absolute()
    paths = dict.fromkeys([*map(Path, state.settings.recent), *campaigns.beside(here)])
    advice = [("Any other: open FILE. A new one: new FILE.", "dim")]
    items = [
        Item(path.stem, "", [[(str(path), "")], [], advice], f"open {path}")
        for path in paths
        if path != here and campaigns.exists(path)
    ]
    return Listing("Open a campaign", lambda: items)


def _edit(state: ScreenState, call: Call) -> Page | None:
    if "target" in call.args:
        return CreatureForm(state, call.args["target"])
    state.session.require_saved()
    edit_file(state.session.path.resolve(), state.leave_screen)
    if not state.check_file() and not state.session.trouble:
        state.say("The file is valid, and holds the campaign as it stands.")
    return None


HANDLERS: dict[str, Handler] = {
    "hero": lambda state, _: CreatureForm(state),
    "monster": lambda state, _: KindForm(state),
    "prepare": lambda state, _: EncounterForm(state),
    "room": lambda state, _: RoomForm(state),
    "challenge": lambda state, _: ChallengeForm(state),
    "table": lambda state, _: TableForm(state),
    "sheet": lambda state, call: SheetPage(state, call.args["target"]),
    "select": lambda state, call: state.selection.select(state.campaign, call.args["target"]),
    "players": lambda state, _: PlayersPage(state),
    "serve": serving.serve,
    "forecast": _forecast,
    "balance": _plan,
    "wander": _plan,
    "generate": _plan,
    "help": lambda state, call: help_listing(state.campaign, HELP, call.args.get("text", "")),
    "open": _open,
    "new": lambda state, call: state.session.switch(state.session.path_for(call.args["file"]), new=True),
    "edit": _edit,
    "theme": _remember("theme"),
    "symbols": _remember("symbols"),
    "quit": lambda state, _: state.quit(),
}
