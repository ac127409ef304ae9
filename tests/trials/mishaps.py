"""Each mishap of a table, many times over: how often it gets past the stick."""

import sys

from tests.support.mishaps import HIDDEN, REVEALED, suffer

COLUMNS = ("confident", "far out", "wrong", "not recovered")


def main(times="100", only=""):
    print(f"{f'of {times}':42}" + "".join(f"{column:>15}" for column in COLUMNS))
    failed = False
    for name, mishap in (REVEALED | HIDDEN).items():
        if only in name:
            counts = suffer(mishap, range(int(times)))
            print(f"{name:42}" + "".join(f"{counts[column]:15}" for column in COLUMNS), flush=True)
            failed |= bool(counts["not recovered"] or (name in REVEALED and counts["far out"]))
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
