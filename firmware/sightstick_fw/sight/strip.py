"""Turns judged targets into the strip's cells."""

from ..compat import const, micropython, ptr8, ptr32

_LAST = const(5)
_TARGETS = const(34)
_WHO = const(2)
_STRIDE = const(5)
_NO_DATA = const(1)

SEEN = const(0)
HIDDEN = const(1)
DOUBTFUL = const(2)
BLOCKER = const(3)
OFF_TABLE = const(4)


@micropython.viper
def fill(cells: ptr8, start: int, stop: int, cell: int) -> int:
    while start < stop:
        cells[start] = cell
        start += 1
    return 0


@micropython.viper
def paint(w: ptr32, cells: ptr8, blur: int) -> int:
    """A cell for each target. Those within `blur` cells of a change are doubtful."""
    n = 0
    i = _TARGETS
    before = -1
    doubt = 0
    while i <= w[_LAST]:
        who = w[i + _WHO]
        cell = HIDDEN if who > _NO_DATA else DOUBTFUL if who else SEEN
        if cell != before and n:
            doubt = n - blur if n > blur else 0
            while doubt < n:
                cells[doubt] = DOUBTFUL
                doubt += 1
            doubt = n + blur
        cells[n] = DOUBTFUL if n < doubt else cell
        before = cell
        n += 1
        i += _STRIDE
    return 0


@micropython.viper
def compare(w: ptr32, cells: ptr8) -> int:
    """Makes doubtful each cell that a ray beside the first judges otherwise."""
    n = 0
    i = _TARGETS
    while i <= w[_LAST]:
        who = w[i + _WHO]
        if cells[n] != (HIDDEN if who > _NO_DATA else DOUBTFUL if who else SEEN):
            cells[n] = DOUBTFUL
        n += 1
        i += _STRIDE
    return 0


@micropython.viper
def count_seen(w: ptr32) -> int:
    """How many targets are seen before the first that is not."""
    i = _TARGETS
    while i <= w[_LAST] and w[i + _WHO] == 0:
        i += _STRIDE
    return (i - _TARGETS) // _STRIDE
