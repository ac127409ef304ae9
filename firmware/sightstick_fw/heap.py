"""Living in a small heap, which holds the code as well as the map. On CPython none of this is needed."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ON_A_CHIP = sys.implementation.name == "micropython"


def collect() -> None:
    if _ON_A_CHIP:
        gc.collect()


def compactly(action: "Callable[[], Any]") -> "Any":
    """Left to pile up, garbage would scatter what the action keeps, and leave no gap of even 1 KB."""
    collect_every = getattr(gc, "threshold", int)
    collect()
    collect_every(4096)
    try:
        return action()
    finally:
        collect_every(-1)


def unload(unwanted: "Callable[[str], bool]") -> None:
    """Forgets modules by their names. Each is freed once no object of its own is left."""
    for name in sorted(sys.modules, reverse=True) if _ON_A_CHIP else ():
        if unwanted(name):
            package, module = name.rsplit(".", 1)
            if hasattr(sys.modules.get(package), module):  # not if its import was cut short
                delattr(sys.modules[package], module)
            del sys.modules[name]
