"""Finds the rows of the rules that apply to a pair without testing every row for every pair.

Each row is a bit. The conditions, each unit and each view are tested once, and a pair's rows are an AND.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from sightstick.naval.model import ASPECTS, Conditions, Unit
from sightstick.naval.rules import MODIFIERS, SHIFTS, View

_RULES = SHIFTS + MODIFIERS
SHIFT_BITS = (1 << len(SHIFTS)) - 1

Terms = tuple[tuple[str, int], ...]


class Reasons(NamedTuple):
    shifts: Terms
    modifiers: Terms
    steps: int
    points: int


def _bits_where(part: str) -> Callable[[Any], int]:
    tests = [(1 << index, getattr(rule, part)) for index, rule in enumerate(_RULES)]
    return lambda subject: sum(bit for bit, test in tests if test(subject))


condition_bits: Callable[[Conditions], int] = _bits_where("when")
observer_bits: Callable[[Unit], int] = _bits_where("observer")
target_bits: Callable[[Unit], int] = _bits_where("target")
VIEW_BITS: dict[tuple[bool, bool, bool, str], int] = {
    view: _bits_where("view")(View(*view))
    for view in product((False, True), (False, True), (False, True), ASPECTS)
}


@cache
def reasons_for(bits: int) -> Reasons:
    shifts, modifiers = _terms(bits & SHIFT_BITS), _terms(bits & ~SHIFT_BITS)
    return Reasons(
        shifts, modifiers, sum(steps for _, steps in shifts), sum(points for _, points in modifiers)
    )


@cache
def _terms(bits: int) -> Terms:
    return tuple((rule.name, rule.amount) for index, rule in enumerate(_RULES) if bits >> index & 1)
