import zlib
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from engine.store import deflating
from engine.store.deflating import PIECE, Deflater

TEXT = Random(1).randbytes(6 * PIECE).hex().encode()
LENGTHS = st.sampled_from([0, 1, 40, PIECE - 1, PIECE, 10 * PIECE, len(TEXT)])


@given(st.lists(st.tuples(st.integers(0, len(TEXT)), LENGTHS, LENGTHS), max_size=6))
def test_each_version_is_an_ordinary_zlib_stream(splices):
    deflater, data = Deflater(), TEXT
    for at, cut, added in [(0, 0, 0), *splices]:
        data = data[:at] + TEXT[:added] + data[at + cut :]
        assert zlib.decompress(deflater.compress(data)) == data


def test_only_what_changed_is_compressed_again_however_long_play_goes_on(monkeypatch):
    deflater, data, chance, sizes = Deflater(), TEXT, Random(2), []
    deflater.compress(data)
    pack = deflating._packed
    monkeypatch.setattr(deflating, "_packed", lambda part: sizes.append(len(part)) or pack(part))
    for _ in range(200):
        sizes.clear()
        at = chance.randrange(len(data))
        data = data[:at] + b"hp = 7" + data[at + 2 :]
        packed = deflater.compress(data)
        assert sum(sizes) < 4 * PIECE
    assert len(packed) < 1.1 * len(zlib.compress(data, 1))
