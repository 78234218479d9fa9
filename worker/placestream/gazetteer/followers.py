"""Which words may follow a phrase in a longer one, as a set of bits.

Most phrases have a follower or two, and a narrow set is enough. "The" and "san" have hundreds, and get a wide one,
which lies above the narrow bits. A word has a bit in each, so `followers & follower_bits(word)` tests either.
"""

from zlib import crc32

NARROW_BITS, WIDE_BITS = 31, 2048
WIDE_BYTES = WIDE_BITS // 8
ANY_FOLLOWER = (1 << NARROW_BITS + WIDE_BITS) - 1

_BITS = [1 << code % NARROW_BITS | 1 << NARROW_BITS + code for code in range(WIDE_BITS)]


def follower_code(word: str) -> int:
    """Its bit in a wide set. Its bit in a narrow one is this modulo `NARROW_BITS`."""
    return crc32(word.encode("utf-8", "surrogatepass")) % WIDE_BITS


def follower_bits(word: str) -> int:
    return _BITS[follower_code(word)]
