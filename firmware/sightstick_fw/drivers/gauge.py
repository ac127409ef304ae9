"""The MAX17048 fuel gauge. Each reading is None when there is no gauge."""

from ..compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ADDRESS = const(0x36)
_VCELL = const(0x02)
_SOC = const(0x04)
_VERSION = const(0x08)


class Gauge:
    def __init__(self, i2c: "Any") -> None:
        self._i2c = i2c
        self._word = bytearray(2)

    def percent(self) -> "int | None":
        charge = self._read(_SOC)
        return None if charge is None else min(100, charge >> 8)  # a full cell can read 115

    def millivolts(self) -> "int | None":
        voltage = self._read(_VCELL)
        return None if voltage is None else voltage * 5 >> 6  # 78.125 microvolts each

    def _read(self, register: int) -> "int | None":
        word = self._word
        try:
            # Other chips share this address, and their registers must not pass for an empty cell.
            self._i2c.readfrom_mem_into(_ADDRESS, _VERSION, word)
            if word[0] or word[1] >> 4 != 1:
                return None
            self._i2c.readfrom_mem_into(_ADDRESS, register, word)
        except OSError:
            return None
        return word[0] << 8 | word[1]
