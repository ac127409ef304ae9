"""CSV as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from sightstick.errors import SightstickError
from sightstick.files.numbers import decimal_mark, parse_number
from sightstick.files.spelling import fold
from sightstick.files.text import MEGABYTE, read_text, write_atomic

MAX_TITLE_LINES = 50
_DELIMITERS = ",;\t|"


class Table:
    """The rows under a header. Columns are found whatever their letter case; empty rows are left out."""

    def __init__(self, path: str | Path, lines: list[str], header_index: int, delimiter: str) -> None:
        self.path = path
        self._lines, self._header_index, self._delimiter = lines, header_index, delimiter
        self.columns = [cell.strip() for cell in next(self._reader())]
        self._indexes: dict[str, int | None] = {}

    def __iter__(self) -> Iterator["Row"]:
        reader = self._reader()
        next(reader)
        try:
            for cells in reader:
                row = Row(self, self._header_index + reader.line_num, cells)
                if "".join(cells[len(self.columns) :]).strip():
                    raise row.error(f"{len(cells)} cells, but the header has {len(self.columns)} columns")
                if "".join(cells).strip() and cells != self.columns and not cells[0].startswith("# "):
                    yield row
        except csv.Error as error:
            line = self._header_index + reader.line_num
            raise SightstickError(f"{self.path}, line {line}: {error}") from error

    def index(self, column: str) -> int | None:
        if column not in self._indexes:
            found = [index for index, name in enumerate(self.columns) if fold(name) == fold(column)]
            if len(found) > 1:
                raise SightstickError(f'{self.path}: the header has two columns named "{column}"')
            self._indexes[column] = found[0] if found else None
        return self._indexes[column]

    @cached_property
    def decimal(self) -> str | None:
        """The file's decimal mark, or None where nothing in it settles that."""
        if self._delimiter == ",":
            return "."
        marks = {decimal_mark(cell.strip()) for row in self for cell in row.cells} - {None}
        return marks.pop() if len(marks) == 1 else None

    def _reader(self) -> "csv.Reader":  # type: ignore[name-defined]
        return csv.reader(self._lines[self._header_index :], delimiter=self._delimiter, skipinitialspace=True)


class Row:
    __slots__ = ("cells", "line", "table")

    def __init__(self, table: Table, line: int, cells: list[str]) -> None:
        self.table, self.line, self.cells = table, line, cells

    def text(self, column: str) -> str:
        """Empty where the file has no such column."""
        index = self.table.index(column)
        return self.cells[index].strip() if index is not None and index < len(self.cells) else ""

    def number(self, column: str, whole: bool = False) -> float:
        """`whole` says that the column holds large counts, so that 16,700 and 16.700 are both thousands."""
        text = self.text(column)
        decimal = "" if whole else self.table.decimal
        try:
            if decimal == "." and text.lstrip("-").replace(".", "", 1).isdecimal() and len(text) < 100:
                return float(text)  # nearly every cell of a long file
            return parse_number(text, decimal)
        except ValueError as error:
            raise self.error(str(error), column) from error

    def error(self, cause: str, column: str = "") -> SightstickError:
        place = f"line {self.line}, column {column}" if column else f"line {self.line}"
        return SightstickError(f"{self.table.path}, {place}: {cause}")


def read_table(path: str | Path, required_columns: Sequence[str], max_bytes: int = 200 * MEGABYTE) -> Table:
    """The table whose header names all the required columns. A title above it is passed over."""
    # Notes in an old code page do no harm, and a mangled name or number is refused where it is used.
    lines = io.StringIO(read_text(path, max_bytes, errors="replace")).readlines()
    missing = list(required_columns)
    for index, line in enumerate(lines[:MAX_TITLE_LINES]):
        for delimiter in _DELIMITERS:
            names = {fold(cell.strip().strip('"')) for cell in line.split(delimiter)}
            absent = [column for column in required_columns if fold(column) not in names]
            if not absent:
                return Table(path, lines, index, delimiter)
            missing = min(missing, absent, key=len)
    if lines and "\0" in lines[0]:
        raise SightstickError(f'{path}: this is not UTF-8 text; save it again as "CSV UTF-8"')
    raise SightstickError(
        f"{path}: the header lacks {', '.join(missing)}; it needs the columns {', '.join(required_columns)}"
    )


def write_table(path: str | Path, rows: Iterable[Sequence[object]]) -> None:
    """Writes rows, the header first, so that a spreadsheet shows accents and runs no formula."""
    output = io.StringIO()
    csv.writer(output).writerows([_inert(cell) for cell in row] for row in rows)
    write_atomic(path, output.getvalue().encode("utf-8-sig"))


def _inert(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and re.match(r"\s*[=+@-]|[\t\r]", cell) else cell
