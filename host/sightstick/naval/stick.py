"""The laptop's half of a game played with the stick."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from sightstick.errors import SightstickError
from sightstick.naval import briefing
from sightstick.naval.chart import bare_chart
from sightstick.naval.game import Game
from sightstick.naval.model import Plot
from sightstick.naval.rules import BANDS
from sightstick.naval.views import on_the_table
from sightstick.naval.working import as_text

if TYPE_CHECKING:
    from sightstick.link import Stick

MESSAGE = "naval"

_SHOWN = ("observer", "target", "outcome", "chance", "die", "range_yd")


class StickSession:
    """Call `poll` a few times a second. It outlives a pulled cable: pass the new Stick to the next `poll`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._stick: Stick | None = None
        self._briefed: dict[str, Any] | None = None
        self._pair: list[Any] | None = None
        self._asked_spots: dict[int, str] = {}  # by turn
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
        self._asked_spots[plot.turn] = unit.name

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
            for shot in shots:
                if text := self._play(*shot):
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

    def _play(self, shot_id: str, age_ms: int | None, turn: int, kind: str, *details: Any) -> str | None:
        game = self.game
        with game.history.current():
            if shot_id in game.history.shots:
                return None
            try:
                if self._missed_its_turn(turn, age_ms):
                    self._result = {"refused": "That shot is from another turn. See the laptop"}
                    why = "may be" if age_ms is None else "is"
                    text = f"Shot not played, for it {why} from an earlier turn. To use it in this one: "
                    return game.note(text + self._as_typed(kind, details), shot_id)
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

    def _missed_its_turn(self, turn: int, age_ms: int | None) -> bool:
        """Unplugged, the stick hears of no `next`. Only its age shows that such a shot came after one."""
        history = self.game.history
        return turn != history.plot.turn and (age_ms is None or age_ms / 1000 > history.turn_age_s())

    def _as_typed(self, kind: str, details: Sequence[Any]) -> str:
        """The command that does what the shot would."""
        sea, name = self.game.sea, details[0]
        if kind != "place":
            return f"roll {name} {details[1]} {details[2] * sea.yd_per_mm:.0f} yd"
        unit, (x, y) = self.game.plot.unit(name), details[1:]
        leader = self.game.plot.group(unit.division or name)[0]
        if unit.at and leader.at:  # the model that was shot leads only those on the table
            x, y = x + leader.at[0] - unit.at[0], y + leader.at[1] - unit.at[1]
        return f"place {unit.division or name} {sea.written((x, y))}"

    def _brief(self, plot: Plot) -> dict[str, Any]:
        game = self.game
        brief = {"game": game.identity, "hidden": game.hidden, "turn": plot.turn}
        brief |= {"table_units": game.sea.table_units, "yd_per_mm": game.sea.yd_per_mm}
        if not game.hidden:
            return brief | {"units": briefing.roster(plot, (self._pair or [])[:2]), "pair": self._pair}
        spots = briefing.spots(game.sea, plot, self._asked_spots.get(plot.turn))
        return brief | {"units": briefing.leaders(plot), "spots": spots, "again": self._requests}
