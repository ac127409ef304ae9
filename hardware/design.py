"""One builder's stick: the firmware's settings, and the sizes of the parts that were bought."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sightstick.errors import SightstickError
from sightstick.files.csv_table import read_table
from sightstick.files.spelling import choose
from sightstick_fw.settings import PINS, Settings

FOLDER = Path(__file__).parent
SHAPE_SETTINGS = ("stick_length_mm", "leg_height_mm", "laser_x_mm", "imu_x_mm", "post_radius_mm")
SIGNED = ("laser_beam_left", "laser_zero")
LONGEST_MM = 2000
MOST_LEDS = 300


@dataclass(frozen=True)
class Design:
    settings: Settings
    mm: dict[str, float]


def read_design(changes: Iterable[str] = ()) -> Design:
    """The standard stick with changes such as `stick_length_mm=300`, `cell_height=8` or `pin_fix=10`."""
    rows = read_table(FOLDER / "dimensions.csv", ("name", "mm"))
    mm = {row.text("name"): row.number("mm") for row in rows}
    whole = ["led_count", *(f"pin_{wire}" for wire in PINS[Settings.board])]
    settings: dict[str, object] = {}
    for change in changes:
        word, _, text = change.partition("=")
        try:
            name = choose(word, ["board", *SHAPE_SETTINGS, *whole, *mm], "name")
            if name == "board":
                settings[name] = choose(text, PINS, "board")
            elif name in mm:
                mm[name] = _length(name, text)
            else:
                settings[name] = _whole(text) if name in whole else _length(name, text)
        except ValueError as error:
            raise SightstickError(f"{change}: {error}") from error
    return Design(Settings(settings), mm)


def _whole(text: str) -> int:
    if not text.strip().isdecimal() or not 1 <= int(text) <= MOST_LEDS:
        raise ValueError(f"give a whole number from 1 to {MOST_LEDS}")
    return int(text)


def _length(name: str, text: str) -> float:
    least = -LONGEST_MM if name in SIGNED else 0
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not least < value <= LONGEST_MM:
        raise ValueError(f"give a number of millimetres above {least} and at most {LONGEST_MM}")
    return value
