"""`sightstick map list`, `choose`, `remove` and `pull`"""

import argparse
import json
import re
from pathlib import Path
from typing import Any

from sightstick.cli.map_files import refuse_to_overwrite
from sightstick.cli.port import add_port_option, connect
from sightstick.maps.save import write_map


def add_commands(subparsers: Any) -> None:
    def add(name: str, summary: str, run: Any) -> argparse.ArgumentParser:
        parser: argparse.ArgumentParser = subparsers.add_parser(name, help=summary, description=summary)
        if run is not _list:
            parser.add_argument("name", nargs="+", help="as `map list` shows it")
        add_port_option(parser)
        parser.set_defaults(run=run)
        return parser

    add("list", "list the maps on the stick", _list).add_argument(
        "--json", action="store_true", help="one JSON object a map"
    )
    add("choose", "play one of the maps on the stick", _choose)
    add("remove", "remove a map from the stick", _remove)
    pull = add("pull", "copy a map from the stick to a file", _pull)
    pull.add_argument("-o", "--output", type=Path, help="the TOML file to write (default: after the map)")
    pull.add_argument("--force", action="store_true", help="overwrite the file if it exists")


def _name(args: argparse.Namespace) -> str:
    """A name of several words needs no quotes."""
    return " ".join(args.name)


def _list(args: argparse.Namespace) -> None:
    with connect(args) as stick:
        maps = stick.maps()
    for stored in maps:
        if args.json:
            print(json.dumps(vars(stored)))
        else:
            state = "damaged: sync it again" if stored.damaged else f"{stored.size_bytes / 1024:.1f} KB"
            print(f"{'*' if stored.chosen else ' '} {stored.name}  ({state})")
    if not maps and not args.json:
        print("The stick has no maps. Send one with `sightstick sync MAP`.")


def _choose(args: argparse.Namespace) -> None:
    with connect(args) as stick:
        print(f'The stick is playing "{stick.choose(_name(args))}".')


def _remove(args: argparse.Namespace) -> None:
    with connect(args) as stick:
        print(f'Removed "{stick.remove(_name(args))}" from the stick.')


def _pull(args: argparse.Namespace) -> None:
    path = args.output or Path(("-".join(re.findall(r"\w+", _name(args).lower())) or "map") + ".toml")
    refuse_to_overwrite(path, args.force)
    with connect(args) as stick:
        battlefield = stick.pull(_name(args))
    for written in write_map(battlefield, path):
        print(f"Wrote {written}")
