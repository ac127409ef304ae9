"""What the app asks of a mode. The defaults suit one that takes shots with FIX and SIGHT."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    from .app import App

    MenuEntry: TypeAlias = tuple[str, Callable[[], object]]


class Mode:
    def __init__(self, app: "App") -> None:
        self.app = app

    def aims(self, button: int) -> bool:
        """Whether holding FIX or SIGHT lights the dot and releasing it shoots. If not, it is a `tap`."""
        return True

    def shot(self, button: int, range_mm: int) -> None:
        """The laser has answered. End the shot through the app's umpire or its navigator."""

    def tap(self, button: int) -> bool:
        """A button was pressed and released. A tap on MODE that is not claimed opens the menu."""
        return False

    def menu(self) -> "list[MenuEntry]":
        """The menu's labels and actions. Asked again after each action, so a label can show a value."""
        return [("Back to play", self.app.play)]

    def paint(self) -> None:
        """Sets `app.strip`, every frame."""
        self.app.strip.clear()

    def describe(self) -> None:
        """Sets `app.screen`, five times a second and after each tap or shot."""
