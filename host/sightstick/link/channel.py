"""Carries one request to the stick and its reply back, over a line that may lose or spoil any byte."""

import secrets
import time

from serial import SerialBase

from sightstick.errors import SightstickError
from sightstick_fw.link import frames

BAUD = 115200
READ_TIMEOUT_S = 0.1  # after this much silence, the stick is asked where it has got to
PATIENCE_S = 5.0  # with no progress at all; long enough for a board that restarts when its port opens
FRAME_BYTES = 120  # two frames and a probe fit the stick's 260-byte input buffer
FRAMES_IN_FLIGHT = 2
_WALL_PATIENCE_S = 30.0  # for a device that trickles bytes, so that reads never time out


class LinkError(SightstickError):
    """The stick cannot be reached."""


class NoAnswer(LinkError):
    def __init__(self, port_name: str, heard: bytes) -> None:
        super().__init__(
            f"the stick on {port_name} stopped answering. Check the cable, switch it off and on, and retry"
        )
        self.heard = heard  # the last bytes that arrived instead


class Refused(SightstickError):
    """The stick understood, and said no."""


class Channel:
    def __init__(self, port: SerialBase) -> None:
        self.port = port
        self.name = port.port or "its port"
        self.exchanges = 0
        self._first_id = secrets.randbits(32)  # so that a new program's request is never taken for a repeat
        self._decoder = frames.Decoder()

    def exchange(self, request: bytes, patience_s: float = PATIENCE_S) -> bytes:
        if len(request) > frames.MAX_REQUEST_BYTES:
            raise Refused(f"a request to the stick may have at most {frames.MAX_REQUEST_BYTES} bytes")
        self.exchanges += 1
        exchange = _Exchange(((self._first_id + self.exchanges) % 2**32).to_bytes(4), request)
        try:
            self._carry(exchange, patience_s)
        except OSError as error:
            raise LinkError(f"lost the stick on {self.name} ({error}). Plug it in and try again") from error
        return bytes(exchange.reply)

    def _carry(self, exchange: "_Exchange", patience_s: float) -> None:
        """Time is reckoned from the port's timeouts and bytes, so that a simulated clock serves too."""
        heard, best = b"", (0, 0)
        quiet_s = stuck_s = 0.0
        stuck_since = time.monotonic()
        while not exchange.done:
            if due := exchange.due():
                self.port.write(due)
            data = self.port.read(max(1, self.port.in_waiting))
            heard = (heard + data)[-512:]
            spent_s = len(data) * 10 / BAUD if data else READ_TIMEOUT_S
            quiet_s, stuck_s = quiet_s + spent_s, stuck_s + spent_s
            for version, *frame in self._decoder.feed(data):
                self._check(version)
                if exchange.receive(*frame):
                    quiet_s = 0
            if exchange.progress > best:
                best, stuck_s, stuck_since = exchange.progress, 0, time.monotonic()
            elif stuck_s > patience_s or time.monotonic() - stuck_since > _WALL_PATIENCE_S:
                raise NoAnswer(self.name, heard)
            elif quiet_s >= READ_TIMEOUT_S:
                self.port.write(exchange.probe())
                quiet_s = 0

    def _check(self, version: int) -> None:
        if version != frames.VERSION:
            cure = "" if version < frames.VERSION else "Upgrade Sightstick on this computer, or else "
            raise LinkError(
                f"the stick on {self.name} speaks protocol {version} and this program speaks "
                f"{frames.VERSION}. {cure}`sightstick flash` installs matching firmware and keeps the maps"
            )


class _Exchange:
    def __init__(self, request_id: bytes, request: bytes) -> None:
        self.reply = bytearray()
        self.done = False
        self._id = request_id
        self._request = request
        self._acknowledged = 0
        self._in_flight: list[int] = []  # where each unacknowledged frame ends
        self._probing = False

    @property
    def progress(self) -> tuple[int, int]:
        return len(self.reply), self._acknowledged

    def due(self) -> bytes:
        """The frames that there is now room for."""
        lines = b""
        while len(self._in_flight) < FRAMES_IN_FLIGHT:
            start = self._in_flight[-1] if self._in_flight else self._acknowledged
            if start >= len(self._request):
                break
            end = min(start + frames.PAYLOAD_BYTES, len(self._request))
            while len(line := self._frame(start, end)) > FRAME_BYTES:
                end -= (len(line) - FRAME_BYTES + 1) // 2
            lines += line
            self._in_flight.append(end)
        return lines

    def probe(self) -> bytes:
        """Sent in place of the data, which could overflow the buffer of a stick that is merely busy."""
        self._probing = True
        return frames.pack(frames.PROBE, self._id, len(self.reply))

    def receive(self, kind: int, request_id: bytes, offset: int, payload: bytes) -> bool:
        """Whether the stick is still sending frames of this exchange."""
        if request_id != self._id or self.done:
            return False
        if kind == frames.ACK and (self._probing or offset > self._acknowledged):
            self._in_flight = [] if self._probing else [end for end in self._in_flight if end > offset]
            self._acknowledged, self._probing = offset, False
            self.reply.clear()  # any that came was from before a restart
            return True
        if kind & ~frames.LAST == frames.REPLY and offset == len(self.reply):
            self.reply += payload
            self.done = bool(kind & frames.LAST)
            return True
        return False

    def _frame(self, start: int, end: int) -> bytes:
        kind = frames.REQUEST | frames.LAST if end == len(self._request) else frames.REQUEST
        return frames.pack(kind, self._id, start, self._request[start:end])
