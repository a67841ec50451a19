"""Reading a campaign file, and writing any file whole or not at all."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.common import limits
from engine.common.errors import FileProblem
from engine.common.text import fold, printable
from engine.files.document import Document, InvalidCampaign, new_file
from engine.schema.contents import Contents


class Places(NamedTuple):
    """Where a campaign's files are. A symlink is followed, so that every name for it shares them."""

    campaign: Path
    log: Path
    backups: Path
    lock: Path
    history: Path


def places_of(path: Path) -> Places:
    real = Path(os.path.realpath(path))
    stem = real.stem if real.suffix.lower() == ".toml" else real.name
    private = real.parent / f".{stem}.mazectl"
    return Places(real, real.parent / f"{stem}.log.toml", real.parent / f"{stem}.backups", private / "lock", private)


def cause_of(error: OSError) -> str:
    return error.strerror or str(error)


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            what = "a folder (directory)" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
            raise FileProblem(f"{path}: It is {what}, not a campaign file.")
        if status.st_size > limits.FILE_BYTES:
            raise FileProblem(f"{path}: It is too large: the limit is {limits.FILE_BYTES // 10**6} MB.")
        return path.read_bytes()
    except FileNotFoundError:
        raise FileProblem(f"{path}: No such file. To make a campaign, use new.") from None
    except OSError as error:
        raise FileProblem(f"{path}: It cannot be read: {cause_of(error)}.") from None


def parse(path: Path, raw: bytes) -> Document:
    """Every problem and warning gets the file's name."""
    try:
        document = Document(raw)
    except FileProblem as problem:
        errors, warnings = (
            (problem.errors, problem.warnings) if isinstance(problem, InvalidCampaign) else ([str(problem)], [])
        )
        raise InvalidCampaign([f"{path}: {one}" for one in errors], [f"{path}: {one}" for one in warnings]) from None
    document.warnings = [f"{path}: {one}" for one in document.warnings]
    return document


def load(path: Path) -> Document:
    return parse(path, read_bytes(path))


def fingerprint(path: Path) -> tuple[int, ...]:
    """Changes whenever the file does, at the cost of one stat."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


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


def create_campaign(path: Path) -> None:
    """An empty campaign, named after its file."""
    stem = printable(os.fsencode(path.stem).decode(errors="replace"))[: limits.NAME_LENGTH].strip()
    create(path, new_file(stem if fold(stem) else Contents().name))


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
