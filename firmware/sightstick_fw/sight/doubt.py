"""Whether a verdict holds when the line's ends are moved. Places and errors are in ticks."""

from ..compat import const, micropython, ptr16, ptr32
from .arithmetic import length
from .ray import sight_line

_RULE = const(7)
_QUICK = const(9)
_LEFT = const(13)
_WIDTH = const(15)
_ELEVATION = const(2)
_NO_DATA = const(1)


@micropython.viper
def on_table(w: ptr32, ticks: int, axis: int) -> int:
    """The nearest coordinate on the table, where every real end is."""
    low = w[_LEFT + axis]
    high = low + w[_WIDTH + axis]
    return low if ticks < low else high if ticks > high else ticks


@micropython.viper
def waver(
    w: ptr32, plan: ptr16, grid: ptr16, x: int, y: int, to_x: int, to_y: int, near: int, far: int, who: int
) -> int:
    """The WHO of a nearby line whose verdict is not that of `who`, or else -1.

    The line is shifted and turned to each side, then slid and stretched each way.
    """
    dx = (to_x - x) >> 4
    dy = (to_y - y) >> 4
    span = int(length(dx, dy))
    way_x = (0 - dy << 14) // span if span else 1024
    way_y = (dx << 14) // span if span else 0
    w[_QUICK] = 1
    for probe in range(8):
        shift = 10
        while shift < 12:
            x0 = on_table(w, x + (way_x * near >> shift), 0)
            y0 = on_table(w, y + (way_y * near >> shift), 1)
            x1 = on_table(w, to_x + (way_x * far >> shift), 0)
            y1 = on_table(w, to_y + (way_y * far >> shift), 1)
            other = int(sight_line(w, plan, grid, x0, y0, x1, y1))
            if other != who and (other <= _NO_DATA or who <= _NO_DATA):
                w[_QUICK] = 0
                return int(sight_line(w, plan, grid, x0, y0, x1, y1)) if other > _NO_DATA else other
            # A sliver may lie between, so try half as far. Over heights that is dear, and is done
            # only where the blocker has changed.
            shift += 2 if w[_RULE] == _ELEVATION and other >> 3 == who >> 3 else 1
        far = 0 - far
        if probe == 3:
            way_x, way_y = way_y, 0 - way_x
        elif probe & 1:
            way_x = 0 - way_x
            way_y = 0 - way_y
    return -1
