"""The sight tests' random comparisons, on many more maps."""

from sightstick_fw.sight import HIDDEN, MARGINAL, SEEN
from tests.firmware.sight import test_exactness, test_sweep_and_doubt
from tests.host.sight import test_zones


def main():
    for step, units in (30, "mm"), (33.3, "cm"), (31.75, "in"), (12.25, "mm"), (400, "mm"):
        test_exactness.test_lines_along_edges_and_through_corners(step, units, maps=250)
    print("30,000 lines on lattice maps agree with the rules in fractions", flush=True)
    for shape in (25, 37, 0), (3, 4, 0), (121, 181, 0), (25, 37, 12):
        test_exactness.test_heights_are_right_within_15_cm(*shape, maps=30)
    print("3,600 lines over real ground, woods and walls are right within 0.15 m", flush=True)
    for name in test_sweep_and_doubt.FIELDS:
        counts, belying = test_sweep_and_doubt.compare_cells(name, sweeps=500)
        print(
            f"{name}: {len(belying)} of {counts[SEEN] + counts[HIDDEN]:,} confident LEDs differ from the line"
        )
        assert set(belying) <= {MARGINAL}, "they differ by more than the rounding of the line's ends"
    test_zones.test_the_shortcuts_change_no_verdict(maps=250)
    print("In 1,000 zones every point agrees with the line to it")


if __name__ == "__main__":
    main()
