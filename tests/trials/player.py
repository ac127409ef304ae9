"""A player does only what the stick asks, with a new observer for every check, on many sticks and maps."""

import sys
from dataclasses import replace

from sightstick import samples
from sightstick.maps.load import load_map
from sightstick.sim.player import Player
from sightstick.sim.stick import SimulatedStick
from sightstick.sim.table import Table
from tests.support.scoring import Score, land_map, true_verdicts

MOST_SHOTS, MOST_MARGINAL, MOST_WRONG = 2.3, 0.06, 0.001


def game(battlefield, seed, count, resting=0.5, **options):
    with SimulatedStick(Table(battlefield), seed=seed, **options) as stick:
        stick.store_map(battlefield)
        return Player(stick.hand, seed, resting).play(stick, count)


def main(games=40, count=60):
    standard = land_map("standard")
    maps = [standard, replace(standard, rules="traditional")]
    maps += [replace(load_map(samples.path(name)), tolerance_mm=0) for name in ("two-hills", "long-ridge")]
    total, scores = Score(), [Score() for _ in maps]
    for seed in range(games):
        battlefield = maps[seed % len(maps)]
        checks, truth = game(battlefield, seed, count), true_verdicts(battlefield)
        total.mark(checks, truth)
        scores[seed % len(maps)].mark(checks, truth)
        print(f"After game {seed + 1}: {total}", flush=True)
    for battlefield, score in zip(maps, scores, strict=True):
        print(f"{battlefield.name}, {battlefield.rules}: {score}")
    print(f"All: {total}")
    goals = (total.shots, MOST_SHOTS), (total.marginal, MOST_MARGINAL), (total.wrong, MOST_WRONG)
    return any(found > most * total.checks for found, most in goals)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
