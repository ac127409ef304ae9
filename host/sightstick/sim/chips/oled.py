"""The SSD1306 controller behind a 128 x 64 panel, in page addressing."""

import errno
from random import Random

from . import Misuse

# Each command that takes a parameter byte, and its value after a reset.
PARAMETERS = {
    0x20: 2,
    0x81: 0x7F,
    0x8D: 0x10,
    0xA8: 63,
    0xD3: 0,
    0xD5: 0x80,
    0xD9: 0x22,
    0xDA: 0x12,
    0xDB: 0x20,
}
# Pairs of commands that set a switch, with the even one after a reset.
MIRROR_COLUMNS, ALL_ON, INVERSE, DISPLAY = 0xA0, 0xA4, 0xA6, 0xAE


class OledChip:
    def __init__(self, address: int) -> None:
        self.address = address
        self.power_up(0)

    def power_up(self, now_us: int) -> None:
        self._ram = bytearray(Random(now_us).randbytes(1024))
        self._parameters = dict(PARAMETERS)
        self._switches = dict.fromkeys((MIRROR_COLUMNS, ALL_ON, INVERSE, DISPLAY), 0)
        self._rows_flipped = False
        self._page = self._column = 0

    @property
    def pixels(self) -> bytes:
        """What the panel shows, as 8 pages of 128 columns. It is dark without its charge pump."""
        if not self._switches[DISPLAY] or not self._parameters[0x8D] & 4:
            return bytes(1024)
        upright = self._rows_flipped and self._switches[MIRROR_COLUMNS] and self._parameters[0xDA] == 0x12
        if not upright or self._switches[ALL_ON] or self._switches[INVERSE] or self._parameters[0xA8] != 63:
            raise Misuse("OLED: the picture is mirrored, inverted or cropped")
        return bytes(self._ram)

    def read(self, register: int, count: int, now_us: int) -> bytes:
        raise OSError(errno.ENODEV, "its RAM cannot be read over I2C")

    def write(self, control: int, data: bytes, now_us: int) -> None:
        if control == 0x00:
            self._commands(data)
        elif control == 0x40 and self._parameters[0x20] == 2 and self._column + len(data) <= 128:
            start = self._page * 128 + self._column
            self._ram[start : start + len(data)] = data
            self._column = (self._column + len(data)) % 128
        else:
            raise Misuse("OLED: only commands, and data within one page, are modelled")

    def _commands(self, data: bytes) -> None:
        codes = iter(data)
        for code in codes:
            if code < 0x10:
                self._column = self._column & 0x70 | code
            elif code < 0x18:
                self._column = self._column & 0x0F | (code & 7) << 4
            elif code & 0xF8 == 0xB0:
                self._page = code & 7
            elif code in PARAMETERS:
                self._parameters[code] = next(codes)
            elif code & 0xFE in self._switches:
                self._switches[code & 0xFE] = code & 1
            elif code in (0xC0, 0xC8):
                self._rows_flipped = code == 0xC8
            elif code != 0x40:
                raise Misuse(f"OLED: command {code:#04x} is undefined or not modelled")
