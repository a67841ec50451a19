"""The latest state, and the streams that wait for the next."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.players.as_json import as_json
from engine.players.view import PlayersView
from engine.session.watching import Watcher

POLL_SECONDS = 0.05
BEAT_SECONDS = 10.0  # static/connection.js counts on this
BEAT = b":\n\n"


class Feed:
    """It holds one state and no queue, so a slow page skips to the latest and costs no memory."""

    def __init__(self, campaign: Path) -> None:
        self.state = b""  # until the file has been read
        self._watcher = Watcher(campaign)
        self._view: PlayersView | None = None
        self._changed = asyncio.Event()
        self._closed = False

    def read(self) -> bytes:
        """What the players may know now, or last could, if the file is invalid or half written."""
        self._watcher.refresh()
        if (view := self._watcher.view) is None or view is self._view:
            return self.state
        self._view = view
        return msgspec.json.encode(as_json(view))

    def publish(self, state: bytes) -> None:
        """Only other bytes wake a stream, so a command that the players cannot see sends nothing."""
        if state != self.state:
            self.state = state
            self._wake()

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self.publish(await asyncio.to_thread(self.read))  # a large file must not hold up the pages

    def close(self) -> None:
        self._closed = True
        self._wake()

    async def events(self) -> AsyncIterator[bytes]:
        """The beats keep their own time, whatever else is sent."""
        clock = asyncio.get_running_loop().time
        sent, next_beat = b"", clock() + BEAT_SECONDS
        while not self._closed:
            if self.state != sent:
                sent = self.state
                yield b"data: " + sent + b"\n\n"
            elif clock() >= next_beat:
                next_beat += BEAT_SECONDS * (1 + (clock() - next_beat) // BEAT_SECONDS)
                yield BEAT
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(next_beat):
                        await self._changed.wait()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
