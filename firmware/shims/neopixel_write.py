"""CircuitPython's `neopixel_write`, on MicroPython's bit stream."""

from machine import bitstream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from digitalio import DigitalInOut

_TIMING_NS = (400, 850, 800, 450)  # a WS2812B's zero, high then low, and its one


def neopixel_write(output: "DigitalInOut", colours: bytearray) -> None:
    bitstream(output.pin, 0, _TIMING_NS, colours)
