"""`mazectl serve`: the page for phones, with no full screen."""

from contextlib import closing, suppress
from pathlib import Path

from rich.console import Console
from rich.text import Text

from engine.session.watching import look
from engine.wording.spans import plain
from tui.cli.console import complain, say
from tui.state.phones import Invitation, ServeOptions
from tui.text.qr import qr_code
from tui.web.listening import listen
from tui.web.server import Server


def serve_alone(file: Path, host: str, port: int | None, new_link: bool) -> None:
    look(file)  # a file that does not open is refused here, and later only waited for
    listening = listen(ServeOptions(file, host, port, new_link), "--port N")
    with closing(listening.listener), suppress(KeyboardInterrupt):
        Server(file, listening.token, lambda: _announce(listening.invitation)).run([listening.listener])


def _announce(invitation: Invitation) -> None:
    say(invitation.url)
    console = Console(stderr=True)
    if console.is_terminal and "utf" in console.encoding and not invitation.is_local:
        for line in qr_code(invitation.url, *console.size, blocks=True, light=False):
            console.print(Text(plain(line), "bright_white on black"))
    complain(invitation.audience + " For phones, add --host lan." * invitation.is_local + " Ctrl+C stops it.")
    if invitation.other_addresses:
        complain(f"This computer is also at {', '.join(invitation.other_addresses)}.")
    if invitation.warning:
        complain(invitation.warning)
