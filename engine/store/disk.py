"""Where a campaign's files are, and reading and making the campaign file itself."""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from engine.common import limits, writing
from engine.common.errors import FileProblem, InvalidCampaign
from engine.common.text import fold, printable
from engine.files.document import Document, new_file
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
        raise FileProblem(f"{path}: It cannot be read: {writing.cause_of(error)}.") from None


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


def create_campaign(path: Path) -> None:
    """An empty campaign, named after its file."""
    stem = printable(os.fsencode(path.stem).decode(errors="replace"))[: limits.NAME_LENGTH].strip()
    writing.create(path, new_file(stem if fold(stem) else Contents().name))
