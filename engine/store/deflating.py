"""Compressing one version of a file after another, at the cost of only what has changed.

The result is one ordinary zlib stream. Its pieces are compressed apart, so each can be used again as it is.
"""

import zlib
from typing import NamedTuple

PIECE = 8192
_SHORTEST = PIECE // 4  # a shorter one is not used again, so that scraps join up and do not pile up
_REACH = 8 * PIECE  # how far a piece may have moved
_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


class _Piece(NamedTuple):
    plain: bytes
    packed: bytes


class Deflater:
    def __init__(self) -> None:
        self._pieces: list[_Piece] = []

    def compress(self, data: bytes) -> bytes:
        pieces, done = [], 0
        for piece in self._pieces:
            if len(piece.plain) >= _SHORTEST and (at := _place_of(piece.plain, data, done)) >= 0:
                pieces += [*_packed(data[done:at]), piece]
                done = at + len(piece.plain)
        self._pieces = pieces + _packed(data[done:])
        checksum = zlib.adler32(data).to_bytes(4, "big")
        return b"".join([_HEADER, *(piece.packed for piece in self._pieces), _LAST_BLOCK, checksum])


def _place_of(plain: bytes, data: bytes, start: int) -> int:
    return start if data.startswith(plain, start) else data.find(plain, start, start + _REACH + len(plain))


def _packed(data: bytes) -> list[_Piece]:
    pieces = []
    for start in range(0, len(data), PIECE):
        plain, packer = data[start : start + PIECE], zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
        pieces.append(_Piece(plain, packer.compress(plain) + packer.flush(zlib.Z_SYNC_FLUSH)))
    return pieces
