"""The ray's walk over the bilinear ground.

The grid is mirrored and turned so that the ray runs mostly along axis a, and up both a and b. Places are
in 1/4096 of a cell, a *run* is a distance along a, heights are in 1/4096 of the grid's step, and a slope is
a height for each cell of run.
"""

from ..compat import const, micropython, ptr16, ptr32
from .arithmetic import scaled

_LAST = const(5)
_QUICK = const(9)
_COLUMNS = const(18)
_ROWS = const(19)
_TARGET = const(22)
_EYE_Z = const(23)
_A = const(24)
_B = const(25)
_TURN = const(26)  # b for each a, times 2**24
_CORNER = const(27)  # the grid's index where a and b are 0
_A_STEP = const(28)  # and its steps, plus _BIAS
_B_STEP = const(29)
_LAST_A = const(30)  # the last cell that the ray enters
_LAST_B = const(31)
_ON_EDGE = const(32)  # 1 if the ray runs between two rows of cells
_MISSED = const(33)  # 1 if the last walk crossed a missing cell
_TARGETS = const(34)
_AT = const(1)
_WHO = const(2)
_RUN = const(3)
_NOTE = const(4)
_STRIDE = const(5)

_NO_DATA = const(1)
_RISING_GROUND = const(2)

_RISE = const(1)
_FALL = const(-1)
_HEIGHT = const(0)
_HORIZON = const(2)

_BIAS = const(1 << 29)
_STEEPEST = const(1 << 29)
_SKY = const(3 << 27)  # above any target on any ground
_GRAZE = const(128)  # 3 mm of height: ground must rise past rounding to block
_CLEARANCE = const(1024)  # 25 mm: rounding must not break one part below a wood's top into two


@micropython.viper
def aim(w: ptr32, a: int, b: int, to_a: int, to_b: int) -> int:
    """Lays the ray between two places on the grid, each given as x and y. Returns its run."""
    a_step = 1
    b_step = w[_COLUMNS]
    a_cells = w[_COLUMNS] - 1
    b_cells = w[_ROWS] - 1
    corner = 0
    if to_a < a:
        a = (a_cells << 12) - a
        to_a = (a_cells << 12) - to_a
        corner = a_cells
        a_step = -1
    if to_b < b:
        b = (b_cells << 12) - b
        to_b = (b_cells << 12) - to_b
        corner += b_cells * b_step
        b_step = 0 - b_step
    if to_b - b > to_a - a:
        a, b = b, a
        to_a, to_b = to_b, to_a
        a_step, b_step = b_step, a_step
        b_cells = a_cells
    if to_a == a:
        return 0
    last_b = (to_b - 3 if to_b - 3 > b + 2 else b + 2) >> 12
    w[_A] = a
    w[_B] = b
    w[_TURN] = int(scaled(to_b - b, 1 << 24, to_a - a))
    w[_CORNER] = corner
    w[_A_STEP] = a_step + _BIAS
    w[_B_STEP] = b_step + _BIAS
    w[_LAST_A] = (to_a - 1) >> 12
    w[_LAST_B] = last_b if last_b < b_cells else b_cells - 1
    w[_ON_EDGE] = 1 if b == to_b and b & 4095 == 0 and b > 0 and last_b < b_cells else 0
    return to_a - a


@micropython.viper
def slope_to(w: ptr32, height: int, run: int) -> int:
    """From the eye. It is rounded up, so that the line never ends below its target."""
    rise = height - w[_EYE_Z]
    size = rise if rise > 0 else 0 - rise
    slope = _STEEPEST if size >> 17 >= run else int(scaled(size, 4096, run))
    return slope + 1 if rise > 0 else 0 - slope


@micropython.viper
def walk(w: ptr32, grid: ptr16, run: int, stop: int, slope: int, lift: int, task: int) -> int:
    """Follows the ground, raised by `lift`, from `run` to `stop`, a piece of one cell at a time.

    RISE and FALL return where it is first above, or clearly below, the line from the eye; or else -1.
    HEIGHT returns its height at `run`, or 0 if that is missing.
    HORIZON lifts the line over all that it meets, and so judges every target in one pass.
    """
    start_a = w[_A]
    a_step = w[_A_STEP] - _BIAS
    b_step = w[_B_STEP] - _BIAS
    turn_high = w[_TURN] >> 12
    turn_low = w[_TURN] & 4095
    base = w[_EYE_Z]
    target = _TARGETS
    goal = w[target + _RUN] if task == _HORIZON else stop
    w[_MISSED] = 0
    found = -1
    crest = 0
    ground = 0  # at `run`; 0 until a piece of no length has measured it
    before = 0  # the line there
    b = 0
    end = run
    while True:
        cells = end >> 12
        part = end & 4095
        end_b = w[_B] + turn_high * cells + ((turn_low * cells + turn_high * part + 2048) >> 12)
        if end == run:
            b = end_b
        column = (start_a + run) >> 12
        if column > w[_LAST_A]:
            column = w[_LAST_A]
        row = (b + 2) >> 12  # rounding must not lead into a cell whose corner is only touched
        if row >= w[_LAST_B]:
            row = w[_LAST_B]
        elif end_b - (row << 12) > 4098:
            end = run + ((row << 12) + 4096 - b) * (end - run) // (end_b - b)
            end_b = (row << 12) + 4096
            cells = end >> 12
            part = end & 4095
        line = base + slope * cells + (slope >> 12) * part + (((slope & 4095) * part) >> 12)
        i = w[_CORNER] + column * a_step + row * b_step
        h00 = grid[i]
        h10 = grid[i + a_step]
        h01 = grid[i + b_step]
        h11 = grid[i + a_step + b_step]
        if w[_ON_EDGE] and (grid[i - b_step] == 0 or grid[i - b_step + a_step] == 0):
            h00 = 0

        height = 0
        # Where the whole cell lies under the line, its ground need not be found.
        i = ((line if line < before else before) - lift) >> 12 if task == _RISE and end > run else 0
        if ((h00 - 1) | (h10 - 1) | (h01 - 1) | (h11 - 1)) < 0:
            if task == _HEIGHT:
                return 0
            w[_MISSED] = 1
        elif i <= 0 or ((h00 - i) & (h10 - i) & (h01 - i) & (h11 - i)) >= 0:
            if ground == 0 and end > run:
                end = run
                continue
            twist = h00 - h10 - h01 + h11
            i = start_a + end - (column << 12)
            across = ((h01 - h00) << 12) + twist * i
            height = (h00 << 12) + (h10 - h00) * i
            i = end_b - (row << 12)
            height += (across >> 12) * i + (((across & 4095) * i) >> 12)
            if height < 1:
                height = 1
            gap = height + lift - line - _GRAZE
            if task == _HORIZON:
                if gap + _GRAZE > 0 and end > 0:
                    base = w[_EYE_Z]
                    slope = (height - base) // end
                    i = height - base - slope * end
                    if slope >= 1 << 17 or slope < -(1 << 17):
                        slope = _STEEPEST if slope > 0 else 0 - _STEEPEST
                    else:
                        slope = (slope << 12) + ((i << 5) // (end >> 7) if end >> 19 else (i << 12) // end)
                    line = height
                    gap = 0 - _GRAZE
                    crest = w[target]
            elif task == _HEIGHT:
                return height
            else:
                if task == _FALL:
                    gap = 0 - gap - _CLEARANCE
                    twist = 0 - twist
                if gap > 0:
                    if w[_QUICK] or end - run < 2:
                        return end
                    found = stop = goal = end
                    end = (run + end) >> 1
                    continue
            # Over a piece the gap is a parabola. Halve the piece while its top might reach the line.
            if twist < 0:
                i = end - run
                bulge = (0 - twist) * ((i * (end_b - b)) >> 12)
                change = height - ground - (slope >> 12) * i - (((slope & 4095) * i) >> 12)
                if task == _FALL:
                    change = 0 - change
                if change < 0:
                    change = 0 - change
                    gap += change
                if bulge > change + _GRAZE and gap + ((bulge - change) >> 2) > 0:
                    end = (run + end) >> 1
                    continue

        if task == _HORIZON:
            if line > _SKY or line < 0:
                base = line
                slope = 0
            if end == goal:
                if height:
                    w[target + _NOTE] = height + w[_TARGET]
                if height and line > height + w[_TARGET] + _GRAZE:
                    w[target + _AT] = crest
                    w[target + _WHO] = _RISING_GROUND
                else:
                    w[target + _WHO] = w[_MISSED] * _NO_DATA
                if target == w[_LAST]:
                    return -1
                target += _STRIDE
                goal = w[target + _RUN]
        elif end >= stop:
            return found
        run = end
        b = end_b
        ground = height
        before = line
        end = ((start_a + run) | 4095) + 1 - start_a
        if end > goal:
            end = goal
