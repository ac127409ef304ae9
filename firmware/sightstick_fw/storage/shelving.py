"""Adding maps to the shelf, and taking them off."""

from ..compat import const
from ..terrain import Terrain
from .shelf import GRID, Shelf, grid_file, record_file
from .store import DRAFT, Full, digest

MAX_NAME_BYTES = const(120)  # in hex, within littlefs's 255
MAX_MAPS = const(32)  # littlefs takes longer to open each file as their number grows
_SPARE_FLASH_BYTES = const(32768)  # so that settings and calibration can always be saved


def save(shelf: Shelf, plan: bytes, grid: bytes) -> str:
    name, grid_digest = Terrain(plan, grid).name, digest(grid)
    has_grid = shelf.store.checked_digest(grid_file(name, grid_digest)) == grid_digest
    reserve_flash(shelf, name, grid_digest, len(plan) + (0 if has_grid else len(grid)))
    if not has_grid:
        shelf.store.write(grid_file(name, grid_digest), grid)
    shelf.store.write(record_file(name), grid_digest + plan)
    finish(shelf, name)
    return name


def remove(shelf: Shelf, name: str) -> None:
    shelf.require(name)
    shelf.store.remove(record_file(name))
    shelf.changed(name, removed=True)
    _sweep(shelf, name)


def reserve_flash(shelf: Shelf, name: str, grid_digest: bytes, new_bytes: int) -> None:
    if len(name.encode()) > MAX_NAME_BYTES:
        raise ValueError("the map's name is too long: %d bytes of UTF-8 at most" % MAX_NAME_BYTES)
    if name not in shelf.stored and len(shelf.stored) >= MAX_MAPS:
        raise Full("the stick holds at most %d maps; remove one" % MAX_MAPS)
    if new_bytes <= shelf.store.free_bytes() - _SPARE_FLASH_BYTES:
        return
    _sweep(shelf, name, keep=grid_file(name, grid_digest))
    free = max(0, shelf.store.free_bytes() - _SPARE_FLASH_BYTES)
    if new_bytes > free:
        raise Full(
            "the map needs %d KB of flash and the stick has %d KB free; remove a map"
            % (new_bytes // 1024 + 1, free // 1024)
        )


def finish(shelf: Shelf, name: str) -> None:
    """To be called once the map's record is in place."""
    shelf.changed(name)
    shelf.choose(name)
    _sweep(shelf, name)


def _sweep(shelf: Shelf, name: str, keep: str = "") -> None:
    """Removes this map's old grids, those of no map, and drafts that a power cut left."""
    used = [grid_file(other, b"") for other in shelf.stored if other != name]
    if name in shelf.stored:
        used.append(shelf.grid_file_of(name))
    for file in shelf.store.names():
        unused = file.startswith(GRID) and file != keep and not any(map(file.startswith, used))
        if unused or file.endswith(DRAFT):
            shelf.store.remove(file)
