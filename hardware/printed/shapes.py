"""The few solids that every part is made of. All lengths are millimetres."""

from collections.abc import Iterable, Sequence

from manifold3d import CrossSection, Manifold, OpType
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from sightstick.errors import SightstickError

Span = tuple[float, float]
SIDES = 48
# Pilot holes in which a screw cuts its own thread, and the hole that lets an M3 through.
M2_PILOT, M3_PILOT, M3_CLEAR = 1.7, 2.6, 3.3


def around(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


def box(x: Span, y: Span, z: Span) -> Manifold:
    size = (x[1] - x[0], y[1] - y[0], z[1] - z[0])
    if min(size) <= 0:
        raise SightstickError("a size is too small for the part that it describes: are all in millimetres?")
    return Manifold.cube(size).translate((x[0], y[0], z[0]))


def rounded_box(x: Span, y: Span, z: Span, radius: float) -> Manifold:
    corners = [(a, b) for a in (x[0] + radius, x[1] - radius) for b in (y[0] + radius, y[1] - radius)]
    return rods(corners, 2 * radius, z).hull()


def rod(x: float, y: float, diameter: float, z: Span, sides: int = SIDES) -> Manifold:
    return Manifold.cylinder(z[1] - z[0], diameter / 2, quality=sides).translate((x, y, z[0]))


def rods(places: Iterable[Span], diameter: float, z: Span) -> Manifold:
    return union(rod(x, y, diameter, z) for x, y in places)


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def side_profile(outline_xz: Sequence[Span], thickness: float) -> Manifold:
    """An outline seen from the side, made solid about y = 0."""
    slab = CrossSection.non_zero(list(outline_xz)).extrude(thickness)
    return slab.rotate((90, 0, 0)).translate((0, thickness / 2, 0))


def lettering(text: str, x: float, y: float, z: Span) -> Manifold:
    """Text centred on (x, y), upright for someone who looks along the beam."""
    font = FontProperties(family="DejaVu Sans", weight="bold")
    outline = CrossSection.even_odd(TextPath((0, 0), text, size=40, prop=font).to_polygons()).scale(0.11)
    left, low, right, high = outline.bounds()
    centred = outline.translate((-(left + right) / 2, -(low + high) / 2))
    return centred.rotate(-90).extrude(z[1] - z[0]).translate((x, y, z[0]))
