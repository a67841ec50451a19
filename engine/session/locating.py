"""The line that a slip is on. It is looked up when it is needed, since a save may move it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.common.errors import FileProblem
from engine.schema.slips import Slipped
from engine.store import disk


@contextmanager
def slips_located(path: Path) -> Iterator[None]:
    try:
        yield
    except Slipped as slip:
        with suppress(FileProblem):
            raise slip.located(disk.load(path).warnings) from None
        raise
