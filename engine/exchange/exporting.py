"""Writing an export: whole or not at all, and never over anything that was not meant."""

import os
import re
from contextlib import suppress
from pathlib import Path

from engine.common import limits, writing
from engine.common.errors import FileProblem, Illegal
from engine.editing.imports import Clash
from engine.exchange import delimited, exported_rows, workbooks
from engine.files.document import file_of
from engine.model.state import Campaign
from engine.store import copies, disk, records


def require_free(path: Path, own: disk.Places, *, replace: bool) -> None:
    """Refuses whatever can be known before a byte is written."""
    theirs = disk.places_of(path)
    if _is_ours(theirs, own):
        raise Illegal(
            f"{path.name} belongs to the campaign that is open, and is never written over. Choose another name."
        )
    if not os.path.isdir(theirs.campaign.parent):  # noqa: PTH112 - these never raise
        raise FileProblem(f"{path}: It cannot be written: there is no folder {theirs.campaign.parent}.")
    if not os.path.lexists(path):
        return
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        raise FileProblem(f"{path}: It is a folder or a device. Choose another name.")
    with suppress(OSError):
        if records.owner_of(path):
            raise Illegal(f"{path.name} is the log of a campaign, and is never written over. Choose another name.")
    if not replace:
        raise Clash(f"{path.name} already exists, and was left as it is. Add replace, or choose another name.")


def write(path: Path, what: str, part: Campaign, own: disk.Places, *, replace: bool) -> None:
    """A new file is as private as the campaign. One that is replaced keeps its own permissions."""
    raw, is_campaign = _rendered(what, part, ending_of(path)), ending_of(path) == ".toml"
    if not (replace and os.path.lexists(path)):
        (copies.create if is_campaign else writing.create)(path, raw, own.campaign)
        return
    try:
        (copies.overwrite if is_campaign else writing.write_whole)(Path(os.path.realpath(path)), raw)
    except OSError as error:
        raise FileProblem(f"{path}: It cannot be written: {writing.cause_of(error)}.") from None


def ending_of(path: Path) -> str:
    return {"": ".toml", ".htm": ".html"}.get(ending := path.suffix.lower(), ending)


def _rendered(what: str, part: Campaign, ending: str) -> bytes:
    if ending == ".html":
        from engine.exchange import paper  # nothing else needs its templates

        return paper.page(what, part).encode()
    if ending in (".csv", ".xlsx"):
        rows = exported_rows.of_party(part.party) if what == "party" else exported_rows.of_bestiary(part.bestiary)
        raw = delimited.written(rows) if ending == ".csv" else workbooks.written(what.title(), rows)
    else:
        raw = file_of(part)
    if len(raw) > limits.FILE_BYTES:
        raise Illegal(
            f"The file would pass the limit of {limits.FILE_BYTES // 10**6} MB, so it could not be read again."
        )
    return raw


def _is_ours(theirs: disk.Places, own: disk.Places) -> bool:
    """The campaign by any of its names, a file that would share its log, or any that it keeps beside it."""
    path, stem = theirs.campaign, own.log.name.removesuffix(".log.toml")
    with suppress(OSError):
        if path.samefile(own.campaign):
            return True
    is_a_log = re.fullmatch(rf"{re.escape(stem)}\.log([-.].*)?\.toml", path.name, re.IGNORECASE)
    is_inside = own.backups in path.parents or own.undo in path.parents
    return is_inside or theirs.log == own.log or bool(is_a_log and path.parent == own.log.parent)
