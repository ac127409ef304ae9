"""The SSD1306 128 x 64 display, sent a page at a time: a whole picture would hold the bus for 23 ms."""

from ..compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ADDRESSES = (0x3C, 0x3D)
_COMMANDS = const(0x00)
_PIXELS = const(0x40)
_RETRY_POLLS = const(100)

# Dark; page addressing; 64 rows from line 0, unshifted; column 0 left and row 0 on top; the usual panel's
# row wiring, clock, pre-charge, deselect level and contrast; show the RAM, uninverted; charge pump on.
_SET_UP = b"\xae\x20\x02\xa8\x3f\x40\xd3\x00\xa1\xc8\xda\x12\xd5\x80\xd9\xf1\xdb\x30\x81\xcf\xa4\xa6\x8d\x14"


class Oled:
    def __init__(self, i2c: "Any") -> None:
        self.buffer = bytearray(1024)  # 8 pages of 128 columns, each byte's lowest bit on top
        self.ok = False
        self._i2c = i2c
        self._address = ADDRESSES[0]
        self._cursor = bytearray(b"\xb0\x00\x10")
        self._dirty = 0
        self._page = 7
        self._wanted_on = True
        self._on = False
        self._polls_to_retry = 0

    def touch(self, page: int) -> None:
        self._dirty |= 1 << page

    def power(self, on: bool) -> None:
        self._wanted_on = on
        if not on:
            self.poll()

    def poll(self) -> None:
        try:
            if not self.ok:
                self._connect()
            elif self._dirty and self._wanted_on:
                self._send_page()
            if self.ok and self._on != self._wanted_on and (self._on or self._page == 7 or not self._dirty):
                self._i2c.writeto_mem(self._address, _COMMANDS, b"\xae" if self._on else b"\xaf")
                self._on = self._wanted_on
        except OSError:
            self.ok = False

    def _connect(self) -> None:
        self._polls_to_retry -= 1
        if self._polls_to_retry > 0:
            return
        self._polls_to_retry = _RETRY_POLLS
        for address in ADDRESSES:
            try:
                self._i2c.writeto_mem(address, _COMMANDS, _SET_UP)
            except OSError:
                continue
            # Its RAM is noise, so it stays dark until the last page is sent.
            self.ok, self._address, self._on, self._dirty, self._page = True, address, False, 0xFF, -1
            return

    def _send_page(self) -> None:
        """Pages take turns, so that a line that changes in every frame cannot starve the others."""
        page = (self._page + 1) & 7
        while not self._dirty >> page & 1:
            page = (page + 1) & 7
        self._page = page
        self._dirty &= ~(1 << page)
        self._cursor[0] = 0xB0 | page
        self._i2c.writeto_mem(self._address, _COMMANDS, self._cursor)
        self._i2c.writeto_mem(self._address, _PIXELS, memoryview(self.buffer)[page << 7 : (page + 1) << 7])
