"""Finds the real MicroPython interpreter, on which the simulator and `replay` can run the firmware."""

import json
import os
import shutil
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import unquote, urlparse

import sightstick_fw
from sightstick.errors import SightstickError

PACKAGE_FOLDER = Path(sightstick_fw.__file__).parent
# main.py and the shims lie beside the package in a checkout, and inside it in a wheel.
ROOT_FOLDER = PACKAGE_FOLDER / "root" if (PACKAGE_FOLDER / "root").is_dir() else PACKAGE_FOLDER.parent


def interpreter() -> str:
    """The `micropython` on the PATH, or else the one that `make test` installed."""
    checkouts = _installed_from(), "."
    folders = [
        os.environ.get("PATH", ""),
        *(Path(checkout, ".venv/micropython/bin") for checkout in checkouts),
    ]
    found = shutil.which("micropython", path=os.pathsep.join(map(str, folders)))
    if found is None:
        raise SightstickError("MicroPython is not on the PATH; `make test` in a checkout installs it")
    return str(Path(found).absolute())


def _installed_from() -> str:
    """The folder that pip was given, which it records."""
    record = json.loads(distribution("sightstick").read_text("direct_url.json") or "{}")
    return unquote(urlparse(record["url"]).path) if "dir_info" in record else "."
