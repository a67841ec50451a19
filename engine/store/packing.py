"""Compressing one state after another, when most of each is as it was in the last.

A long campaign is nearly all finished rooms, and compressing them again would take longer than the rest of a command.
"""

import zlib

_PIECE, _CLUE = 16_384, 64  # bytes
_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


class Packer:
    """Its output is an ordinary zlib stream, of pieces that each stand alone and so can be used again."""

    def __init__(self) -> None:
        self._pieces: list[tuple[bytes, bytes]] = []  # of the last, plain and compressed

    def compress(self, data: bytes) -> bytes:
        pieces, done = [], 0
        for plain, packed in self._pieces:
            at = data.find(plain[:_CLUE], done) if len(plain) == _PIECE else -1
            if at >= 0 and data.startswith(plain, at):
                pieces += [*_afresh(data[done:at]), (plain, packed)]
                done = at + len(plain)
        self._pieces = pieces + _afresh(data[done:])
        return b"".join([_HEADER, *(packed for _, packed in self._pieces), _LAST_BLOCK, zlib.adler32(data).to_bytes(4)])


def _afresh(data: bytes) -> list[tuple[bytes, bytes]]:
    pieces = []
    for start in range(0, len(data), _PIECE):
        plain, deflater = data[start : start + _PIECE], zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
        pieces.append((plain, deflater.compress(plain) + deflater.flush(zlib.Z_SYNC_FLUSH)))
    return pieces
