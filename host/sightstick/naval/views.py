"""What each person may know of a game, ready for JSON.

A side's view and the public one are built up from what is known, never cut down from the umpire's.
"""

from collections.abc import Iterator
from math import dist
from typing import Any

from sightstick.naval import stored
from sightstick.naval.game import Game
from sightstick.naval.model import Plot, Unit, named
from sightstick.naval.odds import bearing
from sightstick.naval.rules import BANDS, observer_class, target_class
from sightstick.naval.working import as_json

MINUTES_PER_TURN = 3

View = dict[str, Any]


def umpire_view(game: Game) -> View:
    with game.history.current():
        plot = game.plot
        public, tables = on_the_table(plot), game.sea.tables
        units = [
            unit._asdict()
            | _seen(unit)
            | {
                "until": dict(unit.until),
                "holds": unit.holds,
                "public": unit.name in public,
                "rings_yd": tables.yards[plot.conditions.visibility, observer_class(unit)],
            }
            for unit in plot.units.values()
        ]
        return _common(game, plot, set()) | {
            "revision": game.revision,
            "hidden": game.hidden,
            "seed": game.seed,
            "conditions": plot.conditions._asdict(),
            "ladder": tables.ladder[::-1],
            "classes": tables.targets,
            "bands": BANDS,
            "units": units,
            "rolled": game.detected,
            "log": log_view(game),
        }


def log_view(game: Game) -> list[View]:
    """For the umpire alone."""
    with game.history.current():
        return [
            {key: entry.get(key) for key in ("do", "turn", "time", "text")}
            | {"number": number, "undone": number in game.history.undone}
            for number, entry in enumerate(game.history.entries)
        ]


def rolls_view(game: Game, turn: int | None = None) -> Iterator[View]:
    """Every roll of a turn or of the game, with its working. For the umpire alone."""
    with game.history.current():
        entries, undone = list(game.history.entries), set(game.history.undone)
    for number, entry in enumerate(entries):
        if turn in (None, entry["turn"]):
            typed = {tuple(pair) for pair in entry.get("typed", ())}
            for odds, die in stored.rolls_from_json(entry):
                marks = {"turn": entry["turn"], "undone": number in undone, "typed": odds[:2] in typed}
                yield marks | as_json(odds, die)


def side_view(game: Game, side: str) -> View:
    with game.history.current():
        plot = game.plot
        side = named(side, plot.sides, "side")
        own = [unit for unit in plot.units.values() if unit.side == side]
        held = plot.held_by(side)
        return _common(game, plot, {side}) | {
            "side": side,
            "units": [_seen(unit) | {"division": unit.division, "submerged": unit.submerged} for unit in own],
            "contacts": [_contact(game, unit, own) for unit in plot.units.values() if unit.name in held],
            "lost": [
                {"name": name, "turn": turn, "at": at if game.hidden else None}
                for name, (turn, *at) in plot.last_seen.get(side, {}).items()
                if name not in held
            ],
            "rolls": [
                as_json(odds, die)
                for odds, die in game.rolls()
                if die <= odds.chance and odds.target in held and odds.observer in plot.units
                if plot.units[odds.observer].side == side
            ],
        }


def public_view(game: Game) -> View:
    """Only what every side knows."""
    plot = game.plot
    new = newly_on_the_table(plot)
    units = [_seen(plot.units[name]) | {"new": name in new} for name in on_the_table(plot)]
    return _common(game, plot, set(plot.sides)) | {"units": units}


def on_the_table(plot: Plot) -> list[str]:
    held = {side: plot.held_by(side) for side in plot.sides}
    return [
        unit.name
        for unit in plot.units.values()
        if unit.on_table or all(side == unit.side or unit.name in held[side] for side in held)
    ]


def newly_on_the_table(plot: Plot) -> list[str]:
    """The units whose models this turn's rolls call for."""
    known = set(on_the_table(plot.at_start_of_turn()))
    return [name for name in on_the_table(plot) if name not in known]


def _common(game: Game, plot: Plot, audience: set[str]) -> View:
    sea = game.sea
    return {
        "name": sea.name,
        "turn": plot.turn,
        "minutes": (plot.turn - 1) * MINUTES_PER_TURN,
        "conditions": {"visibility": plot.conditions.visibility, "night": plot.conditions.night},
        "sides": plot.sides,
        "size_mm": sea.size_mm,
        "table_units": sea.table_units,
        "yd_per_mm": sea.yd_per_mm,
        "notes": sea.notes,
        "screens": [{"start": s.start, "end": s.end} for s in plot.screens if audience <= set(s.known_to)],
    }


def _seen(unit: Unit) -> View:
    fields = ("name", "side", "kind", "at", "course", "speed_kt", "planes", "firing")
    return {field: getattr(unit, field) for field in fields} | {"class": target_class(unit)}


def _contact(game: Game, target: Unit, own: list[Unit]) -> View:
    holders = [unit for unit in own if target.name in unit.holds]
    contact = _seen(target) | {
        "held_by": [unit.name for unit in holders],
        "new": not any(target.name in unit.contacts for unit in own),
    }
    if game.hidden and target.at:  # in an open game the table is the truth, and the plot may not be
        range_mm, name, at = min(
            (dist(unit.at, target.at), unit.name, unit.at) for unit in holders if unit.at
        )
        contact["nearest"] = {
            "name": name,
            "range_yd": round(range_mm * game.sea.yd_per_mm),
            "bearing": round(bearing(at, target.at)) % 360,
        }
    return contact
