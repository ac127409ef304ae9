"""What the stick knows and shows at this moment."""

from math import atan2, degrees

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...umpire import Ruling
    from ..app import App

STATUS = "status"


def answer(app: "App", wish: "dict[str, Any] | None") -> "dict[str, Any]":
    """`after` leaves out the rulings up to that count; `display` adds the screen and the strip.

    `only` names the keys wanted when there is no new ruling, so that a shot never waits behind a long answer.
    """
    wish = wish or {}
    navigator, play = app.navigator, app.playing
    unseen = play.ruling_count - (wish.get("after") or 0)
    status: dict[str, Any] = {
        "map": app.terrain.name if app.terrain else None,
        "rule": play.rule if app.terrain else None,
        "battery_pct": app.power.percent,
        "homed": navigator.homed,
        "heading_deg": round(degrees(atan2(navigator.sin, navigator.cos)), 2),
        "heading_error_deg": round(degrees(navigator.heading_error_rad), 2),
        "foot": _point((navigator.x_mm, navigator.y_mm)) if navigator.fixed else None,
        "error_mm": round(navigator.observer_error_mm, 1) if navigator.fixed else None,
        "count": play.ruling_count,
        # A count from before a restart is ahead of ours; all that we hold is then new.
        "rulings": [_plain(ruling) for ruling in play.rulings[-unseen if unseen > 0 else 0 :] if unseen],
    }
    if wish.get("display"):
        status["screen"] = app.screen.rows
        status["cells"] = app.strip.cells.hex()
    if wish.get("only"):
        return {key: status[key] for key in ["count"] + (["rulings"] if status["rulings"] else wish["only"])}
    return status


def _plain(ruling: "Ruling") -> "dict[str, Any]":
    return {
        "verdict": ruling.verdict,
        "blocker": ruling.blocker,
        "doubt": ruling.doubt,
        "range_mm": round(ruling.range_mm, 1),
        "observer": _point(ruling.observer),
        "target": _point(ruling.target),
        "error_mm": ruling.error_mm and round(ruling.error_mm, 1),
    }


def _point(point: "tuple[float, float] | None") -> "list[float] | None":
    return [round(point[0], 1), round(point[1], 1)] if point else None
