"""The laptop's half of a game played with the stick."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sightstick.errors import SightstickError
from sightstick.naval.chart import bare_chart
from sightstick.naval.game import Game
from sightstick.naval.model import Plot
from sightstick.naval.rules import BANDS
from sightstick.naval.views import newly_on_the_table, on_the_table
from sightstick.naval.working import as_text

if TYPE_CHECKING:
    from sightstick.link import Stick

MESSAGE = "naval"
MAX_ROSTER = 60  # names that the stick's buttons step through
MAX_SPOTS = 20

_SHOWN = ("observer", "target", "outcome", "chance", "die", "range_yd")


class StickSession:
    """Call `poll` a few times a second. It outlives a pulled cable: pass the new Stick to the next `poll`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._stick: Stick | None = None
        self._briefed: dict[str, Any] | None = None
        self._pair: list[Any] | None = None
        self._asked_spot: tuple[int, str] | None = None
        self._requests = 0  # so that the stick can tell a repeated request from an old one
        self._result: dict[str, Any] | None = None

    def aim(self, observer: str, target: str) -> None:
        """In an open game, chooses the pair for the next shot."""
        if self.game.hidden:
            raise SightstickError(
                "in a hidden game the stick places models, and the laptop works out every pair"
            )
        self._requests += 1
        self._pair = [*self.game.pair(observer, target), self._requests]

    def guide(self, name: str) -> None:
        """In a hidden game, leads the umpire to a model's place. Newly sighted ones need no asking."""
        plot = self.game.plot
        unit = plot.unit(name)
        if not self.game.hidden or unit.name not in on_the_table(plot):
            raise SightstickError(
                f"the stick guides only to a sighted unit in a hidden game, and {unit.name} is not one"
            )
        self._requests += 1
        self._asked_spot = plot.turn, unit.name

    def show(self, answer: dict[str, Any]) -> None:
        """In an open game, puts an answer from `Game.roll` on the stick."""
        if not self.game.hidden:
            bands_yd = [share * answer["max_range_yd"] for share, _ in BANDS]
            self._result = {key: answer.get(key) for key in _SHOWN} | {"bands_yd": bands_yd}

    def poll(self, stick: "Stick", tell: Callable[[str], object] = lambda _: None) -> None:
        """Plays the stick's waiting shots, oldest first, and `tell`s the umpire of each.

        A shot is in the log before the stick may forget it. Raises the link's errors.
        """
        if stick is not self._stick:
            if self.game.hidden:
                stick.sync(bare_chart(self.game.sea))
            self._stick, self._briefed = stick, None
        shots = self._exchange(stick, [])
        while shots:
            for shot_id, _, kind, *details in shots:
                if text := self._play(shot_id, kind, details):
                    tell(text)
            shots = self._exchange(stick, [shot[0] for shot in shots])

    def _exchange(self, stick: "Stick", done: list[str]) -> list[list[Any]]:
        request: dict[str, Any] = {"game": self.game.identity, "done": done}
        brief, result = self._brief(self.game.plot), self._result
        if brief != self._briefed:
            request["brief"] = brief
        if result:
            request["result"] = result
        shots = stick.ask(MESSAGE, request)
        self._briefed = brief
        if self._result is result:
            self._result = None
        return shots

    def _play(self, shot_id: str, kind: str, details: list[Any]) -> str | None:
        game = self.game
        with game.history.current():
            if shot_id in game.history.shots:
                return None
            try:
                if kind == "place":
                    return game.place(details[0], (details[1], details[2]), with_division=True, shot=shot_id)
                answer = game.roll(details[0], details[1], details[2] * game.sea.yd_per_mm, shot=shot_id)
            except SightstickError as error:
                self._result = {"refused": str(error)[:120]}
                return game.note(
                    f"Shot not played ({kind} {', '.join(map(str, details))} mm): {error}", shot_id
                )
        self.show(answer)
        return as_text(answer)

    def _brief(self, plot: Plot) -> dict[str, Any]:
        game = self.game
        brief = {"game": game.identity, "hidden": game.hidden, "turn": plot.turn}
        brief |= {"table_units": game.sea.table_units, "yd_per_mm": game.sea.yd_per_mm}
        return brief | (self._models(plot) if game.hidden else self._roster(plot))

    def _roster(self, plot: Plot) -> dict[str, Any]:
        chosen = (self._pair or [])[:2]
        sides = [[unit.name for unit in plot.units.values() if unit.side == side] for side in plot.sides]
        room = max(1, MAX_ROSTER // len(sides))
        units = [[name for n, name in enumerate(side) if n < room or name in chosen] for side in sides]
        return {"units": units, "pair": self._pair}

    def _models(self, plot: Plot) -> dict[str, Any]:
        """Anyone at the table can read the stick, so it is never told of an unsighted unit."""
        public, new = on_the_table(plot), newly_on_the_table(plot)
        leaders: dict[tuple[bool, str], str] = {}
        for unit in (plot.units[name] for name in public if name not in new):
            leaders.setdefault((bool(unit.division), unit.division or unit.name), unit.name)
        asked = [name for name in public if (plot.turn, name) == self._asked_spot]
        spots = [
            [unit.name, round(unit.at[0], 1), round(unit.at[1], 1), round(unit.course) % 360]
            for unit in (plot.units[name] for name in dict.fromkeys(asked + new))
            if unit.at and self.game.sea.holds(unit.at)
        ]
        return {
            "units": list(leaders.values())[:MAX_ROSTER],
            "spots": spots[:MAX_SPOTS],
            "again": self._requests,
        }
