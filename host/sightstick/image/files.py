"""The files that go on a board."""

import subprocess
import tempfile
import zlib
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
    """The package's source by path."""
    paths = [
        path for path in sorted(PACKAGE_FOLDER.rglob("*.py")) if PACKAGE_FOLDER / "root" not in path.parents
    ]
    if not linked:
        return {path.relative_to(PACKAGE_FOLDER.parent).as_posix(): path.read_text("utf-8") for path in paths}
    modules = (Module(path, PACKAGE_FOLDER.parent) for path in paths if path.stem != "compat")
    return link(Package({module.name: module for module in modules}), f"{PACKAGE}.start")


def board_sources(linked: bool = True) -> dict[str, str]:
    """The source of all that is compiled: the package, the shims and the library."""
    others = {path.name: path for path in sorted((ROOT_FOLDER / "shims").glob("*.py"))}
    others |= {name: Path(str(distribution(owner).locate_file(name))) for name, owner in LIBRARY.items()}
    return firmware_sources(linked) | {name: path.read_text("utf-8") for name, path in others.items()}


def firmware_files(architecture: str, linked: bool = True) -> dict[str, bytes]:
    """Each file's content by its path on the board, compiled for one of mpy-cross's `-march` values."""
    files = {
        name[:-2] + "mpy": _compile(source, stamped_name(name, source), architecture)
        for name, source in board_sources(linked).items()
    }
    return files | {MAIN: (ROOT_FOLDER / MAIN).read_bytes()}


def stamped_name(name: str, source: str) -> str:
    """What a traceback calls the file. It tells which source the lines are in, even after another `flash`."""
    return f"{name.removeprefix(PACKAGE + '/')}@{zlib.crc32(source.encode()):08x}"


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
