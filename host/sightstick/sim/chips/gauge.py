"""The MAX17048 fuel gauge, on a cell whose state a test may set."""

from . import Misuse


class GaugeChip:
    address = 0x36

    def __init__(self) -> None:
        self.millivolts = 3950.0
        self.percent = 80.0

    def power_up(self, now_us: int) -> None:
        """It runs from the cell, and so never stopped."""

    def read(self, register: int, count: int, now_us: int) -> bytes:
        if count != 2 or register & 1:
            raise Misuse("gauge: its registers are read as whole 16-bit words")
        words = {0x02: self.millivolts / 0.078125, 0x04: self.percent * 256, 0x08: 0x0012}
        return round(words.get(register, 0xFFFF)).to_bytes(2)

    def write(self, register: int, data: bytes, now_us: int) -> None:
        raise Misuse("gauge: writing is not modelled")
