"""What is known about one sight line."""

from typing import NamedTuple

from sightstick.maps.model import Point


class Verdict(NamedTuple):
    verdict: str  # clear, blocked or unknown
    blocker: str | None  # the nearest to the observer
    range_mm: float


class Shoulder(NamedTuple):
    """The construction by which a hill blocks: from its summit, square to the line, out to an outline."""

    summit: Point
    foot: Point
    end: Point
    outline: str  # "model" or "low ground line"
    valley_mm: float  # how far short of `end` the shoulder stops blocking


class Profile(NamedTuple):
    """The side view, in even steps from the observer. Missing heights are NaN."""

    distances_mm: list[float]
    ground_m: list[float]
    line_m: list[float]
    screens: list[tuple[str, float, float, float]]  # each area or wall met: name, from_mm, to_mm, height_m


class Answer(NamedTuple):
    verdict: str
    blocker: str | None
    range_mm: float
    rules: str
    observer: Point
    target: Point
    blocked_at_mm: float | None  # from the observer
    explanation: str  # why, and by how much
    shoulder: Shoulder | None
    profile: Profile | None  # under `elevation`
