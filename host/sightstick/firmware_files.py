"""The files that go on a board."""

import subprocess
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import mpy_cross

from sightstick.errors import SightstickError
from sightstick.micropython import PACKAGE_FOLDER, ROOT_FOLDER

MAIN = "main.py"
PACKAGE = PACKAGE_FOLDER.name
# These go in the board's root, the only folder searched before its own frozen `neopixel`.
LIBRARY = {
    "neopixel.py": "adafruit-circuitpython-neopixel",
    "adafruit_pixelbuf.py": "adafruit-circuitpython-pixelbuf",
}


def firmware_files(architecture: str) -> dict[str, bytes]:
    """Each file's content by its path on the board, compiled for one of mpy-cross's `-march` values."""
    sources = {
        f"{PACKAGE}/{path.relative_to(PACKAGE_FOLDER).as_posix()}": path
        for path in sorted(PACKAGE_FOLDER.rglob("*.py"))
        if PACKAGE_FOLDER / "root" not in path.parents
    }
    sources |= {path.name: path for path in sorted((ROOT_FOLDER / "shims").glob("*.py"))}
    sources |= {name: Path(str(distribution(owner).locate_file(name))) for name, owner in LIBRARY.items()}
    files = {name[:-2] + "mpy": _compile(path, name, architecture) for name, path in sources.items()}
    return files | {MAIN: (ROOT_FOLDER / MAIN).read_bytes()}


def _compile(source: Path, name: str, architecture: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "module.mpy")
        compiler = mpy_cross.run(
            f"-march={architecture}", "-s", name, "-o", str(output), str(source), stderr=subprocess.PIPE
        )
        complaint = compiler.communicate()[1].decode(errors="replace")
        if compiler.returncode:
            raise SightstickError(f"mpy-cross cannot compile {name}: {complaint}")
        return output.read_bytes()
