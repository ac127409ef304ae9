"""The work array, through which the kernels share one ray and the targets along it.

Viper reads its items as unsigned, so none is ever negative. It folds only a module's own constants,
so each kernel module repeats the slots that it uses, and a test holds them equal.

 0 X, Y, TO_X, TO_Y   the ray's ends, in units
 4 SPAN               its length, in ticks
 5 LAST               where the last target is in this array
 6 BY                 by how much the blocker blocks, in ticks
 7 RULE, CREST        an index into RULES; units
 9 QUICK              1 if only verdicts are wanted, and not the nearest blocker's exact place
10 CUTS, EVENTS       where two scratch lists are in this array
12 WORDS              the length of the plan
13 LEFT, NEAR, WIDTH, DEPTH, EDGE   the table in the box, and how far off it ground is known, in ticks
18 COLUMNS, ROWS, STEP_MM           the grid
21 EYE, TARGET, EYE_Z               heights, in 1/4096 of a step
24 to 33              the ray's way over the grid (ground.py)

From TARGETS on, five items for each target, nearest first:
DISTANCE (ticks); AT, where its blocker lies; WHO, blocker * 8 + reason, or 0 if it is seen;
RUN, its place in the walk over the grid; and NOTE, its height or else the hill whose crest it is on.
"""

from array import array

from ..compat import const, micropython, ptr32
from ..terrain import MAX_UNITS, TICKS, Terrain

EDGE_MM = const(15)  # an end this near to the table stands on the ground at its edge

# Why a target is not seen.
NO_DATA = const(1)
RISING_GROUND = const(2)
THROUGH = const(3)
DEEP_INSIDE = const(4)
CONTACT = const(5)
MODEL_SHOULDER = const(6)
LOW_SHOULDER = const(7)

_LAST = const(5)
_BY = const(6)
_CREST = const(8)
_CUTS = const(10)
_TARGETS = const(34)
_AT = const(1)
_WHO = const(2)
_NOTE = const(4)
_STRIDE = const(5)


def new_work(terrain: Terrain, targets: int, spare: "array[int] | None" = None) -> "array[int]":
    """Takes over `spare` if that is big enough, since a heap long in use may have no gap for another."""
    cuts = _TARGETS + _STRIDE * targets
    events = cuts + 2 * terrain.most_points + 4
    size = events + 2 * terrain.most_points + 2
    work = spare if spare and len(spare) >= size else array("i", range(size))
    for slot in range(size):
        work[slot] = 0
    work[_CREST] = min(round(terrain.crest_mm * terrain.units_per_mm), MAX_UNITS)
    table = [
        round(mm * (terrain.units_per_mm * TICKS)) for mm in (terrain.width_mm, terrain.depth_mm, EDGE_MM)
    ]
    slots = [cuts, events, terrain.word_count] + [units * TICKS for units in terrain.origin] + table
    for slot, value in enumerate(slots + [terrain.columns, terrain.rows, terrain.height_step_mm]):
        work[_CUTS + slot] = value
    return work


@micropython.viper
def shade(w: ptr32, beyond: int, at: int, who: int, by: int) -> int:
    """Hides every target past `beyond`, unless something nearer does or it is on this hill's crest."""
    i = w[_LAST]
    feature = who >> 3
    while i >= _TARGETS and w[i] > beyond:
        if at < w[i + _AT] and w[i + _NOTE] != feature:
            w[i + _AT] = at
            w[i + _WHO] = who
            w[_BY] = by
        i -= _STRIDE
    return 0
