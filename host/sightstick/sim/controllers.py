"""The ESP32's I2C and UART controllers, which reach whatever is wired to the pins that they are given."""

import errno

from .chips import Misuse
from .circuit import Circuit, I2cChip

I2C_SET_UP_US = 60
I2C_TIMEOUT_US = 50_000
I2C_ADDRESSES = 112
UART_BUFFER_BYTES = 256
GARBLED = b"\x80"


class I2cControllers:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._buses: dict[int, tuple[int, int, int]] = {}  # SDA, SCL and hertz
        self._chips: dict[int, dict[int, I2cChip]] = {}
        self._levels: object = None  # the circuit's, when those chips were found

    def open(self, bus: int, sda: int, scl: int, hertz: int) -> None:
        if bus not in (0, 1):
            raise ValueError
        if hertz > 400_000:
            raise Misuse("the OLED and the gauge allow at most 400 kHz")
        self._buses[bus], self._levels = (sda, scl, hertz), None

    def release(self, gpio: int) -> None:
        self._buses = {bus: wires for bus, wires in self._buses.items() if gpio not in wires[:2]}

    def chip(self, bus: int, address: int) -> I2cChip:
        chip = self._listeners(bus).get(address)
        if not chip:
            raise OSError(errno.ENODEV, "no acknowledgement")
        return chip

    def transfer_us(self, bus: int, length: int) -> int:
        return I2C_SET_UP_US + (length + 3) * 9_000_000 // self._buses[bus][2]

    def scan(self, bus: int) -> tuple[list[int], int]:
        """The addresses that answer, and the microseconds that it took."""
        try:
            return sorted(self._listeners(bus)), I2C_ADDRESSES * I2C_SET_UP_US
        except TimeoutError:
            return [], I2C_ADDRESSES * I2C_TIMEOUT_US

    def _listeners(self, bus: int) -> dict[int, I2cChip]:
        if bus not in self._buses:
            raise TimeoutError
        if self._levels is not self._circuit.levels:
            self._levels, self._chips = self._circuit.levels, {}
        if bus not in self._chips:
            self._chips[bus] = self._circuit.i2c_chips(*self._buses[bus][:2])
        return self._chips[bus]


class Uart:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self.tx = self.rx = self.baud = -1
        self.received = bytearray()

    def release(self, gpio: int) -> None:
        self.tx, self.rx = (-1 if pin == gpio else pin for pin in (self.tx, self.rx))

    def read(self, count: int) -> bytes:
        data = bytes(self.received[:count])
        del self.received[:count]
        return data

    def write(self, data: bytes) -> None:
        circuit = self._circuit
        if self.tx == circuit.gpio["laser_tx"] and circuit.levels.get(self.tx) != 0:
            circuit.laser.receive(data, self.baud, circuit.now_us + len(data) * 10_000_000 // self.baud)

    def listen(self, weakly_pulled_up: bool) -> None:
        """The laser's output is open drain, so a one needs something to pull the line up."""
        circuit = self._circuit
        rises = circuit.levels.get(self.rx, weakly_pulled_up and circuit.parts.weak_pull_up_works)
        while circuit.laser.sent and circuit.laser.sent[0][0] <= circuit.now_us:
            _, baud, byte = circuit.laser.sent.popleft()
            if self.rx == circuit.gpio["laser_rx"] and len(self.received) < UART_BUFFER_BYTES:
                self.received += byte if rises and baud == self.baud else GARBLED
