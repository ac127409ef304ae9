"""`sightstick demo`: a short game on the simulated stick."""

import argparse

from rich.console import Console

from sightstick.demo.game import play


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--micropython", action="store_true", help="run the firmware on real MicroPython")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    play(Console(), args.micropython)
    print(
        "That was the shipped firmware on simulated chips. Next: `sightstick table` draws a map of your own."
    )
