"""The stored maps, and which one is chosen.

A map's record is the digest of its grid followed by its plan. The grid is a file named by that digest and
written first, so renaming the record into place is the one step that changes a map.
"""

from binascii import hexlify, unhexlify

from ..compat import const
from ..terrain import Terrain
from .store import DIGEST_BYTES, DRAFT, Damaged, Full, Store, digest

MAX_NAME_BYTES = const(100)  # in hex, within littlefs's 255
MAX_MAPS = const(64)
_SPARE_FLASH_BYTES = const(32768)  # so that settings and calibration can always be saved
_USUAL_GRID_BYTES = const(2 * 181 * 121)
_MAP = "map-"
_GRID = "grid-"
_CHOSEN = "chosen"


def record_file(name: str) -> str:
    """The name is in the file's name, so that it outlives damage to the content."""
    return _MAP + hexlify(name.encode()).decode()


def grid_file(grid_digest: bytes) -> str:
    return _GRID + hexlify(grid_digest).decode()


class Shelf:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.revision = 0  # rises whenever the chosen map may have changed
        self.damaged: "list[str]" = []  # the names that failed to load
        self.grid_space = bytearray()  # reused, since a heap in use soon has no gap so large
        self.reserve_heap(max([_USUAL_GRID_BYTES] + [store.size(file) or 0 for file in store.names()]))
        try:
            chosen = store.read_json(_CHOSEN)
        except Damaged:
            chosen = None
        self._chosen: "str | None" = chosen if chosen in self.stored() else None

    def stored(self) -> "list[str]":
        """Every map's name, damaged or not."""
        files = [file for file in self.store.names() if file.startswith(_MAP) and "." not in file]
        return [unhexlify(file[len(_MAP) :]).decode() for file in files]

    def names(self) -> "list[str]":
        return [name for name in self.stored() if name not in self.damaged]

    @property
    def chosen(self) -> "str | None":
        """None once it is removed or found damaged: another map would give verdicts on the wrong ground."""
        return None if self._chosen in self.damaged else self._chosen

    def choose(self, name: str) -> None:
        self.require(name)
        if name in self.damaged:
            raise Damaged("the map '%s' is damaged; sync it again" % name)
        if name != self._chosen:
            self.store.write_json(_CHOSEN, name)
            self._chosen = name
            self.revision += 1

    def load(self, name: str) -> Terrain:
        """The last Terrain must not be used again: this one's grid takes the place of its."""
        self.require(name)
        try:
            grid_name = self.grid_file_of(name)
            if not self.reserve_heap(self.store.size(grid_name) or 0):
                raise MemoryError
            grid = self.store.read(grid_name, self.grid_space)
            record = self.store.read(record_file(name))
            if grid is None or record is None:
                raise Damaged("its grid is missing")
            return Terrain(record[DIGEST_BYTES:], grid)
        except MemoryError:
            raise Full("no memory for the map '%s'; switch the stick off and on" % name) from None
        except (OSError, ValueError):
            if name not in self.damaged:
                self.damaged.append(name)
            raise Damaged("the map '%s' is damaged; sync it again" % name) from None

    def save(self, plan: bytes, grid: bytes) -> str:
        """Stores the map, chooses it and returns its name."""
        name = Terrain(plan, grid).name
        grid_digest = digest(grid)
        has_grid = self.store.checked_digest(grid_file(grid_digest)) == grid_digest
        self.reserve_flash(name, grid_digest, len(plan) + (0 if has_grid else len(grid)))
        if not has_grid:
            self.store.write(grid_file(grid_digest), grid)
        self.store.write(record_file(name), grid_digest + plan)
        self.shelved(name)
        return name

    def remove(self, name: str) -> None:
        self.require(name)
        self.store.remove(record_file(name))
        self._changed(name)
        if name == self._chosen:
            self._chosen = None
            self.store.remove(_CHOSEN)

    def require(self, name: str) -> None:
        if name not in self.stored():
            raise ValueError("the stick has no map called '%s'" % name)

    def grid_file_of(self, name: str) -> str:
        return grid_file(self.store.read_part(record_file(name), 0, DIGEST_BYTES))

    def reserve_heap(self, grid_bytes: int) -> bool:
        if grid_bytes > len(self.grid_space):
            try:
                self.grid_space = bytearray(grid_bytes)
            except MemoryError:
                return False
        return True

    def reserve_flash(self, name: str, grid_digest: bytes, new_bytes: int) -> None:
        if len(name.encode()) > MAX_NAME_BYTES:
            raise ValueError("a map's name may have at most %d bytes" % MAX_NAME_BYTES)
        stored = self.stored()
        if name not in stored and len(stored) >= MAX_MAPS:
            raise Full("the stick holds at most %d maps; remove one" % MAX_MAPS)
        self._sweep(grid_file(grid_digest))
        free = max(0, self.store.free_bytes() - _SPARE_FLASH_BYTES)
        if new_bytes > free:
            raise Full(
                "the map needs %d KB of flash and the stick has %d KB free; remove a map"
                % (new_bytes // 1024 + 1, free // 1024)
            )

    def shelved(self, name: str) -> None:
        """To be called once the map's record is in place."""
        self._changed(name)
        self.choose(name)

    def _changed(self, name: str) -> None:
        if name == self._chosen:
            self.revision += 1
        if name in self.damaged:
            self.damaged.remove(name)
        self._sweep()

    def _sweep(self, keep: str = "") -> None:
        """Removes unused grids, and drafts that a power cut left."""
        used = [self.grid_file_of(name) for name in self.stored()] + [keep]
        for file in self.store.names():
            if file.endswith(DRAFT) or (file.startswith(_GRID) and file not in used):
                self.store.remove(file)
