"""Each campaign's token and port, kept in the data folder so that its link lasts and never travels with its file."""

import hashlib
import os
import secrets
from pathlib import Path
from typing import Annotated

import msgspec
import tomli
import tomli_w

from engine.common import writing
from tui.state.settings import data_folder


def new_token() -> str:
    return secrets.token_urlsafe(16)  # any longer, and the QR code outgrows 24 lines


class Link(msgspec.Struct, frozen=True):
    token: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{22,}\Z")]
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0  # 0 until it has had one


def load(campaign: Path) -> Link | None:
    try:
        return msgspec.convert(tomli.loads(file_for(campaign).read_text(encoding="utf-8")), Link)
    except (OSError, ValueError, msgspec.ValidationError):
        return None


def keep(campaign: Path, link: Link) -> None:
    file = file_for(campaign)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    file.touch(mode=0o600)  # what replaces it takes its permissions
    file.chmod(0o600)
    writing.write_whole(file, tomli_w.dumps(msgspec.to_builtins(link)).encode())


def file_for(campaign: Path) -> Path:
    """By where the file really is. Its id would not do: a copy has the same one."""
    where = os.fsencode(os.path.normcase(os.path.realpath(campaign)))
    return data_folder() / "links" / f"{hashlib.sha256(where).hexdigest()[:16]}.toml"
