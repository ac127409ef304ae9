"""`sightstick sync`"""

import argparse
import sys

from sightstick.cli.port import add_port_option, connect
from sightstick.cli.progress import progress_bar
from sightstick.maps.load import load_map


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", help="the map's TOML file")
    add_port_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    battlefield = load_map(args.map)
    for note in battlefield.notes:
        print(note, file=sys.stderr)
    with connect(args) as stick, progress_bar() as progress:
        sent = stick.sync(battlefield, progress)
    how = f"Sent {sent:,} bytes." if sent else "Nothing had changed."
    print(f'{how} The stick is playing "{battlefield.name}".')
