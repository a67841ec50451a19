"""The site and the feed, run by uvicorn until a signal stops them."""

import asyncio
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from tui.web.connections import Connection
from tui.web.feed import Feed
from tui.web.site import HEADERS, Site


class Server(uvicorn.Server):
    def __init__(self, campaign: Path, token: str, announce: Callable[[], None] = lambda: None) -> None:
        """`announce` is called once requests are answered, and a signal would stop it cleanly."""
        self._announce = announce
        self.feed = Feed(campaign)
        self.feed.publish(self.feed.read())
        super().__init__(
            uvicorn.Config(
                Site(token, self.feed),
                http=Connection,
                ws="none",
                loop="asyncio:SelectorEventLoop",  # Windows's usual one stops listening after one failed accept
                lifespan="off",
                headers=HEADERS,
                date_header=False,
                server_header=False,
                proxy_headers=False,
                access_log=False,  # each line would hold the token
                log_config=None,
                log_level="error",
            )
        )

    async def main_loop(self) -> None:
        """A fault in the feed ends the server, so that no page takes an old state for the present."""
        self._announce()
        tasks = [asyncio.create_task(one) for one in (super().main_loop(), self.feed.follow())]
        done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in pending:
            task.cancel()
        for task in done:
            task.result()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A stream never ends by itself, and a stalled one could not be told."""
        self.feed.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
