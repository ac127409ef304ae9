"""`sightstick record`"""

import argparse
import math
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from sightstick.cli.map_files import refuse_to_overwrite
from sightstick.cli.port import add_port_option, connect
from sightstick.errors import SightstickError
from sightstick.traces.record import Recording
from sightstick.traces.trace_file import Reading, write_trace

_PAUSE_S = 0.05


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("trace", help="the CSV file to write; a name ending in .gz makes it smaller")
    parser.add_argument("--seconds", type=float, default=math.inf, help="stop after this long, not at Ctrl-C")
    parser.add_argument("--force", action="store_true", help="replace the file if there is one")
    add_port_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    path = Path(args.trace)
    refuse_to_overwrite(path, args.force)
    if path.is_dir():
        raise SightstickError(f"{path} is a folder; name a file, such as game.csv.gz")
    if not os.access(path.parent, os.W_OK):
        raise SightstickError(f"{path}: cannot write in the folder {path.parent}")
    with connect(args) as stick:
        recording = Recording(stick)
        first = (
            "Leave the stick at home" if recording.at_home else "Lay the stick at home, hold MODE, leave it"
        )
        print(f"Recording. {first} for three seconds, then play. Ctrl-C stops.", flush=True)
        try:
            with suppress(KeyboardInterrupt):
                while recording.seconds < args.seconds:
                    recording.fetch()
                    time.sleep(_PAUSE_S)
            recording.stop()
        finally:  # a pulled cable loses nothing that had come
            if recording.readings:
                _save(path, recording.readings)
                shots = sum(bool(reading.button) for reading in recording.readings)
                print(f"Wrote {recording.seconds:.0f} s and {shots} shots to {path}.")
                print(f"To run it again: sightstick replay MAP {path}")


def _save(path: Path, readings: list[Reading]) -> None:
    """A game cannot be played again because a spreadsheet has the file open, or a drive has gone."""
    try:
        write_trace(path, readings)
    except SightstickError as error:
        spare = Path(tempfile.mkdtemp(prefix="sightstick-"), path.name)
        write_trace(spare, readings)
        raise SightstickError(f"{error}. The recording is safe in {spare}") from error
