"""What must hold of a battlefield before it is played, wherever it came from."""

import math
from collections.abc import Iterator
from itertools import chain, combinations

from sightstick.errors import SightstickError
from sightstick.maps import geometry, limits
from sightstick.maps.model import Area, Battlefield, Hill, Point, Points, Wall
from sightstick.maps.notation import Notation

LONG_HILL_RATIO = 3

Faults = Iterator[tuple[str, str]]  # the place and the cause


def check_map(battlefield: Battlefield, source: object = "map") -> list[str]:
    """Refuses the first fault by its place and cause, and returns the warnings."""
    for place, cause in _faults(battlefield):
        raise SightstickError(f"{source}, {place}: {cause}" if place else f"{source}: {cause}")
    return list(_warnings(battlefield))


def is_long(hill: Hill) -> bool:
    if len(hill.summit) > 1 or not hill.model:
        return False
    x, y = summit = hill.summit[0]
    too_far = LONG_HILL_RATIO * geometry.distance_to(hill.model, summit)
    # The longest reach ends at a corner, or slips just past one.
    far = any(math.dist(summit, corner) > too_far for corner in hill.model)
    angles = (math.atan2(cy - y, cx - x) + slip for cx, cy in hill.model for slip in (-1e-9, 1e-9))
    return far and any(geometry.reach(hill.model, summit, angle) > too_far for angle in angles)


def _warnings(field: Battlefield) -> Iterator[str]:
    for hill in filter(is_long, field.hills):
        yield (
            f'Hill "{hill.name}" is long but has one summit, so lines can cross it unblocked. '
            "Make its summit a list of points along the ridge."
        )
    for place, feature in _features(field):
        xs, ys = zip(*chain(*shapes_of(feature).values()), strict=True)
        if min(max(xs), max(ys), field.width_mm - min(xs), field.depth_mm - min(ys)) < 0:
            yield f"The {place} is wholly off the table. Are its places in {field.table_units}?"


def _faults(field: Battlefield) -> Faults:
    yield from _size_faults(field)
    yield from _setting_faults(field)
    for place, feature in _features(field):
        yield from _name_faults(place, feature.name)
        yield from _height_faults(f"{place}, height", feature.height_m)
        for key, points in shapes_of(feature).items():
            yield from ((f"{place}, {key}", cause) for cause in _shape_faults(field, key, points))
        if isinstance(feature, Hill):
            yield from _summit_faults(field, place, feature)


def _features(field: Battlefield) -> list[tuple[str, Hill | Area | Wall]]:
    return [
        (f'{type(feature).__name__.lower()} "{feature.name[:80]}"', feature) for feature in field.features
    ]


def shapes_of(feature: Hill | Area | Wall) -> dict[str, Points]:
    if isinstance(feature, Hill):
        model = {"model": feature.model} if feature.model else {}
        return {"summit": feature.summit, **model, "low_ground": feature.low_ground}
    return {"outline": feature.outline} if isinstance(feature, Area) else {"points": feature.points}


def table_size_fault(width_mm: float, depth_mm: float) -> str | None:
    if all(limits.MIN_TABLE_MM <= side <= limits.MAX_TABLE_MM for side in (width_mm, depth_mm)):
        return None
    allowed = f"{limits.MIN_TABLE_MM} to {limits.MAX_TABLE_MM} mm"
    return f"that makes {width_mm:g} x {depth_mm:g} mm, and each side must be {allowed}; are the units right?"


def _size_faults(field: Battlefield) -> Faults:
    if fault := table_size_fault(field.width_mm, field.depth_mm):
        yield "[table], size", fault
    features = _features(field)
    point_count = sum(len(points) for _, feature in features for points in shapes_of(feature).values())
    for count, limit, what in (
        (len(features), limits.MAX_FEATURES, "hills, areas and walls"),
        (point_count, limits.MAX_MAP_POINTS, "points"),
        (len(field.posts), limits.MAX_POSTS, "posts"),
        (len(field.heights_m), limits.MAX_NAMED_VALUES, "named heights"),
        (len(field.bands_mm), limits.MAX_NAMED_VALUES, "range bands"),
    ):
        if count > limit:
            yield "", f"there are {count} {what}, and the limit is {limit}"


def _setting_faults(field: Battlefield) -> Faults:
    yield from _name_faults("name", field.name)
    yield from _height_faults("eye", field.eye_m)
    yield from _height_faults("target", field.target_m)
    for name, height_m in field.heights_m:
        yield from _name_faults("[heights]", name)
        yield from _height_faults(f"[heights], {name}", height_m)
    for name, _ in field.bands_mm:
        yield from _name_faults("[bands]", name)
    yield from (("[table], posts", cause) for cause in _shape_faults(field, "posts", field.posts))
    for a, b in combinations(field.posts, 2):
        if math.dist(a, b) < limits.MIN_POST_SPACING_MM:
            yield "[table], posts", f"the stick could not tell {_shown(field, a)} from {_shown(field, b)}"


def _name_faults(place: str, name: str) -> Faults:
    if not 0 < len(name) <= limits.MAX_NAME_CHARACTERS:
        yield place, f"a name must have 1 to {limits.MAX_NAME_CHARACTERS} characters"
    if any(character < " " or "\x7f" <= character < "\xa0" for character in name):
        yield place.replace(name, repr(name)[1:-1]), "a name must be plain text on one line"


def _height_faults(place: str, height_m: float) -> Faults:
    if not 0 <= height_m <= limits.MAX_HEIGHT_M:
        yield place, f"{height_m:g} m must be from 0 to {limits.MAX_HEIGHT_M} m"


def _shape_faults(field: Battlefield, key: str, points: Points) -> Iterator[str]:
    fewest = {"summit": 1, "posts": 1, "points": 2}.get(key, 3)
    if len(points) < fewest:
        yield f"it needs {fewest} or more different points, and has {len(points)}"
    if len(points) > limits.MAX_OUTLINE_POINTS:
        yield f"there are {len(points)} points, and the limit is {limits.MAX_OUTLINE_POINTS}"
    margin = limits.MAX_OVERHANG_MM
    for x, y in points:
        if not (-margin <= x <= field.width_mm + margin and -margin <= y <= field.depth_mm + margin):
            yield f"[{x:g}, {y:g}] mm is over {margin} mm off the table; are the units right?"
    if fewest == 3 and (place := geometry.self_crossing(points)):
        yield f"the outline crosses itself at {_shown(field, place)}; list its points in order round the edge"
    if fewest == 3 and geometry.area(points) < geometry.HAIR_MM:
        yield "its points lie in one line, so it encloses nothing"


def _summit_faults(field: Battlefield, place: str, hill: Hill) -> Faults:
    for key, outline in (("model", hill.model), ("low_ground", hill.low_ground)):
        for point in hill.summit if outline else ():
            if (
                not geometry.contains(outline, point)
                or geometry.distance_to(outline, point) < geometry.HAIR_MM
            ):
                yield (
                    f"{place}, summit",
                    f"{_shown(field, point)} is outside its {key}; it must lie strictly inside",
                )


def _shown(field: Battlefield, point: Point) -> str:
    x, y = (round(Notation.of(field).coordinate(value), 1) for value in point)
    return f"[{x:g}, {y:g}]"
