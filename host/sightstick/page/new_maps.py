"""Maps that the page starts: a bare table, or real ground. Neither replaces a file."""

from pathlib import Path

from sightstick.errors import SightstickError
from sightstick.files.numbers import parse_number
from sightstick.files.spelling import choose
from sightstick.files.units import coordinate_mm, parse_scale
from sightstick.gis import import_elevation
from sightstick.gis.options import ImportOptions
from sightstick.maps.load import read_plan
from sightstick.maps.save import write_map
from sightstick.page.folder import Folder

USUAL_SCALE = "1 mm = 2 yd"


def bare_table(folder: Folder, name: str) -> str:
    field = read_plan({"name": name, "scale": USUAL_SCALE, "table": {"size": list(ImportOptions.size_mm)}})
    path = folder.fresh(field.name, ".toml")
    write_map(field, path)
    return path.name


def real_ground(folder: Folder, upload: Path, typed: dict[str, str]) -> tuple[str, tuple[str, ...]]:
    """The new map's name, and what the import assumed. `typed` holds the boxes of the page's form."""
    try:
        options = _options({box: text for box, text in typed.items() if text.strip()})
    except ValueError as error:
        raise SightstickError(str(error)) from error
    field = import_elevation(upload, options)
    path = folder.fresh(upload.stem, ".toml")
    write_map(field, path, [f"Imported from {upload.name}.", *field.notes])
    return path.name, field.notes


def _options(typed: dict[str, str]) -> ImportOptions:
    if "scale" in typed:
        parse_scale(typed["scale"])
    sides = zip(("width", "depth"), ImportOptions.size_mm, strict=True)
    width_mm, depth_mm = (coordinate_mm(typed.get(box, str(mm)), "mm") for box, mm in sides)
    centre = [parse_number(typed[box], ".") for box in ("latitude", "longitude") if box in typed]
    if len(centre) == 1:
        raise ValueError("a centre needs both its latitude and its longitude")
    return ImportOptions(
        size_mm=(width_mm, depth_mm),
        centre=(centre[0], centre[1]) if centre else None,
        scale=typed.get("scale"),
        bearing_deg=parse_number(typed.get("bearing", "0"), "."),
        height_units=choose(typed["heights"], ("m", "ft"), "unit") if "heights" in typed else None,
    )
