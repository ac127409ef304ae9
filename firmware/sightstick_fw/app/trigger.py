"""Turns the buttons into taps and shots. The only place that lights the beam, so its guards are all here."""

from ..compat import const
from ..drivers.buttons import FIX, MODE, SIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .app import App

BEAM_TIMEOUT_MS = const(15_000)
LONG_PRESS_MS = const(1200)
MAX_PITCH_SIN = 0.1736  # 10 degrees above level


class Trigger:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._held = 0  # the one button being followed; others wait until it is released
        self._held_since_ms = 0
        self._spent = False  # its release is to do nothing
        self._aiming = False
        self.shooting = 0  # the button whose shot is running

    @property
    def busy(self) -> bool:
        return bool(self._held or self.shooting)

    def poll(self, now_ms: int) -> None:
        app = self._app
        buttons = app.board.buttons.poll()
        answer = app.board.laser.poll()
        if self.shooting and answer is not None:
            self._end_shot(answer)
            if isinstance(answer, str):
                app.tell("No range: %s. Shoot again" % answer)
        if not self._held:
            if buttons and not self.shooting:
                self._press(MODE if buttons & MODE else FIX if buttons & FIX else SIGHT, now_ms)
        elif not buttons & self._held:
            self._release()
        elif not self._spent:
            self._hold(app.board.clock.ticks_diff(now_ms, self._held_since_ms))
        if self._aiming or self.shooting:
            if not app.board.imu.ok:
                self.stop("No beam until the IMU answers. Try again, or run sightstick doctor")
            elif app.navigator.pitch_sin > MAX_PITCH_SIN:
                self.stop("Beam off: pointing up. Hold it level")
            elif self._aiming:
                app.board.laser.beam(True)

    def stop(self, reason: str = "") -> None:
        """Puts the beam out, and abandons any press or shot."""
        self._spent = True
        self._aiming = self._app.navigator.aiming = False
        self._app.board.laser.beam(False)
        if self.shooting:
            self._app.board.laser.cancel()
            self._end_shot(reason)
        if reason:
            self._app.tell(reason)

    def _press(self, button: int, now_ms: int) -> None:
        app = self._app
        self._held, self._held_since_ms, self._spent = button, now_ms, False
        self._aiming = app.navigator.aiming = button != MODE and app.mode.aims(button)
        app.power.wake()
        app.tell("")

    def _hold(self, held_ms: int) -> None:
        if self._held == MODE and held_ms >= LONG_PRESS_MS:
            self._spent = True
            self._app.home()
        elif self._aiming and held_ms >= BEAM_TIMEOUT_MS:
            self.stop("Beam timed out. Press again")

    def _release(self) -> None:
        app, button = self._app, self._held
        self._held = 0
        if self._spent:
            return
        if not self._aiming:
            app.tap(button)
        elif not app.board.laser.ready:
            self.stop("Laser not ready. Try again, or run sightstick doctor")
        else:
            self._aiming, self.shooting = False, button
            app.navigator.begin_shot()
            app.board.laser.shoot()
            if app.recorder:
                app.recorder.shot_started(button)

    def _end_shot(self, answer: "int | str") -> None:
        app, button = self._app, self.shooting
        self.shooting, app.navigator.aiming = 0, False
        app.board.laser.beam(False)
        if app.recorder:
            app.recorder.shot_ended(answer if isinstance(answer, int) else None)
        if isinstance(answer, int):
            app.mode.shot(button, answer)
            app.redraw()
        else:
            app.navigator.end_shot(None)
