"""Who sees whom on a compiled map. Places are millimetres on the table."""

from math import sqrt

from ..compat import const
from ..terrain import AREA, HILL, MARGIN_MM, MAX_HEIGHT_MM, NOTHING, RULES, TICKS, Terrain
from .arithmetic import scaled
from .outlines import cut
from .ray import cast, sight_line
from .strip import BLOCKER, DOUBTFUL, HIDDEN, OFF_TABLE, SEEN, compare, count_seen, fill, paint
from .work import NO_DATA, new_work

__all__ = ["BLOCKER", "DOUBTFUL", "HIDDEN", "NOTHING", "OFF_TABLE", "SEEN", "Sight"]

CLEAR = const(0)
BLOCKED = const(1)
UNKNOWN = const(2)
MARGINAL = const(3)
VERDICTS = ("clear", "blocked", "unknown", "marginal")

MAX_CELLS = const(1000)
# No map says how tall its models are: a hill, an area and a wall are taken to reach this high.
SCENERY_TOPS_MM = (60, 80, 40)

_BY = const(6)
_RULE = const(7)
_QUICK = const(9)
_CUTS = const(10)
_EYE = const(21)
_TARGET = const(22)
_TARGETS = const(34)
_AT = const(1)
_WHO = const(2)
_STRIDE = const(5)

_LEAST_ERROR_MM = 0.5  # covers the rounding by which a ray's targets differ from single lines


class Sight:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.ticks_per_mm = terrain.units_per_mm * TICKS
        self.work = new_work(terrain, 1)
        self._room = 1
        self.blocker = NOTHING
        self.blocked_at_mm = self.seen_to_mm = 0.0
        self.choose(terrain.rule, terrain.eye_m, terrain.target_m)

    def choose(self, rule: str, eye_m: float, target_m: float) -> None:
        if rule not in (RULES if self.terrain.columns else RULES[:2]):
            raise ValueError("this map cannot be played under " + rule)
        self.rule, self.eye_m, self.target_m = rule, eye_m, target_m
        self.work[_RULE] = RULES.index(rule)
        for slot, height_m in (_EYE, eye_m), (_TARGET, target_m):
            height_mm = max(0, min(round(height_m * 1000), MAX_HEIGHT_MM))
            self.work[slot] = scaled(height_mm, 4096, self.terrain.height_step_mm)

    def line(self, x0: float, y0: float, x1: float, y1: float) -> int:
        """CLEAR, BLOCKED or UNKNOWN. Leaves `blocker` and `blocked_at_mm`."""
        who = self._who(x0, y0, x1, y1, 0)
        self._note_blocker(who, _TARGETS)
        return _verdict(who)

    def cause(self) -> "tuple[int, float]":
        """Why the last line was blocked, as a reason from work.py, and that reason's length in mm."""
        return self.work[_TARGETS + _WHO] & 7, self.work[_BY] / self.ticks_per_mm

    def judge(
        self, x0: float, y0: float, x1: float, y1: float, observer_error_mm: float, target_error_mm: float
    ) -> int:
        """As `line`, but MARGINAL if moving the ends by their errors and the map's tolerance changes that.

        `blocker` is then what blocks the line, or nearly does.
        """
        verdict = self.line(x0, y0, x1, y1)
        span = sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)
        if verdict == UNKNOWN or span == 0:
            return verdict
        dx, dy = (x1 - x0) / span, (y1 - y0) / span
        near = observer_error_mm + self.terrain.tolerance_mm
        far = target_error_mm + self.terrain.tolerance_mm
        # Shifted and turned to each side, then slid and stretched each way.
        for x, y in (-dy, dx), (dy, -dx), (dx, dy), (-dx, -dy):
            for other in far, -far:
                for share in 1, 0.5:
                    start = self._beside(x0, y0, x * near * share, y * near * share)
                    end = self._beside(x1, y1, x * other * share, y * other * share)
                    who = self._who(start[0], start[1], end[0], end[1], 1)
                    if _verdict(who) != verdict:
                        if who > NO_DATA:
                            self.line(start[0], start[1], end[0], end[1])
                        return MARGINAL
                    # A gap can only lie part of the way there if something else has begun to block.
                    if verdict == CLEAR or who >> 3 == self.blocker:
                        break
        return verdict

    def sweep(
        self,
        x: float,
        y: float,
        cos: float,
        sin: float,
        pitch_mm: float,
        observer_error_mm: float,
        heading_error_rad: float,
        cells: bytearray,
    ) -> None:
        """Fills cell i for the point (i + 0.5) pitches out. Leaves `seen_to_mm` and `blocker`."""
        terrain, size = self.terrain, len(cells)
        enter, leave = self._on_table(x, y, cos, sin)
        count = min(int(leave / pitch_mm + 0.5), size) if leave > 0 and pitch_mm > 0 else 0
        fill(cells, count, size, OFF_TABLE)
        self.blocker = NOTHING
        self.seen_to_mm = leave
        if count == 0:
            return
        if size > self._room:
            self._make_room(size)
        work, words, grid, scale = self.work, terrain.words, terrain.grid, self.ticks_per_mm
        work[_QUICK] = 1
        reach = (count - 0.5) * pitch_mm
        near = max(observer_error_mm + terrain.tolerance_mm, _LEAST_ERROR_MM) + enter
        x0, y0 = self.ticks(x, y)
        x1, y1 = self.ticks(x + reach * cos, y + reach * sin)

        cast(work, words, grid, x0, y0, x1, y1, count)
        paint(work, cells, int(min(near / pitch_mm + 0.5, size)))
        seen = self._note_view(count, pitch_mm)
        blocker_cell = min(int(self.blocked_at_mm / pitch_mm), seen) if self.blocker != NOTHING else -1

        # One ray on each side. Each also slips along the line, to try the ends of every run.
        far = min(near + heading_error_rad * reach, MARGIN_MM * 10) * scale
        near = min(near, MARGIN_MM * 10) * scale
        dx0, dy0 = int(-sin * near), int(cos * near)
        dx1, dy1 = int(-sin * far) + dy0, int(cos * far) - dx0
        self._cast_beside(x0 + dx0, y0 + dy0, x1 + dx1, y1 + dy1, count, cells)
        self._cast_beside(x0 - dx0, y0 - dy0, x1 - dx1, y1 - dy1, count, cells)

        if seen == size and leave > reach + pitch_mm:
            x1, y1 = self.ticks(x + leave * cos, y + leave * sin)
            cast(work, words, grid, x0, y0, x1, y1, size)
            self._note_view(size, leave / (size - 0.5))
            self.seen_to_mm = max(self.seen_to_mm, reach)
        if blocker_cell >= 0:
            cells[blocker_cell] = BLOCKER
        if enter:
            fill(cells, 0, min(int(enter / pitch_mm + 0.5), size), OFF_TABLE)

    def scenery_at(self, x: float, y: float, z_mm: float, error_mm: float) -> int:
        """The model, area or wall that a dot this high may have hit, or NOTHING."""
        terrain, work = self.terrain, self.work
        if not self.within_reach(x, y):
            return NOTHING
        near = max(error_mm + terrain.tolerance_mm, 1)
        for feature, head, start in terrain.features():
            count = head[8]
            if head[0] == HILL:
                start, count = start + 2 * count, head[9]
            if count and z_mm < SCENERY_TOPS_MM[head[0]]:
                centre = self.ticks(x, y)
                if (
                    max(abs(centre[i] // TICKS - head[1 + i]) for i in (0, 1))
                    > head[4] + near * self.ticks_per_mm / TICKS
                ):
                    continue
                for dx, dy in (1, 0), (0, 1), (0.7, 0.7), (0.7, -0.7):
                    ends = (
                        self._beside(x, y, dx * near, dy * near),
                        self._beside(x, y, -dx * near, -dy * near),
                    )
                    for slot, ticks in enumerate(self.ticks(*ends[0]) + self.ticks(*ends[1])):
                        work[slot] = ticks // TICKS
                    work[4] = 2
                    if (work[0], work[1]) != (work[2], work[3]) and cut(
                        work, terrain.words, start, count, head[0] <= AREA
                    ) > work[_CUTS]:
                        return feature
        return NOTHING

    def within_reach(self, x: float, y: float) -> bool:
        """Whether a line may end here: on the table, or within MARGIN_MM of it."""
        terrain = self.terrain
        return (
            -MARGIN_MM <= x <= terrain.width_mm + MARGIN_MM
            and -MARGIN_MM <= y <= terrain.depth_mm + MARGIN_MM
        )

    def ticks(self, x: float, y: float) -> "tuple[int, int]":
        left, near = self.terrain.origin
        return left * TICKS + round(x * self.ticks_per_mm), near * TICKS + round(y * self.ticks_per_mm)

    def _who(self, x0: float, y0: float, x1: float, y1: float, quick: int) -> int:
        if not (self.within_reach(x0, y0) and self.within_reach(x1, y1)):
            return NO_DATA
        self.work[_QUICK] = quick
        start, end = self.ticks(x0, y0), self.ticks(x1, y1)
        return sight_line(
            self.work, self.terrain.words, self.terrain.grid, start[0], start[1], end[0], end[1]
        )

    def _note_blocker(self, who: int, target: int) -> None:
        self.blocker = who >> 3 if who > NO_DATA else NOTHING
        self.blocked_at_mm = self.work[target + _AT] / self.ticks_per_mm if who > NO_DATA else 0.0

    def _note_view(self, count: int, pitch_mm: float) -> int:
        seen = count_seen(self.work)
        if seen < count:
            self.seen_to_mm = seen * pitch_mm
            self._note_blocker(self.work[_TARGETS + _STRIDE * seen + _WHO], _TARGETS + _STRIDE * seen)
        return seen

    def _beside(self, x: float, y: float, dx: float, dy: float) -> "tuple[float, float]":
        """A place moved, but no farther off the table than it was: the real one is on it."""
        width, depth = self.terrain.width_mm, self.terrain.depth_mm
        return max(min(x, 0), min(x + dx, max(x, width))), max(min(y, 0), min(y + dy, max(y, depth)))

    def _cast_beside(self, x0: int, y0: int, x1: int, y1: int, count: int, cells: bytearray) -> None:
        work = self.work
        left, near = work[13], work[14]
        right, far = left + work[15], near + work[16]
        x0, x1 = max(left, min(x0, right)), max(left, min(x1, right))
        y0, y1 = max(near, min(y0, far)), max(near, min(y1, far))
        cast(work, self.terrain.words, self.terrain.grid, x0, y0, x1, y1, count)
        compare(work, cells)

    def _on_table(self, x: float, y: float, cos: float, sin: float) -> "tuple[float, float]":
        """How far out the ray enters and leaves the table; both 0 if it misses."""
        enter, leave = 0.0, 1e9
        for place, step, size in (x, cos, self.terrain.width_mm), (y, sin, self.terrain.depth_mm):
            if step < 0:
                place, step = size - place, -step
            if step > 1e-6:
                leave = min(leave, (size - place) / step)
                if place < 0:
                    enter = max(enter, -place / step)
            elif not 0 <= place <= size:
                return 0.0, 0.0
        return (enter, leave) if enter < leave < 1e9 and self.within_reach(x, y) else (0.0, 0.0)

    def _make_room(self, targets: int) -> None:
        if targets > MAX_CELLS:
            raise ValueError("too many cells")
        self.work, self._room = new_work(self.terrain, targets), targets
        self.choose(self.rule, self.eye_m, self.target_m)


def _verdict(who: int) -> int:
    return BLOCKED if who > NO_DATA else UNKNOWN if who else CLEAR
