"""Hills under the `traditional` and `low-ground` rules."""

from ..compat import const, micropython, ptr16, ptr32
from .arithmetic import length, scaled
from .outlines import cut, overreach
from .work import shade

_X = const(0)
_Y = const(1)
_TO_X = const(2)
_TO_Y = const(3)
_SPAN = const(4)
_LAST = const(5)
_RULE = const(7)
_CREST = const(8)
_CUTS = const(10)
_TARGETS = const(34)
_NOTE = const(4)
_STRIDE = const(5)

_COUNTS = const(8)
_FEATURE_WORDS = const(11)
_THROUGH = const(3)
_CONTACT = const(5)
_MODEL_SHOULDER = const(6)
_LOW_SHOULDER = const(7)


@micropython.viper
def foot_of(w: ptr32, plan: ptr16, summit: int) -> int:
    """How many ticks along the ray the summit's perpendicular falls."""
    dx = w[_TO_X] - w[_X]
    dy = w[_TO_Y] - w[_Y]
    along = dx * (plan[summit] - w[_X]) + dy * (plan[summit + 1] - w[_Y])
    if along < 0:
        return 0 - int(scaled(0 - along, w[_SPAN], dx * dx + dy * dy))
    foot = int(scaled(along, w[_SPAN], dx * dx + dy * dy))
    return 1 if along and foot == 0 else foot


@micropython.viper
def mark_ridge_crest(w: ptr32, plan: ptr16, point: int, count: int, feature: int) -> int:
    """Notes the targets within `crest` of a ridge. Returns 1 if the observer is."""
    crest = w[_CREST]
    dx = w[_TO_X] - w[_X]
    dy = w[_TO_Y] - w[_Y]
    band = crest * ((w[_SPAN] >> 4) + 1)
    halves = (w[_LAST] - _TARGETS) // _STRIDE * 2 + 1
    stop = point + 2 * count - 2
    while point < stop:
        x = w[_X] - plan[point]
        y = w[_Y] - plan[point + 1]
        ex = plan[point + 2] - plan[point]
        ey = plan[point + 3] - plan[point + 1]
        point += 2
        side = dx * y - dy * x
        other = dx * (y - ey) - dy * (x - ex)
        if (side > band and other > band) or (side + band < 0 and other + band < 0):
            continue
        beside = int(scaled(int(length(ex, ey)), crest, 16))
        px = x
        py = y
        i = _TARGETS - _STRIDE  # the observer comes first
        half = -1
        while i <= w[_LAST]:
            along = px * ex + py * ey
            side = px * ey - py * ex
            if side <= beside and side + beside >= 0:
                if along >= ex * ex + ey * ey:
                    px -= ex
                    py -= ey
                if (along > 0 and along < ex * ex + ey * ey) or px * px + py * py <= crest * crest:
                    if half < 0:
                        return 1
                    w[i + _NOTE] = feature
            i += _STRIDE
            half += 2
            px = x + dx * half // halves
            py = y + dy * half // halves
    return 0


@micropython.viper
def shade_hill(w: ptr32, plan: ptr16, start: int, feature: int) -> int:
    summit = start + _FEATURE_WORDS
    summits = plan[start + _COUNTS]
    model = summit + 2 * summits
    model_points = plan[start + _COUNTS + 1]
    low = model + 2 * model_points
    low_points = plan[start + _COUNTS + 2] if w[_RULE] else 0
    valley = low + 2 * plan[start + _COUNTS + 2]
    crest = w[_CREST] << 4
    who = feature << 3
    cuts = w[_CUTS]

    if summits > 1 and (model_points or low_points):
        if int(mark_ridge_crest(w, plan, summit, summits, feature)):
            return 0
        if int(cut(w, plan, summit, summits, 0)) > cuts:
            shade(w, w[cuts], w[cuts], who + _CONTACT, 0)
    end = int(cut(w, plan, model, model_points, 1)) if model_points else cuts

    foot = int(foot_of(w, plan, summit))
    i = cuts
    while i < end and summits == 1:
        near = w[i] if w[i] > foot - crest else foot - crest
        far = w[i + 1] if w[i + 1] < foot + crest else foot + crest
        if near == 0 and far >= 0:
            return 0
        target = w[_LAST]
        while near <= far and target >= _TARGETS and w[target] >= near:
            if w[target] <= far:
                w[target + _NOTE] = feature
            target -= _STRIDE
        i += 2

    i = cuts
    while i < end:
        if w[i] > 0 and w[i + 1] > w[i]:
            shade(w, w[i + 1], w[i], who + _THROUGH, w[i + 1] - w[i])
            break
        i += 2

    while summit < model:
        if foot > 0 and foot < w[_SPAN]:
            # With neither end on the model, such a line has a stretch inside it that blocks sooner.
            by = int(overreach(w, plan, summit, model, model_points)) if end > cuts else 0
            if by:
                shade(w, foot, foot, who + _MODEL_SHOULDER, by)
            elif low_points:
                by = int(overreach(w, plan, summit, low, low_points))
                if by > plan[valley] << 4:
                    shade(w, foot if foot > crest else foot + crest, foot, who + _LOW_SHOULDER, by)
        summit += 2
        valley += 1
        if summit < model:
            foot = int(foot_of(w, plan, summit))
    return 0
