"""Numbers with decimal commas and thousands marks."""

import math
import re

# 1,234 and 1.234 are a thousand and more in one country, and one and a bit in the next.
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,' \u00a0\u202f’])\d{3}(?:\1\d{3})*(?!\1)(?:[.,]\d+)?")
_DECIMAL = re.compile(r"[+-]?\d*([.,])\d+(?:[eE][+-]?\d+)?")


def decimal_mark(text: str) -> str | None:
    """The decimal mark that `text` proves its writer to use, if it proves one."""
    match = _DECIMAL.fullmatch(text)
    return match[1] if match and not _EITHER.fullmatch(text) else None


def parse_number(text: str, decimal: str | None = None) -> float:
    """A finite number. `decimal` is the writer's decimal mark where that is known; "" says there is none."""
    digits = text.strip().replace("\u2212", "-")
    either = _EITHER.fullmatch(digits)
    if either and decimal is None:
        whole, part = digits.split(either[1])
        raise ValueError(
            f'"{text}" could be {whole}{part} or about {whole}; write {whole}{part} or {digits}0'
        )
    grouped = _GROUPED.fullmatch(digits)
    if grouped and not (either and either[1] == decimal):
        digits = digits.replace(grouped[1], "")
    try:
        number = float(digits.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f'"{text}" is not a number' if digits else "a number is missing")
    return number
