"""The server as the app starts it. It reads a Wish, answers with an Invitation or a refusal, and then serves."""

import os
import pickle
import sys
import threading

from engine.common.errors import MazeError
from tui.state.phones import Invitation
from tui.state.settings import report_fault
from tui.web.listening import open_door


def main() -> None:
    wish = pickle.load(sys.stdin.buffer)
    try:
        door = open_door(wish, "serve port N")
    except MazeError as error:
        _tell(str(error))
        return
    _tell(door.invitation)
    if hasattr(os, "nice"):
        os.nice(5)  # the table comes first
    from tui.web.server import Server  # only now, since the app was waiting

    server = Server(wish.campaign, door.token)
    threading.Thread(target=_leave_with_the_app, daemon=True).start()
    server.run([door.listener])


def _tell(answer: Invitation | str) -> None:
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _leave_with_the_app() -> None:
    """The pipe closes however the app ends, even if it is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    try:
        main()
    except Exception as fault:
        _tell(report_fault(fault))
        os._exit(1)
