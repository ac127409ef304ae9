"""What happens by itself when a three-minute turn ends."""

from math import cos, radians, sin

from sightstick.naval.model import SMOKE_WIDTH_YD, Plot, Point, Screen, Unit
from sightstick.naval.odds import Lookout
from sightstick.naval.rules import surface_firing
from sightstick.naval.scenario import Sea
from sightstick.naval.working import NEXT_TURNS, within

YARDS_PER_KNOT = 100  # the navigator's three-minute rule
SMOKE_TURNS = 5
EXPIRING = ("firing", "illuminated")


def advanced(sea: Sea, plot: Plot) -> Plot:
    """The next turn's plot: units moved, smoke laid and blown away, flashes and starshell over."""
    turn = plot.turn + 1
    screens = [screen for screen in plot.screens if screen.last_turn >= turn]
    units = {}
    for unit in plot.units.values():
        until = {flag: last for flag, last in unit.until.items() if last >= turn}
        units[unit.name] = moved = unit._replace(
            at=unit.at and _run(sea, unit.at, unit.course, unit.speed_kt * YARDS_PER_KNOT),
            firing="firing" in until,
            illuminated="illuminated" in until,
            until=until,
        )
        if unit.making_smoke and unit.at and moved.at and unit.speed_kt >= 1:
            # The smoke spreads astern, so that the ship is not hidden from ahead or abeam.
            start, end = (_run(sea, at, unit.course, -SMOKE_WIDTH_YD / 2) for at in (unit.at, moved.at))
            screens.append(Screen(start, end, plot.turn + SMOKE_TURNS, knowing(plot, unit)))
    combat = any(map(surface_firing, plot.units.values()))
    conditions = plot.conditions._replace(combat_turns=plot.conditions.combat_turns + combat)
    return Plot(conditions, units, tuple(screens), turn, plot.last_seen)


def knowing(plot: Plot, unit: Unit) -> tuple[str, ...]:
    """The sides that know where the unit is."""
    return tuple(s for s in plot.sides if s == unit.side or unit.on_table or unit.name in plot.held_by(s))


def without_contacts(plot: Plot, lost: set[tuple[str, str]]) -> Plot:
    """This turn's sightings become contacts, and the `lost` ones lapse."""
    units = {
        name: unit._replace(
            contacts=tuple(held for held in unit.holds if (name, held) not in lost),
            sighted=(),
            cued=tuple(cued for cued in unit.cued if cued not in unit.sighted),
        )
        for name, unit in plot.units.items()
    }
    after, last_seen = plot._replace(units=units), dict(plot.last_seen)
    for side in plot.sides:
        if gone := sorted(plot.held_by(side) - after.held_by(side)):
            seen = {name: [plot.turn, *(units[name].at or ())] for name in gone}
            last_seen[side] = {**last_seen.get(side, {}), **seen}
    return after._replace(last_seen=last_seen)


def chances_on_course(sea: Sea, plot: Plot) -> dict[tuple[str, str], dict[str, float]]:
    """Each search's chance within the next turns, if nobody turns, fires again or sights anything else."""
    chances: dict[tuple[str, str], list[float]] = {}
    for _ in range(max(NEXT_TURNS)):
        for odds in Lookout(sea, plot).searches():
            chances.setdefault((odds.observer, odds.target), []).append(odds.chance)
        plot = advanced(sea, plot)
    return {pair: {str(n): within(run[:n]) for n in NEXT_TURNS} for pair, run in chances.items()}


def _run(sea: Sea, start: Point, course: float, yards: float) -> Point:
    run_mm, angle = yards / sea.yd_per_mm, radians(course)
    return round(start[0] + run_mm * sin(angle), 9), round(start[1] + run_mm * cos(angle), 9)
