"""Fix, sweep and sight on a land map; a tape measure where there is no map or no fix."""

from ...compat import const
from ...display.strip import DOUBTFUL
from ...drivers.buttons import FIX
from ...lengths import length_text
from ..features import feature
from ..mode import Mode
from ..prompts import asks_for_home, fix_prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...terrain import Terrain
    from ...umpire import Ruling
    from ..app import App
    from ..mode import MenuEntry

HEADLINES = {"clear": "CLEAR", "blocked": "BLOCKED", "marginal": "TOO CLOSE", "unknown": "UNKNOWN"}
_FLASH_FRAMES = const(100)
_READING_FRAMES = const(400)  # a verdict stays this long on the screen, and after that until the stick turns
_SAME_LINE_COS = 0.985
_EDGE_MM = const(10)
_KEPT_RULINGS = const(4)


class Play(Mode):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.whole_line = False  # the second view: the line out to the table's edge, scaled on to the strip
        self.rule, self.eye_m, self.target_m = "", 0.0, 0.0
        self.rulings: list[Ruling] = []  # the last few, for `watch`
        self.ruling_count = 0
        self._map_defaults: tuple[object, ...] = ()
        self._band_ends_mm: list[float] = []
        self.restart()

    def restart(self) -> None:
        self._ruling: Ruling | None = None
        self._refusal = ""
        self._frames_since_ruling = _READING_FRAMES
        self._ruled_cos = self._ruled_sin = self._shaded_pitch_mm = 0.0

    def map_changed(self) -> None:
        """Smoke laid in play changes the map too, and must not undo what the player chose in the menu."""
        self.restart()
        terrain = self.app.terrain
        if terrain:
            defaults = (terrain.name, terrain.rule, terrain.eye_m, terrain.target_m)
            if defaults != self._map_defaults or self.rule not in terrain.rules:
                self._map_defaults = defaults
                _, self.rule, self.eye_m, self.target_m = defaults
            self._band_ends_mm = [end_mm for _, end_mm in terrain.bands_mm]
            self.app.strip.shade_bands((), 1.0)
            self.apply_choices()

    def apply_choices(self) -> None:
        self.restart()
        self.app.umpire.forget_line()
        if self.app.umpire.sight:
            self.app.umpire.sight.choose(self.rule, self.eye_m, self.target_m)

    def menu(self) -> "list[MenuEntry]":
        return feature("modes.play_menu").entries(self)

    def shot(self, button: int, range_mm: int) -> None:
        umpire, navigator = self.app.umpire, self.app.navigator
        self.restart()
        if button == FIX and umpire.sight:
            self._refusal = umpire.fix(range_mm)
        else:
            umpire.rule(range_mm)
        self._ruling = umpire.ruling
        if self._ruling:
            self._frames_since_ruling = 0
            self._ruled_cos, self._ruled_sin = navigator.cos, navigator.sin
            self.rulings = self.rulings[1 - _KEPT_RULINGS :] + [self._ruling]
            self.ruling_count += 1
            self._flash(self._ruling)

    def paint(self) -> None:
        if self._ruling and self.app.navigator.aiming:
            self.restart()  # if this shot fails, the last verdict must not pass for its answer
        if self._frames_since_ruling < _READING_FRAMES:
            self._frames_since_ruling += 1
            if self._frames_since_ruling < _FLASH_FRAMES:
                return
        app = self.app
        navigator, sight, strip = app.navigator, app.umpire.sight, app.strip
        # Dark during a shot, so that a clear verdict can be told from a clear sweep.
        if app.trigger.shooting or not (navigator.fixed and sight and sight.terrain.premeasure):
            strip.clear()
        elif not navigator.confirmed:
            strip.fill(DOUBTFUL)
        else:
            x_mm, y_mm, cos, sin = navigator.x_mm, navigator.y_mm, navigator.cos, navigator.sin
            pitch_mm = strip.pitch_mm
            if self.whole_line:
                pitch_mm = max(pitch_mm, _to_edge_mm(sight.terrain, x_mm, y_mm, cos, sin) / strip.count)
            if self._band_ends_mm and pitch_mm != self._shaded_pitch_mm:
                self._shaded_pitch_mm = pitch_mm
                strip.shade_bands(self._band_ends_mm, pitch_mm)
            error_mm, error_rad = navigator.observer_error_mm, navigator.heading_error_rad
            sight.sweep(x_mm, y_mm, cos, sin, pitch_mm, error_mm, error_rad, strip.cells)

    def describe(self) -> None:
        app = self.app
        navigator, terrain, ruling = app.navigator, app.terrain, self._ruling
        if ruling and self._frames_since_ruling >= _READING_FRAMES:
            turned = navigator.cos * self._ruled_cos + navigator.sin * self._ruled_sin < _SAME_LINE_COS
            if terrain and (turned or not navigator.fixed):
                ruling = self._ruling = None
        title = app.title(terrain.name if terrain else "Tape measure")
        if not terrain:
            lines = _tape_lines(ruling, None) if ruling else ["No map: MODE chooses or surveys one"]
            app.screen.show(
                title, *lines[1:], headline=lines[0] if ruling else "NO MAP", prompt="SIGHT to measure"
            )
        elif self._frames_since_ruling >= _FLASH_FRAMES and asks_for_home(app):
            pass
        elif ruling:
            self._describe_ruling(title, ruling, terrain)
        elif not navigator.fixed:
            hint = self._refusal or (
                "Keep the foot down" if navigator.station.first else "Foot at the observer"
            )
            app.screen.show(title, hint, headline="NO FIX", prompt=fix_prompt(navigator))
        else:
            prompt = fix_prompt(navigator) or "SIGHT the marker"
            app.screen.show(
                title, self.rule + " rule", self._refusal, *self._view_lines(terrain), prompt=prompt
            )

    def _flash(self, ruling: "Ruling") -> None:
        strip = self.app.strip
        if not self.app.terrain:
            strip.clear()
        elif ruling.verdict == "blocked":
            strip.show_verdict(ruling.verdict, int(ruling.blocked_at_mm / strip.pitch_mm))
        else:
            strip.show_verdict(ruling.verdict)

    def _describe_ruling(self, title: str, ruling: "Ruling", terrain: "Terrain") -> None:
        navigator = self.app.navigator
        if ruling.verdict in HEADLINES:
            reason = (
                {"blocked": "by %s", "marginal": "to call: %s"}.get(ruling.verdict)
                if ruling.blocker
                else None
            )
            why = self._refusal or ruling.doubt or (reason % ruling.blocker if reason else "")
            lines = [why or ("Heights are missing" if ruling.verdict == "unknown" else "")]
            lines += _range_lines(ruling.range_mm, terrain)
        else:
            lines = _tape_lines(ruling, terrain)
        prompt = (navigator.fixed and ruling.advice) or fix_prompt(navigator) or "SIGHT the next target"
        self.app.screen.show(title, *lines, headline=HEADLINES.get(ruling.verdict, "NO FIX"), prompt=prompt)

    def _view_lines(self, terrain: "Terrain") -> "list[str]":
        sight = self.app.umpire.sight
        if not (sight and terrain.premeasure and self.app.navigator.confirmed):
            return ["No pre-measuring"] if not terrain.premeasure else []
        navigator = self.app.navigator
        edge_mm = _to_edge_mm(terrain, navigator.x_mm, navigator.y_mm, navigator.cos, navigator.sin)
        if sight.blocker < 0 and sight.seen_to_mm > edge_mm - _EDGE_MM:
            return ["Seen to the edge"]
        beyond = terrain.name_of(sight.blocker) or "unknown ground"
        if not terrain.show_range:
            return ["Seen as far as " + beyond]
        inches = terrain.table_units == "in"
        seen = "%d in" % (sight.seen_to_mm / 25.4) if inches else "%d cm" % (sight.seen_to_mm / 10)
        return ["Seen to " + seen, "then " + beyond]


def _range_lines(range_mm: float, terrain: "Terrain") -> "list[str]":
    if not terrain.show_range:
        return []
    table = length_text(range_mm / 1000, terrain.table_units)
    lines = [table + " = " + length_text(range_mm * terrain.ground_m_per_mm, terrain.ground_units)]
    if terrain.bands_mm:
        within = [name for name, end_mm in terrain.bands_mm if range_mm <= end_mm]
        lines.append(within[0] + " range" if within else "out of range")
    return lines


def _tape_lines(ruling: "Ruling", terrain: "Terrain | None") -> "list[str]":
    if terrain and not terrain.show_range:
        return []
    metres = ruling.range_mm / 1000
    lines = (
        _range_lines(ruling.range_mm, terrain) if terrain else [length_text(metres, u) for u in ("mm", "in")]
    )
    if ruling.gap_mm is not None:
        lines.append(
            length_text(ruling.gap_mm / 1000, terrain.table_units if terrain else "mm") + " from last"
        )
    return lines


def _to_edge_mm(terrain: "Terrain", x_mm: float, y_mm: float, cos: float, sin: float) -> float:
    across_mm = terrain.width_mm - x_mm if cos > 0 else x_mm
    away_mm = terrain.depth_mm - y_mm if sin > 0 else y_mm
    return min(across_mm / (abs(cos) + 1e-6), away_mm / (abs(sin) + 1e-6))
