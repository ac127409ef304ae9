"""What stands at a place on the table."""

from ..compat import const, micropython, ptr16, ptr32
from .outlines import cut

_X = const(0)
_Y = const(1)
_TO_X = const(2)
_TO_Y = const(3)
_SPAN = const(4)
_CUTS = const(10)
_WORDS = const(12)

_HILL = const(0)
_WALL = const(2)
_COUNTS = const(8)
_FEATURE_WORDS = const(11)


@micropython.viper
def scenery_near(w: ptr32, plan: ptr16, x: int, y: int, error: int, kinds: int) -> int:
    """The first feature whose model a cross of this radius meets, or -1. `kinds` has a bit for each kind."""
    w[_SPAN] = 2
    start = 0
    feature = 1
    while start < w[_WORDS]:
        kind = plan[start]
        point = start + _FEATURE_WORDS
        count = plan[start + _COUNTS]
        after = point + 2 * (count + plan[start + _COUNTS + 1] + plan[start + _COUNTS + 2])
        if kind == _HILL:
            after += count
            point += 2 * count
            count = plan[start + _COUNTS + 1]
        across = 2 if count and kinds >> kind & 1 else 0
        while across:
            across -= 1
            dx = error * across
            dy = error - dx
            w[_X] = x - dx if x > dx else 0
            w[_Y] = y - dy if y > dy else 0
            w[_TO_X] = x + dx
            w[_TO_Y] = y + dy
            if int(cut(w, plan, point, count, _WALL - kind)) > w[_CUTS]:
                return feature
        start = after
        feature += 1
    return -1
