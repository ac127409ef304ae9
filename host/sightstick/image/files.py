"""The files that go on a board."""

import subprocess
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import mpy_cross

from sightstick.errors import SightstickError
from sightstick.image.linker import link
from sightstick.image.modules import Module, Package
from sightstick.micropython import PACKAGE_FOLDER, ROOT_FOLDER

MAIN = "main.py"
PACKAGE = PACKAGE_FOLDER.name
# These go in the board's root, the only folder searched before its own frozen `neopixel`.
LIBRARY = {
    "neopixel.py": "adafruit-circuitpython-neopixel",
    "adafruit_pixelbuf.py": "adafruit-circuitpython-pixelbuf",
}


def firmware_sources(linked: bool = True) -> dict[str, str]:
    """The package's source by path. A crash report's line numbers are those of the linked source."""
    paths = [
        path for path in sorted(PACKAGE_FOLDER.rglob("*.py")) if PACKAGE_FOLDER / "root" not in path.parents
    ]
    if not linked:
        return {path.relative_to(PACKAGE_FOLDER.parent).as_posix(): path.read_text("utf-8") for path in paths}
    modules = (Module(path, PACKAGE_FOLDER.parent) for path in paths if path.stem != "compat")
    return link(Package({module.name: module for module in modules}), f"{PACKAGE}.start")


def firmware_files(architecture: str, linked: bool = True) -> dict[str, bytes]:
    """Each file's content by its path on the board, compiled for one of mpy-cross's `-march` values."""
    others = {path.name: path for path in sorted((ROOT_FOLDER / "shims").glob("*.py"))}
    others |= {name: Path(str(distribution(owner).locate_file(name))) for name, owner in LIBRARY.items()}
    sources = firmware_sources(linked) | {name: path.read_text("utf-8") for name, path in others.items()}
    files = {name[:-2] + "mpy": _compile(source, name, architecture) for name, source in sources.items()}
    return files | {MAIN: (ROOT_FOLDER / MAIN).read_bytes()}


def _compile(source: str, name: str, architecture: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        given, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        given.write_text(source, "utf-8")
        compiler = mpy_cross.run(
            f"-march={architecture}", "-s", name, "-o", str(output), str(given), stderr=subprocess.PIPE
        )
        complaint = compiler.communicate()[1].decode(errors="replace")
        if compiler.returncode:
            raise SightstickError(f"mpy-cross cannot compile {name}: {complaint}")
        return output.read_bytes()
