"""One ray judges every target along it: a single line, or a strip of LEDs. Its ends are in ticks."""

from ..compat import const, micropython, ptr16, ptr32
from .arithmetic import length, scaled
from .ground import aim, slope_to, walk
from .hills import shade_hill
from .screens import shade_screen

_X = const(0)
_Y = const(1)
_TO_X = const(2)
_TO_Y = const(3)
_SPAN = const(4)
_LAST = const(5)
_RULE = const(7)
_QUICK = const(9)
_WORDS = const(12)
_LEFT = const(13)
_WIDTH = const(15)
_EDGE = const(17)
_COLUMNS = const(18)
_EYE = const(21)
_TARGET = const(22)
_EYE_Z = const(23)
_MISSED = const(33)
_TARGETS = const(34)
_AT = const(1)
_WHO = const(2)
_RUN = const(3)
_NOTE = const(4)
_STRIDE = const(5)

_HILL = const(0)
_RADIUS = const(3)
_COUNTS = const(8)
_FEATURE_WORDS = const(11)
_ELEVATION = const(2)
_NO_DATA = const(1)
_RISING_GROUND = const(2)
_RISE = const(1)
_HEIGHT = const(0)
_HORIZON = const(2)
_STEEPEST = const(1 << 29)
_NOWHERE = const(1 << 29)


@micropython.viper
def on_grid(w: ptr32, ticks: int, axis: int) -> int:
    """A coordinate in 1/4096 of a cell, or -1 off the table. Within rounding of a sample, that sample."""
    size = w[_WIDTH + axis]
    cells = (w[_COLUMNS + axis] - 1) << 12
    ticks -= w[_LEFT + axis]
    if ticks + w[_EDGE] < 0 or ticks > size + w[_EDGE]:
        return -1
    if ticks <= 0 or ticks >= size:
        return cells if ticks > 0 else 0
    place = (int(scaled(ticks, 2 * cells, size)) + 1) >> 1
    slack = cells // size + 1
    return (place + 2048) >> 12 << 12 if (place + slack) & 4095 <= 2 * slack else place


@micropython.viper
def shade_ground(w: ptr32, grid: ptr16, x: int, y: int, to_x: int, to_y: int) -> int:
    """Judges the targets by the ground alone, between places on the grid. Returns 0 if that settles them."""
    last = w[_LAST]
    run = int(aim(w, x, y, to_x, to_y)) if (x | y | to_x | to_y) >= 0 else -1
    if run == 0:
        return 0
    height = int(walk(w, grid, 0, 0, 0, 0, _HEIGHT)) if run > 0 else 0
    halves = (last - _TARGETS) // _STRIDE * 2 + 1
    each = run // halves
    rest = run - each * halves
    half = 1
    i = _TARGETS
    while i <= last:
        w[i + _WHO] = _NO_DATA
        w[i + _RUN] = each * half + rest * half // halves if height else 0
        half += 2
        i += _STRIDE
    if height == 0:
        return 0
    w[_EYE_Z] = height + w[_EYE]
    if last > _TARGETS:
        walk(w, grid, 0, run, 0 - _STEEPEST, 0, _HORIZON)
        return 1
    height = int(walk(w, grid, run, run, 0, 0, _HEIGHT))
    if height == 0:
        return 0
    w[last + _NOTE] = height + w[_TARGET]
    found = int(walk(w, grid, 0, run, int(slope_to(w, height + w[_TARGET], run)), 0, _RISE))
    if found < 0:
        w[last + _WHO] = w[_MISSED] * _NO_DATA
    else:
        w[last + _WHO] = _RISING_GROUND
        w[last + _AT] = int(scaled(found, w[_SPAN], run))
    return 1


@micropython.viper
def cast(w: ptr32, plan: ptr16, grid: ptr16, x: int, y: int, to_x: int, to_y: int, count: int) -> int:
    """Judges `count` targets, half a pitch out and then a pitch apart, with the last at the ray's end."""
    w[_X] = (x + 8) >> 4
    w[_Y] = (y + 8) >> 4
    w[_TO_X] = (to_x + 8) >> 4
    w[_TO_Y] = (to_y + 8) >> 4
    dx = w[_TO_X] - w[_X]
    dy = w[_TO_Y] - w[_Y]
    span = int(length(dx, dy))
    w[_SPAN] = span
    i = _TARGETS
    half = 1
    halves = 2 * count - 1
    while half <= halves:
        w[i] = span * half // halves
        w[i + _AT] = _NOWHERE
        w[i + _WHO] = 0
        w[i + _NOTE] = 0
        half += 2
        i += _STRIDE
    w[_LAST] = i - _STRIDE
    if span == 0:
        return 0

    rule = w[_RULE]
    if rule == _ELEVATION:
        x = int(on_grid(w, x, 0))
        y = int(on_grid(w, y, 1))
        if int(shade_ground(w, grid, x, y, int(on_grid(w, to_x, 0)), int(on_grid(w, to_y, 1)))) == 0:
            return 0

    start = 0
    feature = 1
    while start < w[_WORDS] and not (w[_QUICK] and w[_TARGETS + _WHO] > _NO_DATA and count == 1):
        x = plan[start + 1] - w[_X]
        y = plan[start + 2] - w[_Y]
        reach = plan[start + (_RADIUS if rule else _RADIUS + 1)] * ((span >> 4) + 1)
        side = dx * y - dy * x
        along = dx * x + dy * y
        if side <= reach and side + reach >= 0 and along + reach >= 0 and along - reach <= dx * dx + dy * dy:
            if plan[start] != _HILL:
                shade_screen(w, plan, grid, start, feature)
            elif rule != _ELEVATION:
                shade_hill(w, plan, start, feature)
        i = start + _COUNTS
        start += plan[i] if plan[start] == _HILL else 0
        start += _FEATURE_WORDS + 2 * (plan[i] + plan[i + 1] + plan[i + 2])
        feature += 1
    return 0


@micropython.viper
def sight_line(w: ptr32, plan: ptr16, grid: ptr16, x: int, y: int, to_x: int, to_y: int) -> int:
    """Returns the target's WHO. The verdict is always taken from the same end, so both ends round alike."""
    who = 0
    at = 0
    if x > to_x or (x == to_x and y > to_y):
        eye = w[_EYE]
        quick = w[_QUICK]
        w[_EYE] = w[_TARGET]
        w[_TARGET] = eye
        w[_QUICK] = 1
        cast(w, plan, grid, to_x, to_y, x, y, 1)
        w[_TARGET] = w[_EYE]
        w[_EYE] = eye
        w[_QUICK] = quick
        who = w[_TARGETS + _WHO]
        if quick or who <= _NO_DATA:
            return who
        at = w[_SPAN] - w[_TARGETS + _AT]
    cast(w, plan, grid, x, y, to_x, to_y, 1)
    if who > _NO_DATA and w[_TARGETS + _WHO] <= _NO_DATA:
        w[_TARGETS + _WHO] = who
        w[_TARGETS + _AT] = at
    return w[_TARGETS + _WHO]
