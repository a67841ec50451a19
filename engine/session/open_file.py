"""A campaign file while it is open: how it stands, following changes to it, and leaving it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from engine.common import writing
from engine.common.errors import FileProblem, Illegal, MazeError
from engine.model.events import Notice
from engine.model.state import Campaign
from engine.session import campaigns
from engine.store import disk
from engine.store.store import Store


def local_time() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def path_beside(campaign: Path, typed: str) -> Path:
    """A relative path starts from the folder of the open campaign, and .toml may be left off."""
    try:
        path = campaign.parent / Path(typed).expanduser()
        return path if path.suffix or path.is_file() else path.with_name(f"{path.name}.toml")
    except (RuntimeError, ValueError, OSError):
        raise FileProblem(f"{typed}: That is not a usable path.") from None


class OpenFile:
    def __init__(self, path: Path, clock: Callable[[], datetime] = local_time) -> None:
        self.store = Store(path, clock)  # for the engine alone
        self.clock = clock
        self._last_words: str | None = None

    @property
    def campaign(self) -> Campaign:
        return self.store.campaign

    @property
    def path(self) -> Path:
        return self.store.path

    @property
    def revision(self) -> int:
        return self.store.stamp.revision

    @property
    def warnings(self) -> list[str]:
        """What was odd about the file when it was last read."""
        return self.store.warnings

    @property
    def trouble(self) -> str:
        """Why the campaign is not being saved."""
        return self.store.trouble

    @property
    def blocked(self) -> bool:
        """Whether the file holds a change that cannot be taken in."""
        return self.store.blocked

    @property
    def behind(self) -> str:
        """How the file and what is kept beside it fail to match, and what to do about it."""
        return self.store.behind

    @property
    def readings(self) -> int:
        """Goes up whenever the state and the log are replaced, not added to."""
        return self.store.readings

    @property
    def unsaved(self) -> bool:
        return self.store.unsaved

    def reload(self, *, thorough: bool = True) -> str:
        """Take in a change on disk, and say what there is to say about it."""
        return self.store.reload_if_changed(thorough=thorough)

    def save(self) -> None:
        """Try again to write whatever is unsaved."""
        self.store.save()

    def require_saved(self) -> None:
        if self.unsaved:
            raise Illegal("Some commands here are not saved. First keep them with save FILE.")

    def path_for(self, typed: str) -> Path:
        return path_beside(self.path, typed)

    def save_copy(self, path: Path) -> None:
        from engine.store import copies  # kept out of the launch

        store = self.store
        copies.create(path, store.raw, store.places.campaign, store.log.whole() if self.revision else b"")

    def switch(self, path: Path, *, new: bool = False) -> Notice:
        """Go on in another campaign."""
        self.require_saved()
        if new:
            campaigns.create(path)
        return self._move_to(path)

    def close(self) -> None:
        self.store.close()

    def put_away(self, refuge: Path) -> str:
        """Close the campaign, and say if its file lacks any play. What could not be saved goes to `refuge`."""
        if self._last_words is None:
            try:
                self._last_words = self._leave(refuge)
            finally:
                self.close()
        return self._last_words

    def _leave(self, refuge: Path) -> str:
        news = self.reload()
        if self.blocked and campaigns.is_empty(self.path):  # no editor is still to finish writing it
            with suppress(OSError, MazeError):
                self.store.reclaim()
                news = "The file was empty, so it has been written again."
        self.save()
        if not (self.unsaved or self.blocked):
            if self.store.found.lacking:
                return f"{self.behind}\nFrom here, that is: mazectl restore {self.path} latest"
            return f"{self.path}: {news}" if news else ""
        copy = writing.unused(refuge / f"{self.path.stem}-rescued.toml")
        with suppress(MazeError):
            self.save_copy(copy)
            offer = "" if self.unsaved else f"\nTo put it back: mazectl restore {self.path} latest"
            return f"{self.trouble}\nThe campaign as you left it is in {copy}{offer if self.revision else ''}"
        return self.trouble + "\nThe last commands could not be saved anywhere." * self.unsaved

    def _move_to(self, path: Path) -> Notice:
        if disk.places_of(path) == self.store.places:
            raise Illegal(f"{path.name} is the campaign that is open.")
        old, self.store = self.store, Store(path, self.clock)
        old.close()
        return Notice(f"Playing in {path.name}, in {path.absolute().parent}")
