"""Letting go of clients that have stalled. Uvicorn alone would keep each of them for ever."""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 200  # macOS lets a process have 256 files
PATIENCE_SECONDS = 15.0
_SEND_BUFFER = 64 * 1024  # the system's own grows to megabytes, and would hide a stall all evening


class Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._since = self.loop.time()
        self._check_later()
        with suppress(OSError):
            own = transport.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
            own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if option := getattr(socket, "TCP_USER_TIMEOUT", None):  # for a phone that has left the room
                own.setsockopt(socket.IPPROTO_TCP, option, int(2000 * PATIENCE_SECONDS))
        if len(self.connections) > MOST_CONNECTIONS:
            self._make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    @property
    def _is_waiting(self) -> bool:
        """For the client to ask for something, or to take what it was sent."""
        return self.cycle is None or self.cycle.response_complete or self.transport.get_write_buffer_size() > 0

    def _check_later(self) -> None:
        self._timer = self.loop.call_later(PATIENCE_SECONDS, self._check, self._is_waiting, self.cycle)

    def _check(self, was_waiting: bool, request: object) -> None:
        if was_waiting and self._is_waiting and request is self.cycle:
            self.transport.abort()
        else:
            self._check_later()

    def _make_room(self) -> None:
        """The oldest that is only waiting goes, so neither an open page nor a newcomer pays for it."""
        waiting = (one for one in self.connections if isinstance(one, Connection) and one._is_waiting)
        oldest = min(waiting, key=lambda one: one._since)
        self.connections.discard(oldest)
        oldest.transport.abort()
