"""The stick's half of `sightstick doctor`. It only measures; the laptop draws the conclusions."""

from ...compat import const
from ...drivers.probes import probe_bus, probe_laser
from ..mode import Mode
from .settings import values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..app import App

DOCTOR = "doctor"
HEADLINE = "DOCTOR"
CRASH = "crash"
_ATTENDED_MS = const(1000)
_DIM_RED = const(0x080000)  # under 1 mA an LED
_BLUE = const(0x000040)


def answer(app: "App", request: "list[Any]") -> "Any":
    """Runs one of the examination's `ask_` methods, given by the rest of its name and its arguments."""
    if not isinstance(app.mode, Examination):
        app.enter(Examination(app))
        app.tell("")
    examination: Any = app.mode
    examination.asked_at_ms = app.board.clock.ticks_ms()
    app.power.wake()
    return getattr(examination, "ask_" + request[0])(*request[1:])


class Examination(Mode):
    """Shots go through the app's trigger, so the beam keeps all its guards."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.asked_at_ms = self._step_at_ms = app.board.clock.ticks_ms()
        self._step = ""
        self._pressed = 0
        self._range_mm: int | None = None
        self._force = [0.0, 0.0, 0.0]

    def ask_facts(self) -> "dict[str, Any]":
        app = self.app
        try:
            crash = (app.store.read(CRASH) or b"").decode()
        except ValueError as error:
            crash = str(error)
        return {"settings": values(app.settings), "crash": crash, "millivolts": app.board.gauge.millivolts()}

    def ask_forget_crash(self) -> None:
        self.app.store.remove(CRASH)

    def ask_bus(self, bus: str) -> "dict[str, Any]":
        return probe_bus(self.app.board, bus)

    def ask_laser(self, exchanged: bool) -> "dict[str, Any]":
        return probe_laser(self.app.board, exchanged, self._wait_a_frame)

    def ask_force(self) -> "list[float]":
        """Points up, in the stick's frame as its settings have it. Zero if the IMU gives no samples."""
        self._force = [0.0, 0.0, 0.0]
        for _ in range(25):
            self._wait_a_frame()
        return self._force

    def ask_step(self, step: str) -> None:
        """Starts watching afresh. The step "shot" lets the buttons shoot, and "strip" lights the strip."""
        self._step, self._step_at_ms = step, self.asked_at_ms
        self._pressed, self._range_mm = 0, None
        self.app.tell("")
        self.app.strip.dim(False)  # which paints over any test pattern

    def ask_watch(self) -> "dict[str, Any]":
        return {
            "ms": self.app.board.clock.ticks_diff(self.asked_at_ms, self._step_at_ms),
            "down": self.app.board.buttons.poll(),
            "pressed": self._pressed,
            "range_mm": self._range_mm,
            "notice": self.app.notice,
        }

    def ask_end(self) -> None:
        self._leave()

    def aims(self, button: int) -> bool:
        return self._step == "shot"

    def shot(self, button: int, range_mm: int) -> None:
        self.app.navigator.end_shot(None)
        self._range_mm = range_mm

    def tap(self, button: int) -> bool:
        """With the laptop gone, any tap goes back to play."""
        clock = self.app.board.clock
        if not 0 <= clock.ticks_diff(clock.ticks_ms(), self.asked_at_ms) < _ATTENDED_MS:
            self._leave()
        return True

    def paint(self) -> None:
        self.app.strip.clear()
        self._pressed |= self.app.board.buttons.poll()

    def describe(self) -> None:
        self.app.screen.show("Sightstick", headline=HEADLINE, prompt="Follow the laptop, or tap to play")
        if self._step == "strip":
            pixels = self.app.board.strip
            pixels.fill(_DIM_RED)
            pixels[-1] = _BLUE
            pixels.show()

    def _leave(self) -> None:
        self.ask_step("")
        self.app.play()

    def _wait_a_frame(self) -> None:
        app = self.app
        lost = app.board.imu.poll(self._sample)
        if lost:
            app.navigator.lose_heading(lost)
        app.board.watchdog.feed()
        app.board.clock.sleep_ms(20)

    def _sample(self, *sample: float) -> None:
        self._force = list(sample[4:])
        self.app.navigator.sample(*sample)
