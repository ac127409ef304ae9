"""Carries one request to the stick and its reply back, over a line that may lose or spoil any byte."""

import secrets
import time

from serial import Serial

from sightstick.errors import SightstickError
from sightstick.link.exchange import Exchange
from sightstick_fw.link import frames

BAUD = 115200
READ_TIMEOUT_S = 0.1  # after this much silence, the stick is asked where it has got to
PATIENCE_S = 5.0  # with no progress at all; long enough for a board that restarts when its port opens
_WALL_PATIENCE_S = 30.0  # for a device that trickles bytes, so that reads never time out


class LinkError(SightstickError):
    """The stick cannot be reached."""


class AtPrompt(LinkError):
    """The board is at MicroPython's prompt."""


class NoAnswer(LinkError):
    def __init__(self, port_name: str, heard: bytes) -> None:
        super().__init__(
            f"the stick on {port_name} stopped answering. Check the cable, switch it off and on, and retry"
        )
        self.heard = heard  # the last bytes that arrived instead


class Refused(SightstickError):
    """The stick understood, and said no."""


class Channel:
    def __init__(self, port: Serial) -> None:
        self.port = port
        self.name = port.port or "its port"
        self.exchanges = 0
        self._first_id = secrets.randbits(32)  # so that a new program's request is never taken for a repeat
        self._decoder = frames.Decoder()

    def exchange(self, request: bytes) -> bytes:
        if len(request) > frames.MAX_REQUEST_BYTES:
            raise Refused(f"a request to the stick may have at most {frames.MAX_REQUEST_BYTES} bytes")
        self.exchanges += 1
        exchange = Exchange(((self._first_id + self.exchanges) % 2**32).to_bytes(4), request)
        try:
            self._carry(exchange)
        except OSError as error:
            raise LinkError(f"lost the stick on {self.name} ({error}). Plug it in and try again") from error
        return bytes(exchange.reply)

    def _carry(self, exchange: Exchange) -> None:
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
            for version, kind, request_id, offset, payload in self._decoder.feed(data):
                self._check(version)
                if exchange.receive(kind, request_id, offset, payload):
                    quiet_s = 0
            if exchange.progress > best:
                best, stuck_s, stuck_since = exchange.progress, 0, time.monotonic()
            elif stuck_s > PATIENCE_S or time.monotonic() - stuck_since > _WALL_PATIENCE_S:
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
