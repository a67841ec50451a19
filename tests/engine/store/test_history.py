import zlib
from hashlib import blake2b

import msgspec
import pytest

from engine.store import history
from engine.store.history import History


@pytest.mark.parametrize("first_release", [False, True], ids=["whole copy", "digest alone"])
def test_undo_applies_only_to_the_file_that_it_was_kept_for(session, first_release):
    before = session.store.raw
    session.type("damage ann 5")
    places, raw = session.store.places, session.store.raw
    if first_release:
        saved = {"before": before, "digest": blake2b(raw, digest_size=16).digest(), "undo": [[1, "x", 1]], "redo": []}
        history.file_of(places, 1).write_bytes(zlib.compress(msgspec.msgpack.encode(saved)))
    same, edited = History(places, 1, raw), History(places, 1, raw + b"#")
    assert same.snapshot(same.undo[0]) == before
    assert (edited.undo, edited.edited_since) == ((), True)
