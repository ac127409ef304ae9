"""One builder's stick: the firmware's settings, and the sizes of the parts that were bought."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sightstick.errors import SightstickError
from sightstick.files.csv_table import read_table
from sightstick.files.numbers import parse_number
from sightstick.files.spelling import choose
from sightstick_fw.app.services.settings import RANGES, check
from sightstick_fw.settings import PINS, Settings

FOLDER = Path(__file__).parent
SIGNED = ("laser_beam_left", "laser_zero")
LONGEST_MM = 200


@dataclass(frozen=True)
class Design:
    settings: Settings
    mm: dict[str, float]


def read_design(changes: Iterable[str] = ()) -> Design:
    """The standard stick with changes such as `stick_length_mm=300`, `cell_height=8` or `pin_fix=10`."""
    rows = read_table(FOLDER / "dimensions.csv", ("name", "mm"))
    mm = {row.text("name"): row.number("mm") for row in rows}
    names = ["board", *RANGES, *(f"pin_{wire}" for wire in PINS[Settings.board]), *mm]
    settings: dict[str, object] = {}
    for change in changes:
        word, _, text = change.partition("=")
        try:
            name = choose(word, names, "name")
            if name == "board":
                settings[name] = choose(text, PINS, "board")
            elif name in mm:
                mm[name] = _size(name, parse_number(text, "."))
            else:
                number = parse_number(text, ".")
                settings[name] = int(number) if number.is_integer() else number
        except ValueError as error:
            raise SightstickError(f"{change}: {error}") from error
    try:
        check(settings)
    except ValueError as error:
        raise SightstickError(str(error)) from error
    return Design(Settings(settings), mm)


def _size(name: str, mm: float) -> float:
    least = -LONGEST_MM if name in SIGNED else 0
    if not least < mm <= LONGEST_MM:
        raise ValueError(f"give a number of millimetres above {least} and at most {LONGEST_MM}")
    return mm
