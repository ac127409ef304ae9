"""What an umpire's plot holds. Places are millimetres on the table; ranges are yards at sea."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from sightstick.errors import SightstickError
from sightstick.files.spelling import choose

Point = tuple[float, float]

KINDS = ("ship", "submarine", "periscope", "aircraft")
CREWS = ("recruit", "novice", "experienced", "veteran")
ASPECTS = ("narrow", "quarter", "broad")
SMOKE_WIDTH_YD = 200


class Conditions(NamedTuple):
    visibility: float
    night: bool = False
    clear_sky: bool = True
    bioluminescence: bool = False
    combat_turns: int = 0
    feather_chance: int | None = None


class Unit(NamedTuple):
    name: str
    side: str
    kind: str
    size: str = ""
    division: str = ""
    at: Point | None = None  # an open game needs no places
    course: float = 0
    speed_kt: float = 0
    max_speed_kt: float | None = None
    crew: str = "experienced"
    planes: int = 1
    firing: bool = False
    illuminated: bool = False
    night_trained: bool = False
    against_land: bool = False
    contrails: bool = False
    making_smoke: bool = False
    submerged: bool = False
    on_table: bool = False  # its model stands there, sighted or not
    cued: tuple[str, ...] = ()
    contacts: tuple[str, ...] = ()  # held when the turn began
    sighted: tuple[str, ...] = ()  # gained in this turn
    until: Mapping[str, int] = MappingProxyType({})  # the last turn of each flag that expires

    @property
    def holds(self) -> tuple[str, ...]:
        return self.contacts + self.sighted


class Screen(NamedTuple):
    """A straight stretch of smoke."""

    start: Point
    end: Point
    last_turn: int
    known_to: tuple[str, ...]  # smoke would give away the unsighted ship that made it

    def text(self, written: Callable[[Point], str]) -> str:
        return f"Smoke from {written(self.start)} to {written(self.end)}, until turn {self.last_turn} ends"


class Plot(NamedTuple):
    """Everything that changes in a game."""

    conditions: Conditions
    units: Mapping[str, Unit]
    screens: tuple[Screen, ...] = ()
    turn: int = 1
    last_seen: Mapping[str, Mapping[str, list[float]]] = MappingProxyType({})  # by side and name: turn, x, y

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(unit.side for unit in self.units.values()))

    def unit(self, name: str) -> Unit:
        return self.units[named(name, self.units, "unit")]

    def group(self, name: str) -> list[Unit]:
        """The unit, division or side of that name. Its leader comes first."""
        groups: dict[str, list[Unit]] = {}
        for unit in self.units.values():
            for title in dict.fromkeys(filter(None, (unit.side, unit.division))):
                groups.setdefault(title, []).append(unit)
        groups |= {unit.name: [unit] for unit in self.units.values()}
        return groups[named(name, groups, "unit, division or side")]

    def at_start_of_turn(self) -> "Plot":
        """As far as contacts go."""
        return self._replace(units={name: unit._replace(sighted=()) for name, unit in self.units.items()})

    def held_by(self, side: str) -> set[str]:
        return {name for unit in self.units.values() if unit.side == side for name in unit.holds}


def named(word: str, allowed: Iterable[str], what: str) -> str:
    try:
        return choose(word, allowed, what)
    except ValueError as error:
        raise SightstickError(str(error)) from error
