"""What mazectl remembers about its user, in the user's data folder. Failing to is never an error."""

import traceback
from contextlib import suppress
from pathlib import Path

import msgspec
import tomli
import tomli_w
from platformdirs import user_data_path

from engine.common import writing

_MOST_RECENT = 12


def data_folder() -> Path:
    folder = user_data_path("mazectl", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


class Settings(msgspec.Struct):
    theme: str = "dark"
    symbols: str = "unicode"
    recent: list[str] = []

    @classmethod
    def load(cls) -> "Settings":
        try:
            return msgspec.convert(tomli.loads(_path().read_text(encoding="utf-8")), cls)
        except (OSError, ValueError, msgspec.ValidationError):
            return cls()

    def save(self) -> None:
        with suppress(OSError, ValueError):
            writing.write_whole(_path(), tomli_w.dumps(msgspec.to_builtins(self)).encode())

    def opened(self, path: Path) -> None:
        name = str(path.absolute())
        if self.recent[:1] != [name]:
            self.recent = [name, *(other for other in self.recent if other != name)][:_MOST_RECENT]
            self.save()


def report_fault(error: BaseException) -> str:
    """Keep the traceback for whoever mends the fault, and give the user a sentence."""
    path = data_folder() / "fault.txt"
    with suppress(OSError):
        path.write_text("".join(traceback.format_exception(error)), encoding="utf-8", errors="replace")
    return f"mazectl met a fault of its own ({type(error).__name__}). What was saved is safe. Details: {path}"


def _path() -> Path:
    return data_folder() / "settings.toml"
