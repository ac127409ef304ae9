"""The menu that a tap on MODE opens over any mode."""

from ..display.screen import COLUMNS
from ..drivers.buttons import FIX, MODE
from .mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .app import App

_VISIBLE_ENTRIES = 5


def after(current: "Any", options: "Sequence[Any]") -> "Any":
    """The next option, going round."""
    return options[(options.index(current) + 1) % len(options) if current in options else 0]


class Menu(Mode):
    def __init__(self, app: "App", beneath: Mode) -> None:
        super().__init__(app)
        self.beneath = beneath
        self._cursor = 0

    def aims(self, button: int) -> bool:
        return False

    def tap(self, button: int) -> bool:
        entries = self.beneath.menu()
        if button == FIX:
            self.app.mode = self.beneath
        elif button == MODE:
            self._cursor = (self._cursor + 1) % len(entries)
        else:
            entries[min(self._cursor, len(entries) - 1)][1]()
        return True

    def describe(self) -> None:
        entries = self.beneath.menu()
        self._cursor = min(self._cursor, len(entries) - 1)
        first = max(0, self._cursor + 1 - _VISIBLE_ENTRIES)
        rows = [
            ((">" if index == self._cursor else " ") + entries[index][0])[:COLUMNS]
            for index in range(first, min(len(entries), first + _VISIBLE_ENTRIES))
        ]
        self.app.screen.show("Menu", *rows, prompt="MODE next  FIX back\nSIGHT change")
