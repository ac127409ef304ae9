"""Scenes for an idle projector. They hold no unit of the game: the observers and ships are made up."""

import math
from functools import cache
from random import Random

from sightstick import samples
from sightstick.maps.load import load_map
from sightstick.maps.model import Point
from sightstick.naval.dice import seeded_die
from sightstick.naval.model import Conditions, Plot, Unit
from sightstick.naval.odds import Lookout
from sightstick.naval.rules import BANDS
from sightstick.naval.scenario import Sea
from sightstick.naval.tables import estimated_tables
from sightstick.naval.working import as_json
from sightstick.page.folder import MAP
from sightstick.page.hub import Json
from sightstick.page.land.drawing import as_drawing, facts_of
from sightstick.page.land.game import LandGame
from sightstick.page.land.scene import Scene
from sightstick.page.naval import NavalGame, chart_of
from sightstick.page.pictures import relief_url

_TRIALS = 80
_MOST_SCENES = 8


def demonstration(game: LandGame | NavalGame) -> Json:
    if isinstance(game, NavalGame):
        return _at_sea()
    scene = _stage(game)
    field, rng = scene.field, Random(0)

    def anywhere() -> Point:
        return round(field.width_mm * rng.uniform(0.08, 0.92)), round(field.depth_mm * rng.uniform(0.1, 0.9))

    ends = [(anywhere(), anywhere()) for _ in range(_TRIALS)]
    lines = [scene.line(*pair, field.rules) for pair in ends if math.dist(*pair) > field.depth_mm / 2]
    # One line for each way of being blocked, shoulders first, with a clear one after every two.
    blocked = sorted((line for line in lines if line["blocker"]), key=_plainness)
    causes = {(bool(line["shoulder"]), line["blocker"]): line for line in blocked}
    scenes = [causes[cause] for cause in sorted(causes, reverse=True)]
    for n, line in enumerate([line for line in lines if line["verdict"] == "clear"][:3]):
        scenes.insert(3 * n + 1, line)
    ground = {"kind": MAP, "map": as_drawing(field), "facts": facts_of(field), "relief": relief_url(field)}
    return ground | {"scenes": (scenes or lines or [scene.line(*ends[0], field.rules)])[:_MOST_SCENES]}


def demonstration_zones(game: LandGame | NavalGame, observers: list[Json], fine: bool = False) -> Json:
    scene = _stage(game)
    return scene.zones(observers, scene.field.rules, fine=fine)


def _plainness(line: Json) -> float:
    """A line reads best when it is blocked near its middle, and by something that no string would find."""
    surprising = line["by_rule"]["traditional"] == "clear"
    return float(surprising / 4 - abs(line["blocked_at_mm"] / line["range_mm"] - 0.5))


def _stage(game: LandGame | NavalGame) -> Scene:
    """The game's own ground, unless it is bare or its players may not measure beforehand."""
    if isinstance(game, LandGame) and game.ground.premeasure and (game.ground.features or game.ground.grid):
        return game.public
    return _sample()


@cache
def _sample() -> Scene:
    return Scene(load_map(samples.path(samples.LAND_MAPS[0])))


def _at_sea() -> Json:
    """A stranger closes on a cruiser until she is sighted."""
    conditions = Conditions(visibility=50)
    ships = [
        Unit("Our cruiser", "Blue", "ship", "B", course=90, speed_kt=15),
        Unit("A stranger", "Red", "ship", "C", course=255, speed_kt=15),
    ]
    tables = estimated_tables()
    sea = Sea("The open sea", tables.yards[conditions.visibility, "B"]["C"] / 520, tables)
    scenes: list[Json] = []
    for turn in range(_MOST_SCENES):
        places = (680.0 + 30 * turn, 600.0), (1330.0 - 45 * turn, 780.0 - 15 * turn)
        units = {ship.name: ship._replace(at=at) for ship, at in zip(ships, places, strict=True)}
        pair = ships[0].name, ships[1].name
        (odds,) = Lookout(sea, Plot(conditions, units)).between([pair])
        answer = as_json(odds, seeded_die("demonstration", turn, *pair) if odds.chance else None)
        scenes.append({"observer": places[0], "target": places[1], "odds": answer})
        if answer.get("sighted"):
            break
    shown = [
        {key: getattr(ship, key) for key in ("name", "side", "kind", "course", "speed_kt")} for ship in ships
    ]
    plot = {"bands": BANDS, "yd_per_mm": sea.yd_per_mm, "conditions": conditions._asdict(), "ships": shown}
    return chart_of(sea) | plot | {"scenes": scenes}
