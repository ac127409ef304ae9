"""Areas and walls, under every rule."""

from ..compat import const, micropython, ptr16, ptr32
from .arithmetic import scaled
from .ground import slope_to, walk
from .outlines import cut
from .work import shade

_SPAN = const(4)
_LAST = const(5)
_BY = const(6)
_RULE = const(7)
_QUICK = const(9)
_CUTS = const(10)
_STEP_MM = const(20)
_EYE = const(21)
_TARGET = const(22)
_MISSED = const(33)
_TARGETS = const(34)
_AT = const(1)
_WHO = const(2)
_RUN = const(3)
_NOTE = const(4)
_STRIDE = const(5)

_AREA = const(1)
_SEE_INTO = const(5)
_HEIGHT_MM = const(6)
_COUNTS = const(8)
_FEATURE_WORDS = const(11)
_ELEVATION = const(2)
_NO_DATA = const(1)
_THROUGH = const(3)
_DEEP_INSIDE = const(4)
_CONTACT = const(5)
_RISE = const(1)
_FALL = const(-1)


@micropython.viper
def shade_screen(w: ptr32, plan: ptr16, grid: ptr16, start: int, feature: int) -> int:
    area = 1 if plan[start] == _AREA else 0
    end = int(cut(w, plan, start + _FEATURE_WORDS, plan[start + _COUNTS], area))
    see = plan[start + _SEE_INTO] << 4
    height_mm = (plan[start + _HEIGHT_MM] << 16) + plan[start + _HEIGHT_MM + 1]
    who = feature << 3
    i = w[_CUTS]
    while i < end:
        near = w[i]
        far = w[i + 1]
        i += 2
        if (area and far == near) or (area == 0 and far <= see):
            continue
        if area == 0 and near < see:
            near = see
        if w[_RULE] == _ELEVATION:
            shade_below(w, grid, near, far, see, height_mm, who + (_THROUGH if area else _CONTACT))
        elif area == 0:
            shade(w, near + see, near, who + _CONTACT, 0)
        else:
            if near > 0:
                shade(w, far, near, who + _THROUGH, far - near)
            if far - near > see:
                shade(w, near + see, near, who + _DEEP_INSIDE, far - near)
    return 0


@micropython.viper
def shade_below(w: ptr32, grid: ptr16, near: int, far: int, see: int, height_mm: int, who: int) -> int:
    """Judges a stretch or a contact by its parts that lie below the feature's top."""
    span = w[_SPAN]
    whole = w[w[_LAST] + _RUN]
    lift = int(scaled(height_mm, 4096, w[_STEP_MM]))
    near_run = int(scaled(near, whole, span))
    far_run = int(scaled(far, whole, span))
    see_run = int(scaled(see, whole, span)) if see < span else whole
    i = _TARGETS - _STRIDE
    while i < w[_LAST]:
        i += _STRIDE
        if w[i] <= near or w[i + _NOTE] == 0 or w[i + _AT] <= near or (w[_QUICK] and w[i + _WHO] > _NO_DATA):
            continue
        run = w[i + _RUN]
        slope = int(slope_to(w, w[i + _NOTE], run))
        start = near_run if near_run < run else run
        stop = far_run if far_run < run else run
        outside = run - see_run if run - see_run > start else start  # where see_into from the target ends
        deep = w[i] - see > near
        reason = who
        found = -1
        if who & 7 == _CONTACT:
            if deep:
                found = int(walk(w, grid, start, stop if stop < outside else outside, slope, lift, _RISE))
        else:
            if near == 0 and w[_EYE] < lift:
                limit = stop if stop < see_run else see_run
                start = int(walk(w, grid, 0, limit, slope, lift, _FALL))
                if start < 0:
                    if far <= see or w[i] <= see:
                        continue
                    start = limit
                    if w[_MISSED] == 0:
                        found = 0
                        reason = who - _THROUGH + _DEEP_INSIDE
            if found < 0 and (far < w[i] or w[_TARGET] >= lift):
                found = int(walk(w, grid, start, stop, slope, lift, _RISE))
            elif found < 0:
                if deep and start <= outside:
                    found = int(walk(w, grid, start, outside, slope, lift, _RISE))
                    reason = who - _THROUGH + _DEEP_INSIDE
                    start = outside
                if found < 0:
                    found = int(walk(w, grid, start, stop, slope, lift, _RISE))
                    reason = who
                    if found >= 0 and int(walk(w, grid, found, stop, slope, lift, _FALL)) < 0:
                        found = -1
        if found >= 0:
            at = near if found <= near_run else int(scaled(found, span, whole))
            if at < w[i + _AT]:
                w[i + _AT] = at
                w[i + _WHO] = reason
                w[_BY] = (far if far < w[i] else w[i]) - near
    return 0
