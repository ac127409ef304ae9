"""Where the stick puts the observer and the target, and how often it is unsure or wrong, on fresh games."""

import sys
from dataclasses import replace
from random import Random

from sightstick.sim.table import misplaced
from sightstick.sim.traces import play
from sightstick.traces.replay import replay
from tests.support.crooked import calibrated_games
from tests.support.playing import TWO_HILLS
from tests.support.replays import EVERY_FOURTH, SMALL_STICK, TWO_POSTS, Accuracy, small_board
from tests.support.scoring import land_map, true_verdicts


def games(battlefields, seeds, every, settings=None, real=lambda battlefield, seed: battlefield, **options):
    """Each game is played on the next map in turn. One observer in ten forgets to fix."""
    total = Accuracy()
    for seed in seeds:
        battlefield = battlefields[seed % len(battlefields)]
        laid_out = real(battlefield, seed)
        rows, truths = play(laid_out, seed, 20, every, 0.1, settings=settings, rate_hz=52, **options)
        if settings:
            rows[0] = rows[0]._replace(stick={"format": 1, "settings": settings.changes})
        total.add(replay(battlefield, rows), truths, true_verdicts(laid_out))
    return total


def main(count="200"):
    seeds = range(10_000, 10_000 + int(count))
    standard = land_map("standard")
    maps = [replace(standard, rules=rules) for rules in ("traditional", "low-ground", "elevation")]
    maps += [TWO_HILLS, land_map("corners")]
    few = seeds[: len(seeds) // 4]

    def off_by_20(battlefield, seed):
        return misplaced(battlefield, 20, Random(seed))

    tolerant = [replace(battlefield, tolerance_mm=20) for battlefield in maps]
    cases = [
        ("two posts", TWO_POSTS, lambda: games(maps, seeds, 1)),
        ("a second post at every fourth", EVERY_FOURTH, lambda: games(maps, seeds, 4)),
        ("300 mm stick, 600 mm board", None, lambda: games([small_board()], few, 1, SMALL_STICK)),
        ("5 mm and 2° out, calibrated, two posts", TWO_POSTS, lambda: calibrated_games(standard, few, 1)),
        ("the same, every fourth", EVERY_FOURTH, lambda: calibrated_games(standard, few, 4)),
        ("any posts, not the nearest; every fourth", None, lambda: games(maps, few, 4, any_post=True)),
        ("3600 x 1800 mm, two posts", None, lambda: games([land_map("crowded")], few, 1)),
        ("models 20 mm out, no tolerance", None, lambda: games(maps, few, 1, real=off_by_20)),
        ("models 20 mm out, 20 mm tolerance", None, lambda: games(tolerant, few, 1, real=off_by_20)),
    ]
    missed = False
    for name, goal, measure in cases:
        accuracy = measure()
        miss = bool(goal and not accuracy.meets(*goal))
        print(f"{name:42}{accuracy}{' MISSED' * miss}", flush=True)
        missed |= miss
    return missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
