"""The ISM330DHCX and LSM6DSOX (ST DS13012 and AN5398), as far as their FIFO of rates and forces."""

import errno
from collections import deque
from dataclasses import dataclass
from math import degrees
from struct import Struct

from ..body import GRAVITY, Sample
from . import Misuse

BOOT_US = 10_000
RESET_US = 50
GYRO_START_US = 70_000  # and then three samples

FIFO_CTRL3, FIFO_CTRL4, WHO_AM_I, CTRL1_XL, CTRL2_G, CTRL3_C = 0x09, 0x0A, 0x0F, 0x10, 0x11, 0x12
CTRL9_XL, FIFO_STATUS1, FIFO_STATUS2, FREQ_FINE, FIFO_TAG = 0x18, 0x3A, 0x3B, 0x63, 0x78
WRITABLE = {0x01, 0x02, *range(0x07, 0x0F), *range(0x10, 0x1A)}
MDPS_PER_LSB = {2: 4.375, 0: 8.75, 4: 17.5, 8: 35.0, 12: 70.0}
MG_PER_LSB = (0.061, 0.488, 0.122, 0.244)
GYRO_TAG, ACCEL_TAG = 1, 2
BYPASS, CONTINUOUS = 0, 6

_pack_word = Struct("<Bhhh").pack
_TAGS = [tag << 1 | tag.bit_count() & 1 for tag in range(16)]  # sensor and time slot, made even


@dataclass(frozen=True)
class ImuKind:
    identity: int = 0x6B
    address: int = 0x6B
    freq_fine: int = -9  # its clock's error, in steps of 0.15 %
    gyro_first: bool = True  # within a time slot
    fifo_words: int = 512
    axes: str = "+x+y+z"  # as mounted: the chip's axes that point along the beam, left and up


class ImuChip:
    def __init__(self, kind: ImuKind) -> None:
        self.kind, self.address = kind, kind.address
        self.failures = 0  # this many of the next transfers time out
        self.corrupt_tags = 0  # and this many of the next words arrive with a bit flipped
        signs = {axis: int(sign + "1") for sign, axis in zip(kind.axes[::2], kind.axes[1::2], strict=True)}
        self._mounting = [(kind.axes[1::2].index(axis), signs[axis]) for axis in "xyz"]
        self._slot = 0
        self.power_up(0)

    def power_up(self, now_us: int) -> None:
        self._reset()
        self._deaf_until_us = now_us + BOOT_US

    def sample(self, measured: Sample, now_us: int) -> None:
        """Takes one time slot's rates and forces, in the stick's frame."""
        if not self._batching:
            return
        self._slot = slot = (self._slot + 1) & 3
        gyro = self._word(GYRO_TAG << 2 | slot, measured, 0, self._lsb_per_rad_s)
        if now_us < self._settled_us:
            gyro = _pack_word(gyro[0], 0x7FFF, 0x7FFE, 0x7FFD)
        accel = self._word(ACCEL_TAG << 2 | slot, measured, 3, self._lsb_per_m_s2)
        if len(self._fifo) + 2 > self.kind.fifo_words:
            self._overrun = 0x48
        self._fifo.extend((gyro, accel) if self.kind.gyro_first else (accel, gyro))

    def read(self, register: int, count: int, now_us: int) -> bytes:
        self._acknowledge(now_us)
        if count > 1 and not self._registers[CTRL3_C] & 4:
            raise Misuse("IMU: a burst read without auto-increment")
        if register == FIFO_STATUS1 and count == 2:
            words, overrun = len(self._fifo), self._overrun
            self._overrun &= ~0x08
            return bytes((words & 0xFF, overrun | words >> 8))
        if register == FIFO_TAG and count % 7 == 0:
            return self._pop(count // 7)
        if register <= FIFO_STATUS2 < register + count or register + count > FIFO_TAG:
            raise Misuse("IMU: read FIFO_STATUS1 and 2 together, and the FIFO in whole words")
        return bytes(self._registers[register : register + count])

    def write(self, register: int, data: bytes, now_us: int) -> None:
        self._acknowledge(now_us)
        for at, value in enumerate(data, register):
            if at not in WRITABLE:
                raise Misuse(f"IMU: register {at:#04x} is reserved, read-only or not modelled")
            if at == CTRL3_C and value & 1:
                if value & 0x80 or self._registers[CTRL1_XL] >> 4 or self._registers[CTRL2_G] >> 4:
                    raise Misuse("IMU: power both sensors down before a reset, and do not reboot with it")
                self._reset()
                self._deaf_until_us = now_us + RESET_US
                return
            waking = at == CTRL2_G and not self._registers[CTRL2_G] >> 4
            self._registers[at] = value
            self._configure()
            if waking:
                self._settled_us = now_us + GYRO_START_US + round(3e6 * self.period_s)

    def _reset(self) -> None:
        self._registers = registers = bytearray(128)
        registers[WHO_AM_I], registers[CTRL3_C], registers[CTRL9_XL] = self.kind.identity, 0x04, 0xE0
        registers[FREQ_FINE] = self.kind.freq_fine & 0xFF
        self._fifo: deque[bytes] = deque(maxlen=self.kind.fifo_words)
        self._overrun = self._settled_us = 0
        self._configure()

    def _configure(self) -> None:
        registers = self._registers
        accel_rate, gyro_rate = registers[CTRL1_XL] >> 4, registers[CTRL2_G] >> 4
        self.period_s = 2 ** (10 - (gyro_rate or 4)) / (6667 * (1 + 0.0015 * self.kind.freq_fine))
        self._lsb_per_rad_s = degrees(1000) / MDPS_PER_LSB[registers[CTRL2_G] & 15]
        self._lsb_per_m_s2 = 1000 / GRAVITY / MG_PER_LSB[registers[CTRL1_XL] >> 2 & 3]
        self._batching = registers[FIFO_CTRL4] != BYPASS and bool(accel_rate and gyro_rate)
        if registers[FIFO_CTRL4] == BYPASS:
            self._fifo.clear()
        elif self._batching and (
            registers[FIFO_CTRL4] != CONTINUOUS
            or not registers[FIFO_CTRL3] == 0x11 * gyro_rate == 0x11 * accel_rate
        ):
            raise Misuse("IMU: only a continuous FIFO of both sensors at their common rate is modelled")

    def _acknowledge(self, now_us: int) -> None:
        if now_us < self._deaf_until_us:
            raise OSError(errno.ENODEV, "no acknowledgement")
        if self.failures:
            self.failures -= 1
            raise TimeoutError

    def _word(self, tag: int, measured: Sample, first: int, scale: float) -> bytes:
        values = [round(measured[first + axis] * sign * scale) for axis, sign in self._mounting]
        if max(values) > 32767 or min(values) < -32768:
            values = [max(-32768, min(32767, value)) for value in values]
        return _pack_word(_TAGS[tag], *values)

    def _pop(self, words: int) -> bytes:
        if words > len(self._fifo):
            raise Misuse("IMU: an empty FIFO was read")
        self._overrun &= ~0x40
        data = bytearray().join([self._fifo.popleft() for _ in range(words)])
        if self.corrupt_tags:
            self.corrupt_tags -= 1
            data[0] ^= 0x02
        return bytes(data)
