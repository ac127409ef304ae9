"""The JRT laser rangefinder. Whenever it stops obeying, its power is cut, so the beam cannot stay lit."""

from ..compat import const
from .laser_frames import AUTOBAUD, BEAM_OFF, BEAM_ON, SHOOT, FrameReader, outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Autobaud asks for the first. Modules that ignore it settle on one of these after about 2.5 s.
BAUDS = (19200, 115200, 9600)
SILENT = "laser does not answer"
STARTING = "laser is starting"

_OFF_MS = const(60)
_BOOT_MS = const(200)
_REPLY_MS = const(120)
_SHOT_MS = const(5000)  # the manual allows a shot 4 s
_SEARCH_TRIES = const(42)  # 5 s of replies: longer than a fallback or a shot
_BEAM_TRIES = const(3)

_OFF = const(0)
_DRAINING = const(1)
_BOOTING = const(2)
_SEARCHING = const(3)
_IDLE = const(4)
_SWITCHING = const(5)
_SHOOTING = const(6)


class Laser:
    def __init__(self, uart: "Any", enable: "Any", clock: "Any") -> None:
        self.uart = uart
        self.busy = False  # a shot is asked for, and `poll` has yet to say how it ended
        self.silent = False  # the last search or shot got no answer
        self._enable = enable
        self._clock = clock
        self._reader = FrameReader()
        self._wanted = BEAM_OFF
        self._obeyed: bytes | None = None
        self._sent = b""
        self._tries = 0
        self._result_owed = False
        self._restart()

    @property
    def ready(self) -> bool:
        return self._state >= _IDLE

    def beam(self, on: bool) -> None:
        self._wanted = BEAM_ON if on else BEAM_OFF

    def shoot(self) -> None:
        self.busy = True
        if self._state == _IDLE:
            self._begin_shot()

    def cancel(self) -> None:
        """Puts the beam out and forgets the shot. No command is known to end one, so the power is cut."""
        self.busy = False
        self._wanted = BEAM_OFF
        if self._state == _SHOOTING:
            self._restart()

    def power(self, on: bool) -> None:
        if not on:
            self.cancel()
            self._restart()
            self._state = _OFF
        elif self._state == _OFF:
            self._state = _DRAINING
            self._wait(_OFF_MS)

    def poll(self) -> "int | str | None":
        """None, or as a shot ends its range in millimetres or why it failed."""
        result = self._listen() if self.uart.any() else None
        state = self._state
        if state == _IDLE:
            if self.busy:
                self._begin_shot()
            elif self._wanted != self._obeyed:
                self._tries = 0
                self._send(self._wanted, _SWITCHING, _REPLY_MS)
        elif state != _OFF and self._clock.ticks_diff(self._clock.ticks_ms(), self._deadline) >= 0:
            self._time_out()
        if self.busy and self._state < _IDLE:
            self.busy = False
            return SILENT if self.silent else STARTING
        return result

    def _listen(self) -> "int | str | None":
        data = self.uart.read() or b""
        if self._sent == AUTOBAUD and data == b"\x00":
            self._result_owed = False  # only a module fresh from power-up sends its address
        self._reader.pending += data
        result = None
        while frame := self._reader.take():
            ended = outcome(frame)
            if ended is not None:
                self._result_owed = False
                if self._state == _SHOOTING:
                    result, self.busy, self._state = ended, False, _IDLE
            elif frame == self._sent and self._state in (_SEARCHING, _SWITCHING) and not self._result_owed:
                self._obeyed, self._state, self.silent = frame, _IDLE, False
        return result

    def _time_out(self) -> None:
        state = self._state
        self._tries += 1
        if state == _DRAINING:
            self._enable(1)
            self._state = _BOOTING
            self._wait(_BOOT_MS)
        elif state == _BOOTING:
            self._tries = -1
            self.uart.init(baudrate=BAUDS[0])
            self._send(AUTOBAUD, _SEARCHING, _REPLY_MS // 2)
        elif state == _SEARCHING and self._tries < _SEARCH_TRIES:
            if self._tries >= _SEARCH_TRIES - len(BAUDS):
                self._result_owed = False
            self.uart.init(baudrate=BAUDS[self._tries % len(BAUDS)])
            self._send(BEAM_OFF, _SEARCHING, _REPLY_MS)
        elif state == _SWITCHING and self._tries < _BEAM_TRIES:
            self._send(self._wanted, _SWITCHING, _REPLY_MS)
        else:
            self.silent = True
            self._restart()

    def _begin_shot(self) -> None:
        self.uart.read()
        self._obeyed = None  # modules differ on whether a shot leaves the dot lit
        # A module with no enable wire outlives `cancel`, and its late result must not answer the next shot.
        self._result_owed = True
        self._send(SHOOT, _SHOOTING, _SHOT_MS)

    def _restart(self) -> None:
        self._send(BEAM_OFF, _DRAINING, _OFF_MS)  # for modules with no enable wire
        self._enable(0)

    def _send(self, command: bytes, state: int, wait_ms: int) -> None:
        self._reader.pending = b""
        self.uart.write(command)
        self._sent = command
        self._state = state
        self._wait(wait_ms)

    def _wait(self, wait_ms: int) -> None:
        self._deadline = self._clock.ticks_add(self._clock.ticks_ms(), wait_ms)
