"""The JRT laser's `0xAA` register protocol (JRT BA9DA user manual, section 6.3)."""

from ..compat import const

BEAM_OFF = b"\xaa\x00\x01\xbe\x00\x01\x00\x00\xc0"
BEAM_ON = b"\xaa\x00\x01\xbe\x00\x01\x00\x01\xc1"
SHOOT = b"\xaa\x00\x00\x20\x00\x01\x00\x00\x21"
AUTOBAUD = b"\x55"

_NEAREST_MM = const(30)
_FARTHEST_MM = const(100_000)

WRONG_MODULE = "wrong laser module"
_REASONS = {
    1: "laser supply is low",
    3: "laser is too cold",
    4: "laser is too hot",
    5: "dot is out of range",
    7: "too much light",
    8: "dot is too faint",
    9: "dot is too shiny",
    15: "hold the dot steady",
}


class FrameReader:
    """Finds whole frames in a stream that may hold noise. Heads are not escaped, so any may be false."""

    def __init__(self) -> None:
        self.pending = b""

    def take(self) -> "bytes | None":
        """Removes the first sound frame from `pending`, with whatever came before it."""
        data = self.pending
        start = 0
        while len(data) - start >= 9:
            words = data[start + 5]
            if data[start] in (0xAA, 0xEE) and not data[start + 1] & 0x7F and not data[start + 4]:
                # The M01 clone counts four words but sends three.
                end = start + 7 + 2 * min(words, 3)
                if 1 <= words <= 4:
                    if end > len(data):
                        break
                    if sum(data[start + 1 : end - 1]) & 0xFF == data[end - 1]:
                        self.pending = data[end:]
                        return data[start:end]
            start += 1
        self.pending = data[start:]
        return None


def outcome(frame: bytes) -> "int | str | None":
    """What a frame says of a shot: the range in millimetres, why it failed, or nothing."""
    if frame[0] == 0xEE:
        status = frame[6] << 8 | frame[7]
        code = min(status, 0x10000 - status)  # some modules send it negated
        return _REASONS.get(code) or "laser error %d" % code
    if frame[5] == 4:
        return WRONG_MODULE  # its decimal digits would pass for a longer range
    if frame[2:6] != b"\x00\x22\x00\x03":
        return None
    range_mm = int.from_bytes(frame[6:10], "big")
    return range_mm if _NEAREST_MM <= range_mm <= _FARTHEST_MM else _REASONS[5]
