"""The ISM330DHCX or LSM6DSOX, read through its FIFO (ST DS13012 and AN5398)."""

from array import array

from ..compat import const, micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Sink = Callable[[float, float, float, float, float, float, float], object]

ADDRESSES = (0x6B, 0x6A)
IDENTITIES = (0x6B, 0x6C)
WHO_AM_I = const(0x0F)
_FIFO_STATUS = const(0x3A)
_FREQ_FINE = const(0x63)
_FIFO_DATA = const(0x78)
_SILENCE_MS = const(80)

# Pairs of register and value.
_POWER_DOWN = b"\x10\x00\x11\x00"
_RESET = _POWER_DOWN + b"\x12\x01"
# Block update and auto-increment; DEVICE_CONF; 104 Hz and 8 g; 104 Hz and 1000 deg/s, beyond a brisk hand.
_CONFIGURE = b"\x12\x44\x18\xe2\x10\x4c\x11\x48"
_START_FIFO = b"\x09\x44\x0a\x06"  # both sensors at 104 Hz, continuous: it holds 2.4 s
_STEPS = ((_RESET, 2), (_CONFIGURE, 120), (_START_FIFO, _SILENCE_MS))  # and each one's wait in ms

_RAD_S_PER_LSB = 6.108652e-4  # 35 mdeg/s
_M_S2_PER_LSB = 2.392823e-3  # 0.244 mg
_RATED_LSB = const(28571)  # 1000 deg/s
_RETRY_MS = const(250)

BUS_FAULT = "IMU wire is loose"
OVERRUN = "IMU samples were lost"
CLIPPED = "swung too fast"


@micropython.viper
def _sum_words(words: ptr8, length: int, sums: ptr32) -> int:
    """Sums gyro words into sums[0:3] and accelerometer words into sums[4:7], each with its count after it.

    Returns 0, 1 if the gyro clipped, or 2 for a corrupt tag.
    """
    for i in range(8):
        sums[i] = 0
    fault = 0
    at = 0
    while at < length:
        tag = words[at]
        first = ((tag >> 3) - 1) * 4
        if (0x6996 >> ((tag ^ (tag >> 4)) & 15)) & 1 or (first != 0 and first != 4):
            return 2
        for i in range(3):
            value = ((words[at + 1] | words[at + 2] << 8) ^ 0x8000) - 0x8000
            if first == 0 and (value > _RATED_LSB or value + _RATED_LSB < 0):
                fault = 1
            sums[first + i] += value
            at += 2
        sums[first + 3] += 1
        at += 1
    return fault


class Imu:
    def __init__(self, i2c: "Any", clock: "Any", axes: str) -> None:
        self.ok = False
        self._i2c = i2c
        self._clock = clock
        self._axes = ["xyz".index(axes[i]) for i in (1, 3, 5)] + [int(axes[i] + "1") for i in (0, 2, 4)]
        self._address = ADDRESSES[0]
        self._step = 0
        self._flowing = False
        self._deadline = clock.ticks_ms()
        self._period_s = 0.0
        self._status = bytearray(2)
        self._two_slots = bytearray(28)
        self._three_slots = bytearray(42)
        self._sums = array("i", [0] * 8)

    def poll(self, sink: "Sink") -> "str | None":
        """Gives `sink` each 20 ms mean: dt_s, rad/s and m/s² in the stick's frame.

        Returns None, or why some turning went unmeasured.
        """
        was_ok = self.ok
        try:
            if was_ok:
                return self._drain(sink)
            if self._is_due():
                self._start()
            return None
        except OSError:
            self._stop(_RETRY_MS)
            return BUS_FAULT if was_ok else None

    def power_down(self) -> None:
        try:
            self._write(_POWER_DOWN)
        except OSError:
            pass
        self._stop(0)

    def _drain(self, sink: "Sink") -> "str | None":
        status, sums = self._status, self._sums
        self._i2c.readfrom_mem_into(self._address, _FIFO_STATUS, status)
        if status[1] & 0x48:
            self._stop(0)
            return OVERRUN
        words = (status[1] & 3) << 8 | status[0]
        if words < 4:
            if self._flowing:
                self._flowing = False
                self._wait(_SILENCE_MS)
            elif self._is_due():
                raise OSError  # it answers but has stopped: a dip in its supply has reset it
            return None
        self._flowing = True
        lost = None
        x, y, z, x_sign, y_sign, z_sign = self._axes
        while words >= 4:
            data = self._three_slots if 6 <= words < 8 else self._two_slots
            words -= len(data) // 7
            self._i2c.readfrom_mem_into(self._address, _FIFO_DATA, data)
            fault = _sum_words(data, len(data), sums)
            if fault == 2 or not sums[3] or not sums[7]:
                raise OSError
            if fault:
                lost = CLIPPED
            rate = _RAD_S_PER_LSB / sums[3]
            force = _M_S2_PER_LSB / sums[7]
            sink(
                sums[3] * self._period_s,
                sums[x] * x_sign * rate, sums[y] * y_sign * rate, sums[z] * z_sign * rate,
                sums[x + 4] * x_sign * force, sums[y + 4] * y_sign * force, sums[z + 4] * z_sign * force,
            )  # fmt: skip
        return lost

    def _start(self) -> None:
        if self._step == 0:
            self._address = self._find()
            # The chip's clock is off by up to a few per cent, and it knows by how much.
            fine = (self._read(self._address, _FREQ_FINE) ^ 0x80) - 0x80
            self._period_s = 64 / (6667 * (1 + 0.0015 * fine))
        writes, wait_ms = _STEPS[self._step]
        self._write(writes)
        self._step += 1
        self.ok = self._step == len(_STEPS)
        self._wait(wait_ms)

    def _find(self) -> int:
        for address in ADDRESSES:
            try:
                if self._read(address, WHO_AM_I) in IDENTITIES:
                    return address
            except OSError:
                pass
        raise OSError

    def _read(self, address: int, register: int) -> int:
        value = bytearray(1)
        self._i2c.readfrom_mem_into(address, register, value)
        return value[0]

    def _write(self, pairs: bytes) -> None:
        for i in range(0, len(pairs), 2):
            self._i2c.writeto_mem(self._address, pairs[i], pairs[i + 1 : i + 2])

    def _stop(self, wait_ms: int) -> None:
        self.ok = False
        self._step = 0
        self._wait(wait_ms)

    def _wait(self, wait_ms: int) -> None:
        self._deadline = self._clock.ticks_add(self._clock.ticks_ms(), wait_ms)

    def _is_due(self) -> bool:
        return self._clock.ticks_diff(self._clock.ticks_ms(), self._deadline) >= 0
