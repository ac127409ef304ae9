"""The USB cable, at the worse of the two boards: a 115200 baud UART whose input buffer overflows silently."""

from collections import deque
from random import Random

BYTE_US = 10e6 / 115200
TURNAROUND_US = 2000  # added in each direction
RING_BYTES = 259  # MicroPython's 260-byte ring keeps one place empty
UART_FIFO_BYTES = 128
HOST_BUFFER_BYTES = 4096
USB_STALL_US = 500_000
CTRL_C = 3


class Cable:
    """Set `drop`, `flip` and `repeat` to the chance that each byte suffers so, in either direction.

    With `native_usb`, a full input buffer holds the host back, and a full host stalls the stick.
    """

    def __init__(self, rng: Random) -> None:
        self.drop = self.flip = self.repeat = 0.0
        self.native_usb = False
        self.pull_after_bytes: int | None = None  # counted in both directions
        self.plugged = True
        self.host_listens = False
        self.bytes_overflowed = 0
        self.interrupted = False  # Ctrl-C has arrived
        self.ring = bytearray()
        self.to_stick: deque[tuple[float, int]] = deque()  # when each byte arrives, and what it is
        self.to_host: deque[tuple[float, int]] = deque()
        self._rng = rng
        self._sent_until_us = 0.0

    def pull(self) -> None:
        self.plugged, self.pull_after_bytes = False, None
        self.to_host.clear()

    def plug(self) -> None:
        self.plugged = True

    def send_to_stick(self, data: bytes, now_us: int) -> None:
        self._carry(data, self.to_stick, now_us)

    def send_to_host(self, data: bytes, now_us: int) -> int:
        """Returns the microseconds for which the writer has to wait."""
        room = max(0, HOST_BUFFER_BYTES - len(self.to_host))
        if self.host_listens:
            self._carry(data[:room], self.to_host, now_us)
        if self.native_usb:
            return USB_STALL_US if len(data) > room else 0
        self._sent_until_us = max(self._sent_until_us, now_us) + len(data) * BYTE_US
        return max(0, round(self._sent_until_us - now_us - UART_FIFO_BYTES * BYTE_US))

    def deliver_to_stick(self, now_us: int) -> None:
        line, ring = self.to_stick, self.ring
        while line and line[0][0] <= now_us and not (self.native_usb and len(ring) == RING_BYTES):
            byte = line.popleft()[1]
            if byte == CTRL_C:
                self.interrupted = True
            elif len(ring) < RING_BYTES:
                ring.append(byte)
            else:
                self.bytes_overflowed += 1

    def _carry(self, data: bytes, line: deque[tuple[float, int]], now_us: int) -> None:
        if not self.plugged:
            return
        if self.pull_after_bytes is not None:
            data, self.pull_after_bytes = data[: self.pull_after_bytes], self.pull_after_bytes - len(data)
        if self.drop or self.flip or self.repeat:
            data = b"".join(map(self._spoil, data))
        start_us = max(now_us + TURNAROUND_US, line[-1][0] if line else 0)
        line.extend([(start_us + count * BYTE_US, byte) for count, byte in enumerate(data, 1)])
        if self.pull_after_bytes is not None and self.pull_after_bytes <= 0:
            self.pull()

    def _spoil(self, byte: int) -> bytes:
        chance = self._rng.random
        if chance() < self.flip:
            byte ^= 1 << self._rng.randrange(8)
        return bytes([byte]) * (0 if chance() < self.drop else 2 if chance() < self.repeat else 1)
