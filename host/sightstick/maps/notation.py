"""How one map writes its places, lengths and heights, in both directions."""

from dataclasses import dataclass
from itertools import groupby

from sightstick.files.toml_section import as_point_mm, as_text
from sightstick.files.units import METRES_PER, millimetres_per, table_length_mm
from sightstick.maps.limits import MAX_OUTLINE_POINTS
from sightstick.maps.model import Battlefield, Points


@dataclass(frozen=True)
class Notation:
    table_units: str
    ground_units: str
    ground_m_per_mm: float

    @classmethod
    def of(cls, battlefield: Battlefield) -> "Notation":
        return cls(battlefield.table_units, battlefield.ground_units, battlefield.ground_m_per_mm)

    def read_length_mm(self, value: object) -> float:
        text = as_text(value)
        length_mm = 0.0 if text == "0" else table_length_mm(text, self.ground_m_per_mm)
        if length_mm < 0:
            raise ValueError(f'"{text}" must not be negative')
        return length_mm

    def read_height_m(self, value: object) -> float:
        return round(self.read_length_mm(value) * self.ground_m_per_mm, 9)

    def read_points(self, value: object) -> Points:
        """A list of points, or one alone."""
        if not isinstance(value, list):
            raise ValueError(f"expected points like [[850, 550], [950, 550]], not {value!r:.60}")
        written = [value] if value and not isinstance(value[0], list) else value
        if len(written) > MAX_OUTLINE_POINTS + 1:
            raise ValueError(f"there are {len(written)} points, and the limit is {MAX_OUTLINE_POINTS}")
        return tuple(as_point_mm(point, self.table_units) for point in written)

    def read_posts(self, value: object) -> Points:
        return tuple(dict.fromkeys(self.read_points(value)))

    def read_path(self, value: object) -> Points:
        return tuple(point for point, _ in groupby(self.read_points(value)))

    def read_wall(self, value: object) -> Points:
        path = self.read_path(value)
        return path if len(path) > 1 else self.read_points(value)[:2]  # a wall may have no length

    def read_outline(self, value: object) -> Points:
        path = self.read_path(value)
        return path[:-1] if len(path) > 1 and path[0] == path[-1] else path

    def coordinate(self, millimetres: float) -> float:
        """In the table's units, with as few decimals as keep it within a micrometre."""
        amount = millimetres / millimetres_per(self.table_units)
        rounded = next(r for n in range(6) if abs((r := round(amount, n)) - amount) < 1e-5)
        return int(rounded) if rounded == int(rounded) else rounded

    def write_points(self, points: Points) -> list[list[float]]:
        return [[self.coordinate(x), self.coordinate(y)] for x, y in points]

    def write_ground_length(self, length_mm: float) -> str:
        amount = length_mm * self.ground_m_per_mm / METRES_PER[self.ground_units]
        return min(f"{_decimal(amount)} {self.ground_units}", self.write_table_length(length_mm), key=len)

    def write_table_length(self, length_mm: float) -> str:
        return f"{_decimal(self.coordinate(length_mm))} {self.table_units} on table"

    def write_height(self, height_m: float) -> str:
        return f"{_decimal(height_m)} m"

    def write_scale(self) -> str:
        amount = self.ground_m_per_mm * millimetres_per(self.table_units) / METRES_PER[self.ground_units]
        return f"1 {self.table_units} = {_decimal(amount)} {self.ground_units}"


def _decimal(amount: float) -> str:
    return f"{amount:.9f}".rstrip("0").rstrip(".")
