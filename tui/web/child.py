"""The server as the app starts it. It reads its options, answers with an Invitation or a refusal, and then serves."""

import os

from engine.common.children import end_with_parent, receive_from_parent, send_to_parent
from engine.common.errors import MazeError
from tui.state.phones import ServeOptions
from tui.state.settings import report_fault
from tui.web.listening import listen


def main() -> None:
    try:
        _serve(receive_from_parent())
    except Exception as error:
        send_to_parent(str(error) if isinstance(error, MazeError) else report_fault(error))
        os._exit(1)


def _serve(options: ServeOptions) -> None:
    listening = listen(options, "serve port N")
    send_to_parent(listening.invitation)
    if hasattr(os, "nice"):
        os.nice(5)  # the table comes first
    from tui.web.server import Server  # only now, since the app was waiting

    server = Server(options.campaign, listening.token)
    end_with_parent()
    server.run([listening.listener])
