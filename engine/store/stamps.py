"""A state is known by its content and its parent, never by its revision alone.

Its name is REVISION-DIGEST. Half of the digest is of its parent's name and its log record, and half is of
the file, so a hand edit shows. The file also names some ancestors, for when it travels without its log.
What 1ad1463 and 51f4e86 wrote has no digest, and its name is the bare revision.
"""

import os
import re
from collections.abc import Callable
from hashlib import sha256

from engine.schema.play import Stamp

NAME = r"[0-9]{1,18}(?:-[0-9a-f]{12})?"
_HALF = 6
_PARENTS, _RESUMED = 8, 32


def digest(raw: bytes) -> str:
    return sha256(raw).hexdigest()[:_HALF]


def name_of(stamp: Stamp) -> str:
    is_sound = re.fullmatch(NAME, stamp.state) and revision_in(stamp.state) == stamp.revision
    return stamp.state if is_sound else str(stamp.revision)


def revision_in(name: str) -> int:
    return int(name.partition("-")[0])


def has_digest(name: str) -> bool:
    return "-" in name


def lineage(stamp: Stamp) -> set[str]:
    """The state, and those ancestors that the file names."""
    earlier = (one for one in f"{stamp.parents} {stamp.resumed_from}".split() if re.fullmatch(NAME, one))
    return {name_of(stamp), *(one for one in earlier if revision_in(one) < stamp.revision)}


def is_edited(raw: bytes, name: str) -> bool:
    """For a name that has a digest."""
    return digest(raw.replace(name.encode(), name[:-_HALF].encode())) != name[-_HALF:]


def following(
    parent: Stamp, record: bytes, file_for: Callable[[Stamp], bytes], *, resuming: bool
) -> tuple[Stamp, bytes]:
    """The next state and its file. Files are mostly copied between launches, so where play resumed is kept longest."""
    earlier = [name_of(parent)] if parent.revision else []
    campaign, revision = parent.campaign or os.urandom(8).hex(), parent.revision + 1
    parents = " ".join((earlier + parent.parents.split())[:_PARENTS])
    resumed_from = " ".join((earlier * resuming + parent.resumed_from.split())[:_RESUMED])
    begun = f"{revision}-{digest(f'{campaign} {name_of(parent)}'.encode() + record)}"
    raw = file_for(Stamp(campaign, revision, begun, parents, resumed_from))
    name = begun + digest(raw)
    return Stamp(campaign, revision, name, parents, resumed_from), name.encode().join(raw.rsplit(begun.encode(), 1))
