"""The map file, written so that whatever did not change stays as its author typed it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from sightstick.files.spelling import fold
from sightstick.files.text import read_text, write_atomic
from sightstick.files.toml_section import as_flag, as_number, as_point_mm, as_text
from sightstick.files.units import parse_scale
from sightstick.maps import defaults, limits
from sightstick.maps.ascii_grid import grid_text
from sightstick.maps.check import check_map, shapes_of
from sightstick.maps.document import Block, Document, same
from sightstick.maps.load import parse_map, read_eye_m, read_table_units
from sightstick.maps.model import Area, Battlefield, Grid, Hill, Wall
from sightstick.maps.notation import Notation

Feature = TypeVar("Feature", Hill, Area, Wall)


def save_map(battlefield: Battlefield, path: str | Path) -> list[Path]:
    """Saves a map, keeping the comments and spelling of one already there. Returns the files written."""
    path = Path(path)
    text = read_text(path, limits.MAX_MAP_BYTES) if path.exists() else ""
    return _write(battlefield, path, text, parse_map(text, path.parent, path) if text.strip() else None)


def write_map(battlefield: Battlefield, path: str | Path, heading: Sequence[str] = ()) -> list[Path]:
    """Saves a map in place of whatever is there, under lines of comment."""
    printable = ("".join(filter(str.isprintable, line)) for line in heading)
    return _write(battlefield, Path(path), "".join(f"# {line}\n" for line in printable), None)


def _write(field: Battlefield, path: Path, text: str, old: Battlefield | None) -> list[Path]:
    check_map(field, path)
    document, notation = Document(text), Notation.of(field)
    if old is None:
        document.top.keys.update(format=defaults.FORMAT, name=field.name)
    _put_settings(document.top, field, notation, old or field, path)
    _put_table(document.section("table"), field, notation, old)
    _put_named(document, "heights", field.heights_m, notation.write_height, notation.read_height_m)
    _put_named(document, "bands", field.bands_mm, notation.write_ground_length, notation.read_length_mm)
    _put_features(document, "hill", old.hills if old else (), field.hills, notation)
    _put_features(document, "area", old.areas if old else (), field.areas, notation)
    _put_features(document, "wall", old.walls if old else (), field.walls, notation)
    written = _put_grid(document, field, old.grid if old else None, path)
    parse_map(str(document), path.parent, path)  # never replace a map with one that will not open
    line_end = "\r\n" if old and b"\r\n" in path.read_bytes() else "\n"
    write_atomic(path, str(document).replace("\n", line_end))
    return [path, *written]


def _put_settings(top: Block, field: Battlefield, notation: Notation, old: Battlefield, path: Path) -> None:
    top.put("name", field.name, field.name, as_text, path.stem)
    unchanged_rules = old is not field and bool(old.grid) == bool(field.grid)
    top.put("rules", fold(field.rules), field.rules, fold, fold(old.rules) if unchanged_rules else None)
    top.put("scale", (field.ground_m_per_mm, field.ground_units), notation.write_scale(), parse_scale)

    length = notation.read_length_mm
    if field.valley_fraction is None:
        default_mm = defaults.VALLEY_M / field.ground_m_per_mm
        top.put("valley", field.valley_mm, notation.write_ground_length(field.valley_mm), length, default_mm)
    else:
        fraction = field.valley_fraction
        top.put("valley", "proportional", "proportional", lambda value: fold(as_text(value)))
        top.put("valley_fraction", fraction, fraction, as_number, defaults.VALLEY_FRACTION)
    top.put("crest", field.crest_mm, notation.write_table_length(field.crest_mm), length, defaults.CREST_MM)
    top.put("tolerance", field.tolerance_mm, notation.write_table_length(field.tolerance_mm), length, 0)
    read_eye = partial(read_eye_m, heights_m=field.heights_m, notation=notation)
    for key, height_m in (("eye", field.eye_m), ("target", field.target_m)):
        top.put(key, height_m, notation.write_height(height_m), read_eye, defaults.EYE_M)
    for key, flag in (("premeasure", field.premeasure), ("show_range", field.show_range)):
        top.put(key, flag, flag, as_flag, True)


def _put_table(table: Block, field: Battlefield, notation: Notation, old: Battlefield | None) -> None:
    size = field.width_mm, field.depth_mm
    implied = old and same(size, (old.width_mm, old.depth_mm))
    table.put("units", field.table_units, field.table_units, read_table_units, "mm" if implied else None)
    table.put(
        "size", size, notation.write_points((size,))[0], partial(as_point_mm, table_units=field.table_units)
    )
    corners = defaults.corner_posts(*size)
    table.put("posts", field.posts, notation.write_points(field.posts), notation.read_posts, corners)


def _put_named(
    document: Document,
    name: str,
    values: tuple[tuple[str, float], ...],
    write: Callable[[float], str],
    read: Callable[[object], float],
) -> None:
    if not values and not document.named(name) and not document.top.spelling_of(name):
        return
    section = document.section(name)
    for key in set(section.keys) - set(dict(values)):
        section.drop(key)
    for key, value in values:
        section.put(key, value, write(value), read)


def _put_features(
    document: Document, kind: str, old: Sequence[Feature], new: Sequence[Feature], notation: Notation
) -> None:
    unclaimed = list(zip(old, document.named(kind), strict=False))
    blocks: dict[int, Block] = {}
    # A feature keeps its section if it is untouched, else if it keeps its name, else if it keeps a shape.
    for alike in (
        lambda a, b: a == b,
        lambda a, b: a.name == b.name,
        lambda a, b: any(same(points, shapes_of(b).get(key)) for key, points in shapes_of(a).items()),
    ):
        for index, feature in enumerate(new):
            match = next((pair for pair in unclaimed if alike(pair[0], feature)), None)
            if match and index not in blocks:
                unclaimed.remove(match)
                blocks[index] = match[1]
    wanted = [blocks.get(index) or Block.new(kind, repeated=True) for index in range(len(new))]
    for number, (block, feature) in enumerate(zip(wanted, new, strict=True), 1):
        _put_feature(block, feature, number, notation)
    document.replace(kind, wanted)


def _put_feature(block: Block, feature: Hill | Area | Wall, number: int, notation: Notation) -> None:
    kind = feature.kind if isinstance(feature, Area) else block.name
    block.put("name", feature.name, feature.name, as_text, f"{kind.title()} {number}" if block.keys else None)
    height = feature.height_m, notation.write_height(feature.height_m), notation.read_height_m
    if isinstance(feature, Hill):
        summit = notation.write_points(feature.summit)
        block.put("summit", feature.summit, summit if len(summit) > 1 else summit[0], notation.read_path)
        block.put("height", *height)
        block.put("model", feature.model, notation.write_points(feature.model), notation.read_outline, ())
        block.put(
            "low_ground", feature.low_ground, notation.write_points(feature.low_ground), notation.read_outline
        )
        return
    see_into = feature.see_into_mm, notation.write_ground_length(feature.see_into_mm), notation.read_length_mm
    if isinstance(feature, Area):
        block.put("kind", kind, kind, fold, "wood" if block.spelling_of("outline") else None)
        block.put("height", *height, defaults.AREA_HEIGHT_M[kind])
        block.put("see_into", *see_into, defaults.AREA_SEE_INTO_M / notation.ground_m_per_mm)
        block.put("outline", feature.outline, notation.write_points(feature.outline), notation.read_outline)
    else:
        block.put("height", *height, defaults.WALL_HEIGHT_M)
        block.put("see_into", *see_into, defaults.WALL_SEE_INTO_M / notation.ground_m_per_mm)
        block.put("points", feature.points, notation.write_points(feature.points), notation.read_wall)


def _put_grid(document: Document, field: Battlefield, old: Grid | None, path: Path) -> list[Path]:
    """New heights go in a new file, so that the map changes in one step and no other grid is overwritten."""
    if field.grid is None:
        document.replace("elevation", [])
        return []
    text = _grid_text(field, field.grid)
    if old and text == _grid_text(field, old):
        return []
    names = (path.with_name(f"{path.stem}-{n}.asc" if n > 1 else f"{path.stem}.asc") for n in count(1))
    file = next(name for name in names if not name.exists() or _holds(name, text.encode()))
    write_atomic(file, text)
    document.section("elevation").put("file", file.name, file.name, as_text)
    return [file]


def _holds(path: Path, content: bytes) -> bool:
    return path.stat().st_size == len(content) and path.read_bytes() == content


def _grid_text(field: Battlefield, grid: Grid) -> str:
    rows = [grid.heights_m[row * grid.columns : (row + 1) * grid.columns] for row in range(grid.rows)]
    return grid_text(rows, grid.columns, field.width_mm * field.ground_m_per_mm / (grid.columns - 1))
