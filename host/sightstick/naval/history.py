"""A game's log as numbered entries, and the plot that they add up to."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sightstick.errors import SightstickError
from sightstick.naval import stored
from sightstick.naval.journal import Entry, Journal
from sightstick.naval.model import Plot
from sightstick.naval.scenario import Scenario

Pair = tuple[str, str]

_KIND = "sightstick naval game"
_PERMANENT = ("start", "undo", "note")


def begin(path: str | Path, scenario: Scenario, options: dict[str, Any]) -> None:
    start = {"do": "start", "turn": 1, "time": _now(), "text": f"{scenario.sea.name} begins"}
    parts = {
        "sea": stored.sea_to_json(scenario.sea),
        "changes": stored.changes(stored.NO_PLOT, scenario.plot),
    }
    Journal(path).begin({"log": _KIND, "format": stored.FORMAT} | options | start | parts)


class History:
    def __init__(self, path: str | Path) -> None:
        if not Path(path).is_file():
            raise SightstickError(f"{path}: there is no such game")
        self._journal = Journal(path)
        self.entries: list[Entry] = []  # an entry's number is its index
        self.undone: set[int] = set()
        self.shots: set[str] = set()  # those from a stick that have been dealt with, undone or not
        self.plot = stored.NO_PLOT
        with self.current():
            if not self.entries:
                raise self._journal.damaged()

    @contextmanager
    def current(self) -> Iterator[None]:
        """Catches up with what other programs have written, and keeps them out meanwhile."""
        with self._journal.locked():
            for entry in self._journal.unread():
                try:
                    self._take(entry)
                except (LookupError, TypeError, ValueError, AttributeError) as error:
                    raise self._journal.damaged() from error
            yield

    def record(self, kind: str, text: str, plot: Plot | None = None, **details: Any) -> None:
        """Call it inside `current`."""
        entry = {"do": kind, "turn": self.plot.turn, "time": _now(), "text": text}
        entry |= {key: value for key, value in details.items() if value is not None}
        if plot:
            entry["changes"] = stored.changes(self.plot, plot)
        self._journal.append(entry)
        self._take(entry)

    def undo(self) -> str:
        for number in reversed(range(len(self.entries))):
            if number not in self.undone and self.entries[number]["do"] not in _PERMANENT:
                text = f"Undone: {self.entries[number]['text']}"
                self.record("undo", text, entry=number)
                return text
        raise SightstickError("there is nothing to undo")

    def of_turn(self, undone_too: bool = False) -> list[Entry]:
        return [
            entry
            for number, entry in enumerate(self.entries)
            if entry["turn"] == self.plot.turn and (undone_too or number not in self.undone)
        ]

    def detected(self) -> bool:
        return any(entry["do"] == "detect" for entry in self.of_turn())

    def turn_age_s(self) -> float:
        """How long ago the game came to this turn, by `next` or by `undo`."""
        began = next((e for e in reversed(self.entries) if e["turn"] != self.plot.turn), self.entries[0])
        return (datetime.now(UTC) - datetime.fromisoformat(began["time"])).total_seconds()

    def dice(self, undone_too: bool = False) -> dict[Pair, int]:
        """This turn's."""
        return {
            (row[0], row[1]): row[-1] for entry in self.of_turn(undone_too) for row in entry.get("rolls", ())
        }

    def was_typed(self, pair: Pair) -> bool:
        """Whether the pair's first die of this turn came from a hand, and so may have been mistyped."""
        for entry in self.of_turn(undone_too=True):
            if any((row[0], row[1]) == pair for row in entry.get("rolls", ())):
                return pair in map(tuple, entry.get("typed", ()))
        return False

    def facts(self) -> dict[Pair, dict[str, Any]]:
        """What the umpire has said in this turn of how one unit sees another."""
        return {tuple(entry["pair"]): entry["facts"] for entry in self.of_turn() if "facts" in entry}

    def measured_yd(self) -> dict[Pair, float]:
        """The ranges taken on the table in this turn, both ways, between units that have not moved since."""
        ranges: dict[Pair, float] = {}
        for entry in self.of_turn():
            for name, fields in entry.get("changes", {}).get("units", {}).items():
                if fields is None or "at" in fields:
                    ranges = {pair: yards for pair, yards in ranges.items() if name not in pair}
            if entry.get("range_yd") is not None:
                one, other = entry["pair"]
                ranges[one, other] = ranges[other, one] = entry["range_yd"]
        return ranges

    def _take(self, entry: Entry) -> None:
        if not self.entries:
            if entry["log"] != _KIND:
                raise ValueError
            if entry["format"] > stored.FORMAT:
                raise SightstickError(
                    f"{self._journal.path}: format {entry['format']} is newer than this Sightstick reads "
                    f"({stored.FORMAT}); upgrade it"
                )
            self.sea = stored.sea_from_json(entry["sea"])
        if not {"do", "turn", "text"} <= entry.keys():
            raise ValueError
        if entry["do"] == "undo":
            self.undone.add(entry["entry"])
            plot = stored.NO_PLOT
            for number, earlier in enumerate(self.entries):
                if number not in self.undone and "changes" in earlier:
                    plot = stored.patched(plot, earlier["changes"])
            self.plot = plot
        elif "changes" in entry:
            self.plot = stored.patched(self.plot, entry["changes"])
        if "shot" in entry:
            self.shots.add(entry["shot"])
        self.entries.append(entry)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
