"""The stored maps, and which one is chosen.

A map's record is the digest of its grid followed by its plan. The grid is a file named by that digest, and is
written first, so renaming the record into place is the one step that changes a map.
"""

import gc
from binascii import hexlify, unhexlify

from ..compat import const
from ..terrain import Terrain
from .store import DIGEST_BYTES, Damaged, Full, Store, digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_USUAL_GRID_BYTES = const(44800)  # 181 x 121 heights, or a grid made from hills on a table of any shape
_LARGEST_GRID_BYTES = const(65536)
_ROOMY_HEAP_BYTES = const(196608)
GRID = "grid-"
_MAP = "map-"
_CHOSEN = "chosen"


def record_file(name: str) -> str:
    """The name is in the file's name, so that it outlives damage to the content."""
    return _MAP + hexlify(name.encode()).decode()


def grid_file(name: str, grid_digest: bytes) -> str:
    """It shows whose grid it is, so that tidying up need not open every map."""
    return GRID + hexlify(digest(name.encode()) + grid_digest).decode()


def free_heap_bytes() -> int:
    if not hasattr(gc, "mem_free"):
        return 1 << 29  # the simulator on CPython
    gc.collect()
    return gc.mem_free()


class Shelf:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.revision = 0  # rises whenever the chosen map may have changed
        files = [file for file in store.names() if file.startswith(_MAP) and "." not in file]
        self.stored = [unhexlify(file[len(_MAP) :]).decode() for file in files]  # names, damaged or not
        self.damaged: "list[str]" = []  # the names that failed to load
        self.grid_space = bytearray()  # reused, since a heap in use soon has no gap so large
        try:
            chosen = store.read_json(_CHOSEN)
        except Damaged:
            chosen = None
        self._chosen: "str | None" = chosen if chosen in self.stored else None
        free = free_heap_bytes()
        # A middling heap holds room for the largest grid only until the first map is loaded.
        self._will_shrink = 2 * _LARGEST_GRID_BYTES < free < _ROOMY_HEAP_BYTES
        grid_bytes = (self._chosen and store.size(self.grid_file_of(self._chosen))) or 0
        usual_bytes = _LARGEST_GRID_BYTES if free > 2 * _LARGEST_GRID_BYTES else _USUAL_GRID_BYTES
        self.reserve_heap(max(usual_bytes, grid_bytes))

    def names(self) -> "list[str]":
        return [name for name in self.stored if name not in self.damaged]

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
            grid_bytes = self.store.size(grid_name) or 0
            if self._will_shrink:
                self._will_shrink, self.grid_space = False, bytearray()
                self.reserve_heap(max(_USUAL_GRID_BYTES, grid_bytes))
            if not self.reserve_heap(grid_bytes):
                raise MemoryError
            grid = self.store.read(grid_name, self.grid_space)
            record = self.store.read(record_file(name))
            if grid is None or record is None:
                raise Damaged("its grid is missing")
            plan: Any = memoryview(record)[DIGEST_BYTES:]  # a copy might find no gap
            return Terrain(plan, grid)
        except MemoryError:
            raise Full("no memory for the map '%s'; switch the stick off and on" % name) from None
        except (OSError, ValueError):
            if name not in self.damaged:
                self.damaged.append(name)
            raise Damaged("the map '%s' is damaged; sync it again" % name) from None

    def save(self, plan: bytes, grid: bytes) -> str:
        """Stores the map, chooses it and returns its name."""
        from .shelving import save  # play does not need it in the heap

        return save(self, plan, grid)

    def changed(self, name: str, removed: bool = False) -> None:
        """To be called once the map's record has been written or removed."""
        self.stored = sorted([other for other in self.stored if other != name] + ([] if removed else [name]))
        if name in self.damaged:
            self.damaged.remove(name)
        if name == self._chosen:
            self.revision += 1
            if removed:
                self._chosen = None
                self.store.remove(_CHOSEN)

    def require(self, name: str) -> None:
        if name not in self.stored:
            raise ValueError("the stick has no map called '%s'" % name)

    def grid_file_of(self, name: str) -> str:
        return grid_file(name, self.store.read_part(record_file(name), 0, DIGEST_BYTES))

    def reserve_heap(self, grid_bytes: int) -> bool:
        if grid_bytes > len(self.grid_space):
            try:
                self.grid_space = bytearray(grid_bytes)
            except MemoryError:
                return False
        return True
