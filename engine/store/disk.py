"""Where a campaign's files are, and reading the campaign file itself."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count, pairwise
from pathlib import Path
from typing import NamedTuple

from engine.common import limits, writing
from engine.common.errors import FileProblem, InvalidCampaign
from engine.common.text import fold, printable
from engine.files.document import Document, new_file
from engine.schema.contents import Contents
from engine.schema.play import Stamp


class Places(NamedTuple):
    """Where a campaign's files are. A symlink is followed, so that every name for it shares them."""

    campaign: Path
    log: Path  # its usual name
    backups: Path
    lock: Path
    undo: Path


def places_of(path: Path) -> Places:
    real = _as_spelled(Path(os.path.realpath(path)))
    return places_under(real, stem_of(real))


def stem_of(path: Path) -> str:
    """The NAME of its side files. The tilde keeps those of "maze" and "maze.TOML" from those of "maze.toml"."""
    return path.stem if path.suffix == ".toml" else f"{path.name}~"


def places_under(real: Path, stem: str) -> Places:
    private = side_name(real.parent / f".{stem}.mazectl", os.path.isdir)
    backups = side_name(real.parent / f"{stem}.backups", os.path.isdir)
    return Places(real, real.parent / f"{stem}.log.toml", backups, private / "lock", private)


def side_name(usual: Path, is_ours: Callable[[Path], bool]) -> Path:
    """A file of the user's that has one of our names is left alone, and ours gets a number."""
    # "maze-2.backups" would be another campaign's, so a folder's number comes last.
    folders = chain([usual], (usual.with_name(f"{usual.name}-{number}") for number in count(2)))
    for path, following in pairwise(writing.numbered(usual) if usual.suffix in (".toml", ".txt") else folders):
        if os.path.lexists(path):
            if is_ours(path):
                break
        elif not (os.path.lexists(following) and is_ours(following)):  # else ours stays where it had to go
            break
    return path


def model_of(places: Places) -> Path:
    """Whose permissions a new file takes. A deleted campaign that was private comes back private."""
    return places.campaign if places.campaign.exists() else places.log


def _as_spelled(path: Path) -> Path:
    """Where letter case makes no difference, as on macOS, the spelling that the disk has."""
    if path == path.parent:
        return path
    folder, name = _as_spelled(path.parent), path.name
    if name != name.swapcase() and all(os.path.lexists(folder / one) for one in (name, name.swapcase())):
        with suppress(OSError):
            if name not in (names := [one.name for one in folder.iterdir()]):
                name = next((one for one in names if one.casefold() == name.casefold()), name)
    return folder / name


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


def stamp_in(raw: bytes) -> Stamp | None:
    """None if it is no campaign."""
    with suppress(FileProblem):
        return Document(raw).stamp
    return None


def fingerprint(path: Path) -> tuple[int, ...]:
    """Changes whenever the file does, at the cost of one stat."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def side_fingerprints(places: Places) -> list[tuple[int, ...]]:
    return [fingerprint(one) for one in (places.log, places.backups, places.undo)]


def changed_at(path: Path) -> float:
    return (fingerprint(path) or (0,))[0] / 1e9


def is_blank(raw: bytes) -> bool:
    return not raw.strip(b"\0 \t\r\n")


def empty_campaign(path: Path) -> bytes:
    """An empty campaign, named after its file."""
    stem = printable(os.fsencode(path.stem).decode(errors="replace"))[: limits.NAME_LENGTH].strip()
    return new_file(stem if fold(stem) else Contents().name)
