"""As much of CircuitPython's `digitalio` as the Adafruit NeoPixel library uses."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin


class Direction:
    OUTPUT = "output"


class DigitalInOut:
    """Holds a `machine.Pin` that is already an output."""

    def __init__(self, pin: "Pin") -> None:
        self.pin = pin
