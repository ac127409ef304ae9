"""Surveys random tables of four hills and three woods on the stick, and compares the maps with the tables."""

import sys
from random import Random
from statistics import mean

from sightstick import link
from sightstick.sim.stick import SimulatedStick
from sightstick.sim.table import Table
from tests.support.surveyor import Surveyor, agreement, random_layout

FEWER_SHOTS_THAN, LEAST_AGREEMENT = 40, 0.95


def survey(layout, seed, micropython=False):
    """The shots fired, failed ones and fixes too; the seconds taken; and the map, pulled from the stick."""
    with SimulatedStick(Table(layout), seed=seed, micropython=micropython) as stick:
        surveyor = Surveyor(stick)
        surveyor.start()
        surveyor.survey(layout, Random(seed))
        seconds = stick.t_s
        with link.connect(stick.serial()) as connection:
            return stick.hand.shots, seconds, connection.pull("Survey 1")


def main(count=20):
    results = []
    for seed in range(count):
        layout = random_layout(Random(seed))
        shots, seconds, surveyed = survey(layout, seed, micropython=seed % 4 == 3)
        results.append((shots, seconds, agreement(layout, surveyed, Random(seed))))
        print("{} shots in {:.0f} s, {:.1%} of lines agree".format(*results[-1]), flush=True)
    shots, seconds, agreements = zip(*results, strict=True)
    print(f"Shots: mean {mean(shots):.1f}, most {max(shots)}. Seconds: mean {mean(seconds):.0f}")
    print(f"Agreement: mean {mean(agreements):.1%}, least {min(agreements):.1%}")
    return max(shots) >= FEWER_SHOTS_THAN or min(agreements) < LEAST_AGREEMENT


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
