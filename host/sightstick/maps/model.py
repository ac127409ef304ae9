"""A battlefield as checked data. Places and lengths are millimetres on the table; heights are metres."""

from collections.abc import Sequence
from dataclasses import dataclass, field

Point = tuple[float, float]
Points = tuple[Point, ...]


@dataclass(frozen=True)
class Hill:
    name: str
    summit: Points  # more than one point makes a ridge
    height_m: float
    model: Points  # empty for a rise that no model shows
    low_ground: Points


@dataclass(frozen=True)
class Area:
    name: str
    kind: str
    outline: Points
    see_into_mm: float
    height_m: float


@dataclass(frozen=True)
class Wall:
    name: str
    points: Points
    see_into_mm: float
    height_m: float


@dataclass(frozen=True)
class Grid:
    """Heights whose corner samples lie on the table's corners. Row 0 is the near edge; NaN is missing."""

    rows: int
    columns: int
    heights_m: Sequence[float]  # row after row
    file_shape: tuple[int, int] | None = field(default=None, compare=False)  # before it was resampled


@dataclass(frozen=True)
class Battlefield:
    name: str
    rules: str
    width_mm: float
    depth_mm: float
    ground_m_per_mm: float
    table_units: str  # what players measure the table in: mm, cm or in
    ground_units: str  # and the ground: the unit in the map's scale
    posts: Points
    valley_mm: float
    valley_fraction: float | None  # set when valleys are proportional; valley_mm then serves a lone hill
    crest_mm: float
    tolerance_mm: float
    eye_m: float
    target_m: float
    hills: tuple[Hill, ...] = ()
    areas: tuple[Area, ...] = ()
    walls: tuple[Wall, ...] = ()
    grid: Grid | None = None
    heights_m: tuple[tuple[str, float], ...] = ()  # named eye and target heights
    bands_mm: tuple[tuple[str, float], ...] = ()  # named range bands and their far ends, nearest first
    premeasure: bool = True
    show_range: bool = True
    notes: tuple[str, ...] = ()  # warnings and assumptions to tell the user

    @property
    def features(self) -> tuple[Hill | Area | Wall, ...]:
        return *self.hills, *self.areas, *self.walls
