"""Writing any file whole or not at all."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from engine.common.errors import FileProblem


def cause_of(error: OSError) -> str:
    return error.strerror or str(error)


def stage(path: Path, raw: bytes, like: Path | None = None) -> Path:
    """Write what will replace `path` beside it, with the owner and permissions of `like` or of `path`."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    staged = path.with_name(f".{path.name}.saving")
    try:
        staged.unlink(missing_ok=True)
        with staged.open("xb") as file:
            match_access(staged, like or path, exactly=like is None)
            file.write(raw)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        discard(staged)
        raise
    return staged


def commit(staged: Path, path: Path) -> None:
    try:
        staged.replace(path)
    except OSError:
        discard(staged)
        raise
    with suppress(OSError):  # the rename has happened, and Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_whole(path: Path, raw: bytes, like: Path | None = None) -> None:
    commit(stage(path, raw, like), path)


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


def unused(path: Path) -> Path:
    """The path itself if it is free, else the first free one with a number added."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate
