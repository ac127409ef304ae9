"""Opening an elevation file, and reading its heights as metres."""

import re
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import rasterio
from numpy.typing import NDArray
from rasterio._err import CPLE_BaseError
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.io import DatasetReader
from rasterio.windows import Window

from sightstick.errors import SightstickError
from sightstick.files.units import METRES_PER
from sightstick.gis.options import ImportOptions
from sightstick.maps import limits
from sightstick.maps.ascii_grid import GridLines

Heights = NDArray[np.float64]

# Naming the driver keeps out the formats that point at other files and hosts.
_DRIVERS = {
    ".asc": "AAIGrid", ".txt": "AAIGrid", ".tif": "GTiff", ".tiff": "GTiff",
    ".hgt": "SRTMHGT", ".hgt.zip": "SRTMHGT", ".hgt.gz": "SRTMHGT",
}  # fmt: skip
_USUAL_NO_DATA = (-9999, -32767, -32768)
_LARGEST_CELL = 1_000_000
_CACHE_BYTES = 64_000_000
MAX_TEXT_SAMPLES = 100_000_000


@contextmanager
def open_raster(path: Path) -> Iterator[DatasetReader]:
    driver = next((name for ending, name in _DRIVERS.items() if path.name.lower().endswith(ending)), None)
    if not path.is_file():
        raise SightstickError(f"{path}: there is no such file")
    if driver is None:
        raise SightstickError(
            f"{path}: an elevation file must be an ESRI .asc, a GeoTIFF .tif or an SRTM .hgt"
        )
    settings = rasterio.Env(
        AAIGRID_DATATYPE="Float64", GTIFF_REPORT_COMPD_CS=True, GDAL_CACHEMAX=_CACHE_BYTES
    )
    with settings, TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore", NotGeoreferencedWarning)
        file = _vetted_copy(path, Path(scratch)) if driver == "AAIGrid" else path.resolve()
        try:
            with rasterio.open(file, driver=driver) as raster:
                _check(path, raster)
                yield raster
        except (RasterioError, CPLE_BaseError) as error:
            cause = str(error.__cause__ or error).replace(str(file), path.name)
            hint = " An .hgt file must keep its name, like N50E004.hgt." if driver == "SRTMHGT" else ""
            raise SightstickError(f"{path}: cannot read it as an elevation file: {cause}{hint}") from error


def read_heights_m(
    raster: DatasetReader, window: Window, shape: tuple[int, int], options: ImportOptions, report: list[str]
) -> Heights:
    """A window of the file, thinned to `shape`, with NaN for what is missing."""
    values = raster.read(1, window=window, out_shape=shape, masked=True).astype(float).filled(np.nan)
    if options.no_data is not None:
        values[np.isclose(values, options.no_data, rtol=1e-6, atol=0)] = np.nan
    units = options.height_units or _height_units(raster, options, report)
    heights_m = (values * raster.scales[0] + raster.offsets[0]) * METRES_PER[units]
    absurd = (heights_m < limits.LOWEST_GROUND_M) | (heights_m > limits.HIGHEST_GROUND_M)
    absurd |= np.isin(values, _USUAL_NO_DATA)
    if absurd.any():
        report.append(f"Took {values[absurd][0]:g} to mean missing data, though the file does not say so.")
    return np.where(absurd, np.nan, heights_m)


def _height_units(raster: DatasetReader, options: ImportOptions, report: list[str]) -> str:
    stated = (raster.units[0] or "").lower()
    if re.search("f(oo|ee)?t", stated):
        report.append("Heights are in feet, as the file says, and were turned into metres.")
        return "ft"
    if stated.startswith("m"):
        return "m"
    if options.cell_units == "ft" or (raster.crs and "foot" in raster.crs.linear_units.lower()):
        report.append("Assumed that heights are in feet, like the cells; --heights m says otherwise.")
        return "ft"
    report.append("Assumed that heights are in metres; --heights ft says otherwise.")
    return "m"


def _check(path: Path, raster: DatasetReader) -> None:
    if raster.count >= 3 or raster.colorinterp[0].name == "palette":
        raise SightstickError(f"{path}: this is a colour picture, not a grid of heights")
    if min(raster.shape) < 2:
        raise SightstickError(f"{path}: a grid needs at least two rows and two columns")
    if (raster.transform.is_identity and not raster.crs) or not abs(raster.transform.determinant) > 0:
        raise SightstickError(f"{path}: the file does not say how large its cells are, so it has no scale")


def _vetted_copy(path: Path, folder: Path) -> Path:
    """GDAL reads a stray word as a height of 0, ignores spare heights, and stops at a byte-order mark."""
    copy = folder / "ground.asc"
    with path.open(encoding="utf-8-sig", errors="replace") as file, copy.open("w", encoding="utf-8") as out:
        lines = GridLines(path, file, MAX_TEXT_SAMPLES, "save it as a GeoTIFF")
        sides = (lines.header.get("cellsize", lines.header.get(key, 0)) for key in ("dx", "dy"))
        if not all(0 < side < _LARGEST_CELL for side in sides):
            raise SightstickError(f"{path}: its header needs a cellsize above 0 and under {_LARGEST_CELL:,}")
        out.writelines(f"{key} {value:.17g}\n" for key, value in lines.header.items())
        out.writelines(" ".join(line.split()) + " \n" for _, line, _ in lines)
    for projection in filter(Path.is_file, (path.with_suffix(".prj"), path.with_suffix(".PRJ"))):
        shutil.copyfile(projection, copy.with_suffix(".prj"))
    return copy
