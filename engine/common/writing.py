"""Writing any file whole or not at all."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from engine.common.errors import FileProblem

_PAUSES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.1, 0.2, 0.2, 0.3)  # seconds between tries at a rename
_NO_FULL_SYNC = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)


def cause_of(error: OSError) -> str:
    return error.strerror or str(error)


def sync(file: BinaryIO) -> None:
    file.flush()
    _sync(file.fileno())


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # its fsync stops at the drive's cache
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _NO_FULL_SYNC:
                raise
    os.fsync(descriptor)


def rename(source: Path, path: Path, check: Callable[[], None] = lambda: None) -> None:
    """Windows refuses while a reader has either file open, so it is tried for a second. `check` precedes each try."""
    for pause in _PAUSES:
        check()
        with suppress(PermissionError):
            source.replace(path)
            return
        time.sleep(pause)
    check()
    source.replace(path)


def staging_name(path: Path) -> Path:
    return path.with_name(f".{path.name}.saving")


def stage(path: Path, raw: bytes, like: Path | None = None) -> Path:
    """Write what will replace `path` beside it, with the owner and permissions of `like` or of `path`."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    staged = unused(staging_name(path))
    try:
        with staged.open("xb") as file:
            match_access(staged, like or path, exactly=like is None)
            file.write(raw)
            sync(file)
    except OSError:
        discard(staged)
        raise
    return staged


def commit(staged: Path, path: Path, check: Callable[[], None] = lambda: None) -> None:
    """If it fails, the staged file is the caller's to discard."""
    rename(staged, path, check)
    with suppress(OSError):  # the rename has happened, and Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def write_whole(path: Path, raw: bytes, like: Path | None = None) -> None:
    staged = stage(path, raw, like)
    try:
        commit(staged, path)
    except OSError:
        discard(staged)
        raise


def create(path: Path, raw: bytes, like: Path | None = None) -> None:
    """A new file. Never overwrites."""
    try:
        if os.path.lexists(path):
            raise FileProblem(f"{path}: It already exists, and was left as it is. Choose another name.")
        write_whole(path, raw, like)
    except OSError as error:
        raise FileProblem(f"{path}: It cannot be written: {cause_of(error)}.") from None


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def match_access(path: Path, model: Path, *, exactly: bool = False) -> None:
    """A private campaign keeps its log and backups private too. Some file systems have no permissions."""
    with suppress(OSError):
        status = model.stat()
        path.chmod(stat.S_IMODE(status.st_mode) | (0 if exactly else stat.S_IWUSR))
        if hasattr(os, "chown"):
            os.chown(path, status.st_uid, status.st_gid)


def numbered(path: Path) -> Iterator[Path]:
    """The path itself, and then with 2, 3 and so on added."""
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def unused(path: Path) -> Path:
    return next(one for one in numbered(path) if not os.path.lexists(one))
