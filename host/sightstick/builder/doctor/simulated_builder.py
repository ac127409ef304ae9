"""Does as the doctor asks with a simulated stick, and reports only what can be seen on it."""

from collections.abc import Callable
from math import pi

from sightstick.sim.stick import SimulatedStick
from sightstick_fw.app.services.doctor import HEADLINE

from .controls import ScreenSight, StripSight
from .visit import CARD_MM, Sight, Task


class SimulatedBuilder:
    def __init__(self, stick: SimulatedStick, narrate: Callable[[str], object] = lambda text: None) -> None:
        self._stick, self._narrate = stick, narrate
        self._card = (0.0, 0.0)

    def prepare(self, task: Task) -> None:
        self._narrate(f"{task.value}.")
        hand, table = self._stick.hand, self._stick.table
        hand.move(1.0, heading=0.0, pitch=pi / 2 if task is Task.UPRIGHT else 0.0, roll=0.0)
        if task is Task.CARD:
            ahead_mm = self._stick.settings.laser_x_mm + CARD_MM + table.rod_radius_mm
            self._card = table.marker = (hand.pose.x + ahead_mm, hand.pose.y)
        self._stick.run()

    def prompt(self, task: Task) -> None:
        self._narrate(f"{task.value}.")
        self._stick.hand.wait(0.3)
        if task is Task.SHOOT:
            self._stick.hand.shoot("fix", *self._card)
        else:
            self._stick.hand.tap(task.name.lower())

    def pause(self) -> None:
        self._stick.run(0.5)

    def look(self, question: str, sights: type[Sight]) -> Sight:
        self._stick.run()
        sight = sights((self._strip() if sights is StripSight else self._screen()).value)
        self._narrate(f"{question} {sight.value}")
        return sight

    def _screen(self) -> ScreenSight:
        if HEADLINE in self._stick.screen():
            return ScreenSight.RIGHT
        return ScreenSight.GARBLED if any(self._stick.oled_pixels) else ScreenSight.DARK

    def _strip(self) -> StripSight:
        leds = "".join(
            "RGB"[colour.index(max(colour))] if any(colour) else "."
            for colour in self._stick.circuit.strip_colours
        )
        sights = {
            ("R", "B"): StripSight.RIGHT,
            (".", ""): StripSight.DARK,
            ("G", "B"): StripSight.GREEN,
            ("R", ""): StripSight.NO_BLUE,
            ("R", "B."): StripSight.EARLY_BLUE,
        }
        return sights.get((leds[0], leds.lstrip(leds[0])[:2]), StripSight.MIXED)
