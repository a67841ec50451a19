"""The `serve` command, and what the phones do when the campaign is left for another."""

from pathlib import Path

from engine.common.errors import Illegal, MazeError
from engine.language.command import Call
from engine.model.events import Notice
from tui.pages.phones import PhonesPage
from tui.state.phones import LAN, LOOPBACK, ServeOptions
from tui.state.screen import ScreenState

_HOSTS = {"lan": LAN, "local": LOOPBACK}


def serve(state: ScreenState, call: Call) -> PhonesPage | Notice:
    """What is not said stays as it is, so `serve` alone shows the link again and disturbs nobody."""
    phones, args = state.phones, call.args
    phones.lost()
    if args.get("where") == "off":
        if len(args) > 1:
            raise Illegal("serve off takes nothing more.")
        was_serving = phones.serving is not None
        phones.stop()
        if isinstance(state.page, PhonesPage):
            state.close_page()
        return Notice(
            "Stopped serving. The link will work again next time." if was_serving else "Nothing is being served."
        )
    if "where" in args and "host" in args:
        raise Illegal(f"Give {args['where']} or a host, but not both.")
    if args or not phones.serving:
        now = phones.serving.options if phones.serving else ServeOptions(state.session.path.absolute())
        host = args.get("host") or _HOSTS.get(args.get("where", ""), now.host)
        phones.serve(ServeOptions(now.campaign, host, args.get("port", now.port), new_link="new_link" in args))
    return PhonesPage(state)


def follow(state: ScreenState, left: Path, *, same_play: bool) -> None:
    """Another campaign has its own link, so these players never see it. A copy that play goes on in keeps theirs."""
    if not (serving := state.phones.serving):
        return
    path, any_port = state.session.path.absolute(), serving.options.port == 0
    news = state.message.text if state.message else f"Opened {path.name}."
    try:
        state.phones.serve(
            ServeOptions(path, serving.options.host, 0 if any_port else None, link_of=left if same_play else None)
        )
    except MazeError as error:
        state.say(f"{news} It is not being served. {error}", "warn")
    else:
        if not same_play:
            state.say(f"{news} Phones need its own link, which serve shows.", "warn")
