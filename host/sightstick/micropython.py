"""Finds the real MicroPython interpreter, on which the simulator and `replay` can run the firmware."""

import os
import shutil
import sys
from pathlib import Path

import sightstick_fw
from sightstick.errors import SightstickError

PACKAGE_FOLDER = Path(sightstick_fw.__file__).parent
# main.py and the shims lie beside the package in a checkout, and inside it in a wheel.
ROOT_FOLDER = PACKAGE_FOLDER / "root" if (PACKAGE_FOLDER / "root").is_dir() else PACKAGE_FOLDER.parent


def interpreter() -> str:
    """The `micropython` on the PATH, or else the one that `make test` installed."""
    folders = (os.environ.get("PATH", ""), Path(sys.prefix, "micropython/bin"), Path(".venv/micropython/bin"))
    found = shutil.which("micropython", path=os.pathsep.join(map(str, folders)))
    if found is None:
        raise SightstickError("MicroPython is not on the PATH; `make test` in a checkout installs it")
    return str(Path(found).absolute())
