"""Finds a survey room in a small heap, and gives it back."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..storage import Shelf
    from .notebook import Notebook


def shelve(notebook: "Notebook", name: str, shelf: "Shelf") -> bool:
    """Drop every Terrain first. Returns False if the space for a grid of heights was taken and is lost."""
    grid_bytes = len(shelf.grid_space)
    shelf.revision += 1
    # Left to pile up, garbage would scatter the outlines over the heap and leave no gap for the plan.
    collect_every = getattr(gc, "threshold", int)
    collect_every(4096)
    try:
        gc.collect()
        shelf.save(notebook.pack(name), b"")
    except MemoryError:
        shelf.grid_space = bytearray()
        gc.collect()
        shelf.save(notebook.pack(name), b"")
    finally:
        collect_every(-1)
    return shelf.reserve_heap(grid_bytes)


def unload(*parts: str) -> None:
    """Forgets the modules with any of these in their names: a survey's code is as large as a grid."""
    for name in sorted(sys.modules, reverse=True) if sys.implementation.name == "micropython" else ():
        if any(part in name + "." for part in parts):
            package, module = name.rsplit(".", 1)
            delattr(sys.modules[package], module)
            del sys.modules[name]
