"""One writer to a campaign. The system drops a lock with its process, so a dead one is never in the way.

Two files are locked. The one beside the campaign is seen by other users and other machines. The one in
the user's data folder holds when the first is deleted, or is on a mount that has no locks.
"""

import errno
import os
import sys
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from engine.common import writing
from engine.common.errors import FileProblem
from engine.store import disk

_TAKEN = (errno.EAGAIN, errno.EACCES)


class Lock:
    def __init__(self, path: Path, places: disk.Places) -> None:
        self._path, self._beside = path, places.lock
        name = blake2b(os.fsencode(places.lock), digest_size=12).hexdigest()
        self._spare = user_data_path("mazectl", appauthor=False) / "locks" / name
        self._files: dict[Path, BinaryIO] = {}

    @property
    def held(self) -> bool:
        return self._holds(self._beside)

    def take(self) -> None:
        """Take it, or take it again if its file has been deleted."""
        if not self._holds(self._spare):
            with suppress(OSError):  # play does not depend on the data folder
                self._spare.parent.mkdir(parents=True, exist_ok=True)
                self._take(self._spare)
        if not self.held:
            self._beside.parent.mkdir(exist_ok=True)
            self._take(self._beside)

    def close(self) -> None:
        if self._holds(self._spare):
            if sys.platform == "win32":  # it deletes only a file that nobody has open
                self._files[self._spare].close()
            writing.discard(self._spare)
        while self._files:
            self._files.popitem()[1].close()

    def _holds(self, path: Path) -> bool:
        try:
            return path in self._files and os.path.samestat(os.fstat(self._files[path].fileno()), path.stat())
        except OSError:
            return False

    def _take(self, path: Path) -> None:
        for _ in range(2):  # its last holder may delete the file between the opening and the locking
            if self._holds(path):
                return
            if old := self._files.pop(path, None):
                old.close()
            file = path.open("ab")
            if not _claim(file.fileno()):
                file.close()
                self.close()
                raise FileProblem(
                    f"{self._path}: It is already open in another mazectl, which has it locked. "
                    "Quit that one, or look on with mazectl watch."
                )
            self._files[path] = file


def _claim(descriptor: int) -> bool:
    """False only if someone else has it. Any other failure means that there are no locks here."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, 0, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Wine does not say why it refused.
        return error.errno == errno.EINVAL if sys.platform == "win32" else error.errno not in _TAKEN
    return True
