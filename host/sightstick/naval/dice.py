"""A d100 that anyone can check afterwards."""

from hashlib import sha256

from sightstick.errors import SightstickError


def seeded_die(seed: str, turn: int, observer: str, target: str) -> int:
    """The same for a pair all through a turn, so neither undo nor the order of rolling can change it."""
    return int.from_bytes(sha256(f"{seed}\n{turn}\n{observer}\n{target}".encode()).digest()) % 100 + 1


def typed_die(written: object) -> int:
    """Percentile dice show 100 as 00."""
    text = str(written).strip()
    if text != "00" and not (text.isdecimal() and len(text) <= 3 and 1 <= int(text) <= 100):
        raise SightstickError(f'"{written}" is not a d100 roll. Allowed: 1 to 100, or 00 for 100')
    return int(text) or 100
