"""The shots of a survey so far, and the map that they make."""

from ..terrain import AREA, HILL, WALL
from ..terrain.pack import pack_plan
from . import outline
from .low_ground import low_ground_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_FEATURES = 30
MAX_SHOTS = 200
MAX_FEATURE_SHOTS = 24
SUMMIT, EDGE = "summit", "edge"
# What each kind becomes, how far troops see into it on the ground, and its height: a map file's defaults.
KINDS = {
    "hill": (HILL, 0, 30),
    "wood": (AREA, 45.72, 15),
    "village": (AREA, 45.72, 8),
    "wall": (WALL, 18.288, 2),
}
_SAME_POINT_MM = 15
_SUMMIT_MARGIN_MM = 2
_LEAST_TOLERANCE_MM, _MOST_TOLERANCE_MM = 5, 20


class Feature:
    def __init__(self, kind: str, name: str) -> None:
        self.kind, self.name = kind, name
        self.summit: list[complex] = []
        self.edge: list[complex] = []

    def shape(self) -> "list[complex]":
        """Raises ValueError, saying what to shoot, if there is none yet."""
        fewest = 2 if self.kind == "wall" else 3
        if len(self.edge) < fewest:
            raise ValueError("%s needs %d points or more" % (self.name, fewest))
        if self.kind == "wall":
            return self.edge
        ring = (outline.straight if self.kind == "village" else outline.rounded)(self.edge)
        if not ring:
            raise ValueError("%s is flat. SIGHT its other side" % self.name)
        if not all(outline.holds(ring, point, _SUMMIT_MARGIN_MM) for point in self.summit):
            raise ValueError("The summit is outside. SIGHT the edge beyond it, or undo")
        return ring


class Notebook:
    """A step is [kind] where a feature begins, or [SUMMIT or EDGE, x, y]. Refusals are ValueErrors.

    `options` are those of `pack_plan`, but for the name.
    """

    def __init__(self, options: "dict[str, Any]", steps: "list[list[Any]] | None" = None) -> None:
        self.options, self.steps = options, steps or [["hill"]]
        self.current = self.features()[-1]

    @property
    def shot_count(self) -> int:
        return sum(len(step) > 1 for step in self.steps)

    def features(self) -> "list[Feature]":
        features: list[Feature] = []
        for step in self.steps:
            if len(step) == 1:
                kind = step[0]
                number = 1 + len([feature for feature in features if feature.kind == kind])
                features.append(Feature(kind, "%s%s %d" % (kind[0].upper(), kind[1:], number)))
            else:
                getattr(features[-1], step[0]).append(complex(step[1], step[2]))
        return features

    def begin(self, kind: str) -> None:
        if len(self.steps[-1]) == 1:
            self.steps.pop()
        else:
            self.current.shape()
            if len(self.steps) - self.shot_count >= MAX_FEATURES:
                raise ValueError("A survey holds %d features. Finish it" % MAX_FEATURES)
        self._note([kind])

    def add(self, part: str, point: complex) -> None:
        shots = self.current.summit + self.current.edge
        if self.shot_count >= MAX_SHOTS:
            raise ValueError("A survey holds %d shots. Finish it" % MAX_SHOTS)
        if len(shots) >= MAX_FEATURE_SHOTS:
            raise ValueError("A feature holds %d shots" % MAX_FEATURE_SHOTS)
        # A wall may come back to where it began.
        if any(
            abs(point - shot) < _SAME_POINT_MM for shot in shots[-1 if self.current.kind == "wall" else 0 :]
        ):
            raise ValueError("Same point again")
        self._note([part, round(point.real), round(point.imag)])

    def undo(self) -> None:
        if len(self.steps) > 1:
            self.steps.pop()
            self.current = self.features()[-1]

    def pack(self, name: str) -> bytes:
        """A compiled map's plan, which needs no grid."""
        features = [feature for feature in self.features() if feature.summit or feature.edge]
        if not features:
            raise ValueError("Nothing has been shot yet")
        shapes = [_pairs(feature.shape()) for feature in features]
        summits = [_pairs(outline.in_line(feature.summit)) for feature in features if feature.summit]
        models = [shape for feature, shape in zip(features, shapes) if feature.summit]
        options: dict[str, Any] = {"name": name, "tolerance_mm": _tolerance_mm(features)}
        options.update(self.options)
        hills = zip(
            summits, models, low_ground_lines(summits, models, options["width_mm"], options["depth_mm"])
        )
        packed = []
        for feature, shape in zip(features, shapes):
            code, see_into_m, height_m = KINDS[feature.kind]
            see_into_mm = see_into_m / options["ground_m_per_mm"]
            outlines = next(hills) if code == HILL else (shape,)
            packed.append(
                (code, feature.name, feature.kind * (code == AREA), see_into_mm, height_m, outlines)
            )
        return pack_plan(options, packed)

    def _note(self, step: "list[Any]") -> None:
        self.steps.append(step)
        self.current = self.features()[-1]


def _tolerance_mm(features: "list[Feature]") -> int:
    """A curve misses its model's edge by about a seventh of the gap between shots."""
    rings = [outline.straight(feature.edge) for feature in features if feature.kind in ("hill", "wood")]
    gaps = [abs(ring[i] - ring[i - 1]) for ring in rings for i in range(len(ring))] or [0]
    return max(_LEAST_TOLERANCE_MM, min(_MOST_TOLERANCE_MM, round(sum(gaps) / len(gaps) / 7)))


def _pairs(points: "list[complex]") -> "list[tuple[float, float]]":
    """As whole numbers, which take no heap."""
    return [(int(point.real), int(point.imag)) for point in points]
