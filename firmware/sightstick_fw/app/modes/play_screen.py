"""The OLED's pages during play."""

from ...compat import const
from ...lengths import length_text
from ..prompts import fix_prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...sight import Sight
    from ...terrain import Terrain
    from ...umpire import Ruling
    from ..app import App

_HEADLINES = {"clear": "CLEAR", "blocked": "BLOCKED", "marginal": "TOO CLOSE", "unknown": "UNKNOWN"}
_EDGE_MM = const(10)


def show_tape(app: "App", ruling: "Ruling | None") -> None:
    """With no map."""
    headline, lines = "NO MAP", ["MODE chooses a map, or surveys one"]
    if ruling:
        metres = ruling.range_mm / 1000
        headline, lines = length_text(metres, "mm"), [length_text(metres, "in"), _gap_line(ruling, "mm")]
    app.screen.show(app.title("Tape measure"), *lines, headline=headline, prompt="SIGHT to measure")


def show_no_fix(app: "App", terrain: "Terrain", refusal: str) -> None:
    hint = refusal or ("Keep the foot down" if app.navigator.station.first else "Foot at the observer")
    app.screen.show(app.title(terrain.name), hint, headline="NO FIX", prompt=fix_prompt(app.navigator))


def show_sweep(app: "App", sight: "Sight", refusal: str) -> None:
    navigator, terrain = app.navigator, sight.terrain
    lines = [] if terrain.premeasure else ["No pre-measuring"]
    if terrain.premeasure and navigator.confirmed:
        edge_mm = terrain.to_edge_mm(navigator.x_mm, navigator.y_mm, navigator.cos, navigator.sin)
        lines = _view_lines(sight, edge_mm)
    prompt = fix_prompt(navigator) or "SIGHT the marker"
    app.screen.show(app.title(terrain.name), sight.rule + " rule", refusal, *lines, prompt=prompt)


def show_ruling(app: "App", terrain: "Terrain", ruling: "Ruling", refusal: str) -> None:
    lines = _range_lines(ruling.range_mm, terrain) if terrain.show_range else []
    if ruling.verdict in _HEADLINES:
        lines.insert(0, refusal or ruling.doubt or _reason(ruling))
    elif terrain.show_range:
        lines.append(_gap_line(ruling, terrain.table_units))
    headline = _HEADLINES.get(ruling.verdict, "NO FIX")
    prompt = (app.navigator.fixed and ruling.advice) or fix_prompt(app.navigator) or "SIGHT the next target"
    app.screen.show(app.title(terrain.name), *lines, headline=headline, prompt=prompt)


def _reason(ruling: "Ruling") -> str:
    if ruling.verdict == "unknown":
        return "Heights are missing"
    if not ruling.blocker:
        return ""
    return ("by " if ruling.verdict == "blocked" else "to call: ") + ruling.blocker


def _view_lines(sight: "Sight", edge_mm: float) -> "list[str]":
    if sight.blocker < 0 and sight.seen_to_mm > edge_mm - _EDGE_MM:
        return ["Seen to the edge"]
    beyond = sight.terrain.name_of(sight.blocker) or "unknown ground"
    if not sight.terrain.show_range:
        return ["Seen as far as " + beyond]
    inches = sight.terrain.table_units == "in"
    seen = "%d in" % (sight.seen_to_mm / 25.4) if inches else "%d cm" % (sight.seen_to_mm / 10)
    return ["Seen to " + seen, "then " + beyond]


def _range_lines(range_mm: float, terrain: "Terrain") -> "list[str]":
    table = length_text(range_mm / 1000, terrain.table_units)
    lines = [table + " = " + length_text(range_mm * terrain.ground_m_per_mm, terrain.ground_units)]
    if terrain.bands_mm:
        within = [name for name, end_mm in terrain.bands_mm if range_mm <= end_mm]
        lines.append(within[0] + " range" if within else "out of range")
    return lines


def _gap_line(ruling: "Ruling", unit: str) -> str:
    return "" if ruling.gap_mm is None else length_text(ruling.gap_mm / 1000, unit) + " from last"
