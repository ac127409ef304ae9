"""`sightstick map import`: a map from an elevation file."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from sightstick.cli.map_files import add_force_option, refuse_to_overwrite
from sightstick.errors import SightstickError
from sightstick.files.numbers import parse_number
from sightstick.files.units import TABLE_UNITS, coordinate_mm, parse_length, parse_scale
from sightstick.gis import import_elevation
from sightstick.gis.options import ImportOptions


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="an ESRI .asc, a GeoTIFF or an SRTM .hgt")
    add("-o", "--output", type=Path, metavar="MAP.toml", required=True, help="its heights go beside it")
    add("--name", help="the map's name (the file's)")
    add("--size", default="1800mm x 1200mm", metavar="WxD", help="of the table: 1800x1200, 6ftx4ft")
    add("--units", choices=TABLE_UNITS, default="mm", help="what you measure the table in (mm)")
    add(
        "--centre", "--center", type=_typed(_centre), metavar="LAT,LON", help="or the file's X,Y (its middle)"
    )
    add("--scale", type=_typed(_scale), help='like "1 mm = 2 yd" (as much of the file as fits)')
    add(
        "--rotate",
        type=_typed(_number),
        default=0.0,
        metavar="DEGREES",
        help="90 puts east away from you (0)",
    )
    add("--cells", choices=("degrees", "m", "ft"), help="the unit of the file's cells, if it is misread")
    add("--heights", choices=("m", "ft"), help="the unit of the file's heights, if it is misread")
    add("--no-data", type=_typed(_number), metavar="VALUE", help="a height that means missing")
    add(
        "--prominence",
        type=_typed(_height_m),
        metavar="HEIGHT",
        help="the least rise that is a hill, like 10m",
    )
    add_force_option(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from sightstick.maps.save import write_map  # tomlkit is slow to import

    if args.output.suffix.lower() != ".toml":
        raise SightstickError(f"{args.output}: a map's name must end in .toml")
    refuse_to_overwrite(args.output, args.force)
    options = ImportOptions(
        name=args.name,
        size_mm=_size_mm(args.size, args.units),
        table_units=args.units,
        centre=args.centre,
        scale=args.scale,
        bearing_deg=args.rotate,
        cell_units=args.cells,
        height_units=args.heights,
        no_data=args.no_data,
        prominence_m=args.prominence,
    )
    battlefield = import_elevation(args.file, options)
    written = write_map(battlefield, args.output, [f"Imported from {args.file.name}.", *battlefield.notes])
    print(*battlefield.notes, sep="\n")
    print(f"Wrote {' and '.join(map(str, written))}. To lay it out: sightstick map sheet {args.output}")


def _typed(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Lets argparse show the cause of a ValueError."""

    def parse_argument(text: str) -> object:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return parse_argument


def _number(text: str) -> float:
    return parse_number(text, ".")


def _height_m(text: str) -> float:
    return _number(text) if text[-1:].isdigit() else parse_length(text)[0]


def _scale(text: str) -> str:
    parse_scale(text)
    return text


def _centre(text: str) -> tuple[float, float]:
    match = re.fullmatch(r"([^,\s°NS]+)°?\s*([NS]?)[,\s]+([^,\s°]+?)°?\s*([EW]?)", text.strip().upper())
    if not match:
        raise ValueError(f'"{text}" is not a place; write it like 50.680,4.412 or 8.01S,34.85W')
    return _number(match[1]) * (-1 if match[2] == "S" else 1), _number(match[3]) * (
        -1 if match[4] == "W" else 1
    )


def _size_mm(text: str, table_units: str) -> tuple[float, float]:
    sides = re.split("[xX×]", text)
    try:
        if len(sides) != 2:
            raise ValueError("write it like 1800x1200 or 6ftx4ft")
        shared_unit = "" if re.search(r"[^\d\s.,]", sides[0]) else sides[1].lstrip("0123456789., ")
        return coordinate_mm(sides[0] + shared_unit, table_units), coordinate_mm(sides[1], table_units)
    except ValueError as error:
        raise SightstickError(f'--size "{text}": {error}') from error
