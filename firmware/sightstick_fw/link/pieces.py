"""How a map travels: as steps that each copy from the stick's old file and then add deflated bytes.

Before deflating, each height of a grid is replaced by its difference from the plane through three
neighbours, and the differences' low bytes are gathered ahead of their high bytes.
"""

import io
import sys
from hashlib import sha256

from ..compat import const, micropython, ptr8, ptr16

_ON_STICK = sys.implementation.name == "micropython"
_inflater = __import__("deflate" if _ON_STICK else "zlib")

# Where to copy from, bytes to copy, the grid's columns (or 0), bytes to add, their deflated size.
STEP = "<IHHHH"
STEP_BYTES = const(12)
WINDOW_BITS = const(9)
BLOCK_HASH_BYTES = const(6)  # a grid is searched at 32,000 offsets for 48 blocks: 4 would collide


def block_hash(block: bytes) -> bytes:
    return sha256(block).digest()[:BLOCK_HASH_BYTES]


def unpack(deflated: bytes, length: int, columns: int) -> "bytes | bytearray":
    if _ON_STICK:
        data = _inflater.DeflateIO(io.BytesIO(deflated), _inflater.RAW, WINDOW_BITS).read(length)
    else:
        data = _inflater.decompressobj(-WINDOW_BITS).decompress(deflated, length)
    if len(data) != length or (columns and length % 2):
        raise ValueError("a piece of the map is malformed")
    if not columns:
        return data
    heights = bytearray(length)
    _add_predictions(data, heights if _ON_STICK else memoryview(heights).cast("H"), length // 2, columns)
    return heights


@micropython.viper
def _add_predictions(differences: ptr8, heights: ptr16, count: int, columns: int) -> int:
    left = 0
    for i in range(count):
        folded = differences[i] | differences[count + i] << 8  # 0, -1, 1, -2 ... as 0, 1, 2, 3 ...
        left += (folded >> 1) ^ (0 - (folded & 1))
        if i > columns:
            left += heights[i - columns] - heights[i - columns - 1]
        left &= 0xFFFF
        heights[i] = left
    return count  # viper cannot be annotated as returning None
