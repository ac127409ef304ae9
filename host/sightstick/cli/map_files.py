"""What the commands that read and write map files share."""

import argparse
import sys
from pathlib import Path

from sightstick.errors import SightstickError
from sightstick.maps.load import load_map
from sightstick.maps.model import Battlefield


def open_map(path: Path) -> Battlefield:
    """Loads a map and passes on its warnings."""
    battlefield = load_map(path)
    for note in battlefield.notes:
        print(f"{path}: {note}", file=sys.stderr)
    return battlefield


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the map if it exists")


def refuse_to_overwrite(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise SightstickError(f"{path} exists already; choose another name, or replace it with --force")
