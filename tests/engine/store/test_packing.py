import zlib
from random import Random

from engine.store import packing


def test_each_state_unpacks_whole_and_only_what_changed_is_compressed_again(monkeypatch):
    chance, packer, fresh, afresh = Random(1), packing.Packer(), [], packing._afresh
    data = chance.randbytes(300_000)
    assert [zlib.decompress(packer.compress(one)) for one in (b"", b"a" * 40_000, data)] == [b"", b"a" * 40_000, data]
    monkeypatch.setattr(packing, "_afresh", lambda part: fresh.append(len(part)) or afresh(part))
    for _ in range(20):
        at = chance.choice([100, 200_000])
        data = data[:at] + chance.randbytes(chance.randrange(9)) + data[at + 4 :]
        assert zlib.decompress(packer.compress(data)) == data
    assert sum(fresh) < 20 * len(data) / 6
