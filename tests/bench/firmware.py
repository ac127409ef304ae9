"""The whole firmware's instructions and heap on real MicroPython, in a 30°/s sweep at 50 frames a second."""

import math
import random
import sys
from dataclasses import replace
from pathlib import Path

from sightstick import load_map
from sightstick.maps.model import Grid
from tests.support.instructions import count_answer_to_strip, count_frames
from tests.support.playing import choose_in_menu, fix_at, homed_stick, screen

LAND = Path(__file__).parents[1] / "fixtures" / "land"
WORST_FRAME, TO_VERDICT, HEAP_BYTES = 3e6, 2e6, 140 * 1024


def ground(relief_m):
    """181 x 121 heights: a sum of seeded waves from 25 to 200 mm long."""
    rng = random.Random(7)
    waves = [(rng.uniform(0, math.tau), rng.uniform(0, math.tau), 1.3**n / 40) for n in range(10)]

    def height_m(x, y):
        return sum(math.sin(k * (x * math.cos(a) + y * math.sin(a)) + p) / k for a, p, k in waves) / 160

    return Grid(121, 181, [relief_m * height_m(x, y) for y in range(121) for x in range(181)])


def cases():
    standard, crowded = load_map(LAND / "standard.toml"), load_map(LAND / "crowded.toml")
    bare = replace(standard, rules="elevation", hills=(), areas=())
    for rules in "traditional", "low-ground", "elevation":
        yield f"standard, {rules}", replace(standard, rules=rules), 30e6
    yield "flat grid", replace(bare, grid=ground(0)), 30e6
    yield "hilly grid", replace(bare, grid=ground(60)), 30e6
    for rules in "traditional", "low-ground", "elevation":
        yield f"crowded, {rules}", replace(crowded, rules=rules), 50e6


def measure(battlefield, whole_line):
    """A full turn from each of two places."""
    with homed_stick(battlefield, micropython=True, record=True) as stick:
        if whole_line:
            choose_in_menu(stick, "View")
        rates, worst, verdict = [], 0, 0
        for share_x, share_y in (0.42, 0.45), (0.75, 0.3):
            fix_at(stick, (share_x * battlefield.width_mm, share_y * battlefield.depth_mm))
            start_s = stick.t_s
            stick.hand.swing(360)
            stick.run()
            assert "Seen to" in screen(stick), screen(stick)
            frames = count_frames(stick, start_s, start_s + 12)
            rates.append(frames.per_second)
            worst, start_s = max(worst, frames.worst), stick.t_s
            stick.hand.sight(0.1 * battlefield.width_mm, 0.85 * battlefield.depth_mm)
            stick.run()
            verdict = max(verdict, count_answer_to_strip(stick, start_s))
        return max(rates), worst, verdict, stick.live_heap_bytes()


def main(only=""):
    print(f"{'millions of instructions':44}  a second  worst frame  to verdict   heap KB")
    missed = False
    for name, battlefield, rate_goal in cases():
        for view in "", ", whole line":
            if only in name + view + "$":
                figures = measure(battlefield, bool(view))
                goals = rate_goal, WORST_FRAME, TO_VERDICT, HEAP_BYTES
                marks = ["!" if figure > goal else " " for figure, goal in zip(figures, goals, strict=True)]
                shown = [figure / 1e6 for figure in figures[:3]] + [figures[3] / 1024]
                cells = "".join(f"{value:10.2f}{mark} " for value, mark in zip(shown, marks, strict=True))
                print(f"{name + view:44}{cells}", flush=True)
                missed |= "!" in marks
    return missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
