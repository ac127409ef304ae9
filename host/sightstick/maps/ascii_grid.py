"""ESRI ASCII grids, whose first row is the far edge. NumPy is not used, since `los` must start quickly."""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from sightstick.errors import SightstickError
from sightstick.files.numbers import parse_number
from sightstick.files.spelling import choose
from sightstick.files.text import read_text
from sightstick.maps import limits
from sightstick.maps.model import Grid

NO_DATA = -9999
_ORIGIN_KEYS = ("xllcorner", "yllcorner", "xllcenter", "yllcenter")
HEADER_KEYS = ("ncols", "nrows", *_ORIGIN_KEYS, "cellsize", "dx", "dy", "nodata_value")


def read_grid(path: Path) -> Grid:
    """The heights in a file, resampled if there are too many."""
    lines = read_text(path, limits.MAX_GRID_BYTES).replace(",", ".").split("\n")
    header, first_row = _read_header(path, lines)
    rows, columns = _shape(path, header)
    no_data = header.get("nodata_value", NO_DATA)

    samples = array("d")
    for number, line in enumerate(lines[first_row:], first_row + 1):
        try:
            samples.extend(_read_heights(line, no_data))
        except ValueError as error:
            raise SightstickError(f"{path}, line {number}: {error}") from error
        if len(samples) > rows * columns:
            raise SightstickError(
                f"{path}, line {number}: more heights than its {columns} columns by {rows} rows"
            )
    if len(samples) < rows * columns:
        raise SightstickError(f"{path}: it has {len(samples)} heights, not {columns} columns by {rows} rows")
    if all(map(math.isnan, samples)):
        raise SightstickError(f"{path}: every height is missing")

    near_first = [samples[row * columns : (row + 1) * columns] for row in reversed(range(rows))]
    if rows * columns > limits.MAX_GRID_SAMPLES:
        return _resampled(near_first)
    return Grid(rows, columns, tuple(height for row in near_first for height in row))


def grid_text(rows: Sequence[Iterable[float]], columns: int, cell_size: float) -> str:
    """The file for rows that start at the near edge, with NaN for what is missing."""
    origin = f"xllcorner {-cell_size / 2:.8g}\nyllcorner {-cell_size / 2:.8g}"
    header = (
        f"ncols {columns}\nnrows {len(rows)}\n{origin}\ncellsize {cell_size:.8g}\nNODATA_value {NO_DATA}\n"
    )

    @cache  # a grid repeats few values many times
    def word(value: float) -> str:
        return f"{round(value, 3):.8g}"

    lines = (" ".join(word(v if v == v else NO_DATA) for v in row) for row in reversed(rows))
    return header + "\n".join(lines) + "\n"


def _read_header(path: Path, lines: list[str]) -> tuple[dict[str, float], int]:
    header: dict[str, float] = {}
    for index, line in enumerate(lines):
        key, *value = line.split(None, 1) or [""]
        if key and (not key[0].isalpha() or key.lower() == "nan"):
            return header, index
        try:
            if key and (header or key.lower() in HEADER_KEYS):  # what comes before that is a title
                key, text = choose(key, HEADER_KEYS, "header"), "".join(value).strip()
                header[key] = (
                    math.nan if key == "nodata_value" and text.lower() == "nan" else parse_number(text, ".")
                )
        except ValueError as error:
            raise SightstickError(f"{path}, line {index + 1}: {error}") from error
    return header, len(lines)


def _shape(path: Path, header: dict[str, float]) -> tuple[int, int]:
    rows, columns = header.get("nrows", 0), header.get("ncols", 0)
    if min(rows, columns) < 2 or rows % 1 or columns % 1:
        raise SightstickError(
            f"{path}: an ESRI grid starts with ncols and nrows, each a whole number from 2 up"
        )
    if rows * columns > limits.MAX_FILE_SAMPLES:
        raise SightstickError(
            f"{path}: {columns:.0f} x {rows:.0f} samples are over the limit of {limits.MAX_FILE_SAMPLES:,}; "
            "`sightstick map import` takes larger files"
        )
    return int(rows), int(columns)


def _read_heights(line: str, no_data: float) -> list[float]:
    words = line.split(None, limits.MAX_FILE_SAMPLES)
    try:
        heights = list(map(float, words))
    except ValueError:
        heights = [math.nan if word.lower() == "nan" else parse_number(word, ".") for word in words]
    # The header may round a huge no-data value otherwise than the rows do.
    slack = abs(no_data) * 1e-5 if abs(no_data) > 1e6 else 0
    heights = [math.nan if abs(height - no_data) <= slack else height for height in heights]
    for height in heights:
        if height < limits.LOWEST_GROUND_M or height > limits.HIGHEST_GROUND_M or height == NO_DATA:
            raise ValueError(
                f"{height:g} is not a height in metres; if it means missing, make it the NODATA_value"
            )
    return heights


def _resampled(source: Sequence[Sequence[float]]) -> Grid:
    shape = len(source), len(source[0])
    shrink = math.sqrt(limits.MAX_GRID_SAMPLES / (shape[0] * shape[1]))
    fewer = max(2, int(min(shape) * shrink))
    more = min(max(shape), limits.MAX_GRID_SAMPLES // fewer)
    rows, columns = (fewer, more) if shape[0] < shape[1] else (more, fewer)

    across = _steps(shape[1], columns)
    heights = []
    for row, up in _steps(shape[0], rows):
        near, far = source[row], source[row + 1]
        heights += [
            (1 - up) * (near[n] + (near[n + 1] - near[n]) * on) + up * (far[n] + (far[n + 1] - far[n]) * on)
            for n, on in across
        ]
    # A gap narrower than the new spacing must stay missing too.
    for row, samples in enumerate(source):
        start = round(row * (rows - 1) / (shape[0] - 1)) * columns
        for column in (n for n, height in enumerate(samples) if height != height):
            heights[start + round(column * (columns - 1) / (shape[1] - 1))] = math.nan
    return Grid(rows, columns, tuple(heights), file_shape=shape)


def _steps(old_count: int, new_count: int) -> list[tuple[int, float]]:
    """For each new sample, the old one before it and how far it lies towards the next."""
    places = (n * (old_count - 1) / (new_count - 1) for n in range(new_count))
    return [(before := min(int(place), old_count - 2), place - before) for place in places]
