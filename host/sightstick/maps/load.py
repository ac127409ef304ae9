"""The map file, read and checked."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from sightstick.errors import SightstickError
from sightstick.files.spelling import choose, fold
from sightstick.files.text import read_text
from sightstick.files.toml_section import REQUIRED, Section, as_text, parse_toml
from sightstick.files.units import TABLE_UNITS, parse_scale, unit_named
from sightstick.maps import defaults, limits
from sightstick.maps.ascii_grid import read_grid
from sightstick.maps.check import check_map
from sightstick.maps.model import Area, Battlefield, Hill, Points, Wall
from sightstick.maps.notation import Notation

_KEYS = (
    "name", "rules", "scale", "valley", "valley_fraction", "crest", "tolerance", "eye", "target",
    "premeasure", "show_range", "table", "heights", "bands", "hill", "area", "wall", "elevation",
)  # fmt: skip
_HILL_KEYS = ("name", "summit", "height", "model", "low_ground")
_AREA_KEYS = ("name", "kind", "height", "see_into", "outline")
_WALL_KEYS = ("name", "height", "see_into", "points")
_IMPORTED_ONLY = (".tif", ".tiff", ".hgt")
_SURELY_MILLIMETRES = 400  # a table whose longer side is a smaller number may be in inches or centimetres


def load_map(path: str | Path) -> Battlefield:
    if Path(path).suffix.lower() in (".asc", *_IMPORTED_ONLY):
        raise SightstickError(f"{path}: this is an elevation file; `sightstick map import` makes a map of it")
    return parse_map(read_text(path, limits.MAX_MAP_BYTES), Path(path).parent, path)


def parse_map(text: str, folder: str | Path = ".", source: str | Path = "map") -> Battlefield:
    """The map in `text`. Its elevation file is looked for in `folder`, and messages call it `source`."""
    top = parse_toml(text, source, _KEYS, defaults.FORMAT)
    battlefield = _read_plan(top, Path(source).stem)
    notes = check_map(battlefield, source)
    elevation = _find_elevation(top, Path(folder))
    grid = read_grid(elevation) if elevation else None
    if grid and all(map(math.isnan, grid.heights_m)):
        notes.append("Every height in the elevation file is missing, so the ground is unknown everywhere.")
    if grid and grid.file_shape:
        rows, columns = grid.file_shape
        notes.append(
            f"The elevation file has {columns} x {rows} samples, over the limit of "
            f"{limits.MAX_GRID_SAMPLES:,}, so it was resampled to {grid.columns} x {grid.rows}."
        )
    return replace(battlefield, grid=grid, notes=tuple(notes))


def read_plan(values: dict[str, Any], source: str | Path = "map") -> Battlefield:
    """A map held as plain data in the file's shape. It is not checked, and its elevation file is not read."""
    return _read_plan(Section(values, source, ("format", *_KEYS)), Path(source).stem)


def elevation_path(map_path: Path) -> Path | None:
    """The file that a map takes its heights from."""
    top = parse_toml(read_text(map_path, limits.MAX_MAP_BYTES), map_path, _KEYS, defaults.FORMAT)
    return _find_elevation(top, map_path.parent)


def read_table_units(value: object) -> str:
    return choose(unit_named(as_text(value)), TABLE_UNITS, "table unit")


def read_eye_m(value: object, heights_m: tuple[tuple[str, float], ...], notation: Notation) -> float:
    """A height, or the name of one."""
    text, named = as_text(value), dict(heights_m)
    if named and (text[:1].isalpha() or text in named):
        return named[choose(text, named, "height")]
    return notation.read_height_m(text)


def _read_plan(top: Section, default_name: str) -> Battlefield:
    table = top.section("table", ("units", "size", "posts"))
    table_units = table.read("units", read_table_units, "mm")
    width_mm, depth_mm = table.point_mm("size", table_units)
    if "units" not in table and max(width_mm, depth_mm) < _SURELY_MILLIMETRES:
        raise table.error('say what the size is measured in: units = "mm", "cm" or "in"')
    m_per_mm, ground_units = top.read("scale", lambda value: parse_scale(as_text(value)))
    notation = Notation(table_units, ground_units, m_per_mm)

    heights_m = _read_named(top, "heights", notation.read_height_m)
    bands_mm = _read_named(top, "bands", notation.read_length_mm)
    valley_mm, valley_fraction = _read_valley(top, notation)
    rules = top.choice("rules", defaults.RULES, "elevation" if "elevation" in top else "low-ground")
    hills = top.sections("hill", _HILL_KEYS, limits.MAX_FEATURES)
    areas = top.sections("area", _AREA_KEYS, limits.MAX_FEATURES)
    walls = top.sections("wall", _WALL_KEYS, limits.MAX_FEATURES)
    return Battlefield(
        name=top.text("name", "") or default_name[: limits.MAX_NAME_CHARACTERS],
        rules=rules,
        width_mm=width_mm,
        depth_mm=depth_mm,
        ground_m_per_mm=m_per_mm,
        table_units=table_units,
        ground_units=ground_units,
        posts=table.read("posts", notation.read_posts, ()) or defaults.corner_posts(width_mm, depth_mm),
        valley_mm=valley_mm,
        valley_fraction=valley_fraction,
        crest_mm=top.read("crest", notation.read_length_mm, defaults.CREST_MM),
        tolerance_mm=top.read("tolerance", notation.read_length_mm, 0.0),
        eye_m=top.read("eye", lambda value: read_eye_m(value, heights_m, notation), defaults.EYE_M),
        target_m=top.read("target", lambda value: read_eye_m(value, heights_m, notation), defaults.EYE_M),
        hills=tuple(
            _read_hill(hill, n, notation, rules, "elevation" in top) for n, hill in enumerate(hills, 1)
        ),
        areas=tuple(_read_area(area, n, notation) for n, area in enumerate(areas, 1)),
        walls=tuple(_read_wall(wall, n, notation) for n, wall in enumerate(walls, 1)),
        heights_m=heights_m,
        bands_mm=tuple(sorted(bands_mm, key=lambda band: band[1])),
        premeasure=top.flag("premeasure", True),
        show_range=top.flag("show_range", True),
    )


def _read_named(top: Section, key: str, convert: Callable[[object], float]) -> tuple[tuple[str, float], ...]:
    names = top.values.get(key)
    section = top.section(key, list(names) if isinstance(names, dict) else [])
    return tuple((name, section.read(name, convert)) for name in section.values)


def _read_valley(top: Section, notation: Notation) -> tuple[float, float | None]:
    default_mm = defaults.VALLEY_M / notation.ground_m_per_mm
    fraction = top.number("valley_fraction", defaults.VALLEY_FRACTION, minimum=0, maximum=1)
    if fold(top.text("valley", ""))[:1].isalpha():
        top.choice("valley", ["proportional"])
        return default_mm, fraction
    return top.read("valley", notation.read_length_mm, default_mm), None


def _read_hill(section: Section, number: int, notation: Notation, rules: str, has_grid: bool) -> Hill:
    if rules == "elevation" and not has_grid and "height" not in section:
        raise section.error('"height" is missing, and the elevation rule needs it')
    model: Points = section.read("model", notation.read_outline, ())
    no_slopes = model if model and rules == "traditional" else REQUIRED
    return Hill(
        name=section.text("name", "") or f"Hill {number}",
        summit=section.read("summit", notation.read_path),
        height_m=section.read("height", notation.read_height_m, defaults.HILL_HEIGHT_M),
        model=model,
        low_ground=section.read("low_ground", notation.read_outline, no_slopes),
    )


def _read_area(section: Section, number: int, notation: Notation) -> Area:
    kind = section.choice("kind", defaults.AREA_HEIGHT_M, "wood")
    see_into_mm = defaults.AREA_SEE_INTO_M / notation.ground_m_per_mm
    return Area(
        name=section.text("name", "") or f"{kind.title()} {number}",
        kind=kind,
        outline=section.read("outline", notation.read_outline),
        see_into_mm=section.read("see_into", notation.read_length_mm, see_into_mm),
        height_m=section.read("height", notation.read_height_m, defaults.AREA_HEIGHT_M[kind]),
    )


def _read_wall(section: Section, number: int, notation: Notation) -> Wall:
    see_into_mm = defaults.WALL_SEE_INTO_M / notation.ground_m_per_mm
    return Wall(
        name=section.text("name", "") or f"Wall {number}",
        points=section.read("points", notation.read_wall),
        see_into_mm=section.read("see_into", notation.read_length_mm, see_into_mm),
        height_m=section.read("height", notation.read_height_m, defaults.WALL_HEIGHT_M),
    )


def _find_elevation(top: Section, folder: Path) -> Path | None:
    if "elevation" not in top:
        return None
    section = top.section("elevation", ["file"])
    path = folder / section.text("file").replace("\\", "/")
    if path.suffix.lower() in _IMPORTED_ONLY:
        raise section.error(
            f"this must be an .asc file; `sightstick map import {path.name}` makes one", "file"
        )
    if not path.is_file():
        raise section.error(f"there is no file {path}; it belongs beside the map", "file")
    return path
