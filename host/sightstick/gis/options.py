"""What the user may choose about an import. Whatever is None is worked out from the file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ImportOptions:
    name: str | None = None
    size_mm: tuple[float, float] = (1800.0, 1200.0)
    table_units: str = "mm"
    centre: tuple[float, float] | None = None  # latitude and longitude, or the file's own x and y
    scale: str | None = None  # as in a map: "1 mm = 2 yd"
    bearing_deg: float = 0.0  # the compass direction that leads away from the player
    cell_units: str | None = None  # "degrees", "m" or "ft"
    height_units: str | None = None  # "m" or "ft"
    no_data: float | None = None
    prominence_m: float | None = None
