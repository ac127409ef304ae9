"""Parts of the app that are imported only when first used, to leave the heap to the map."""

import gc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each message from the laptop, and the module whose `answer(app, value)` serves it.
SERVICES = {
    "status": "services.status",
    "settings": "services.settings",
    "record": "services.record",
    "doctor": "services.doctor",
    "calibrate": "modes.calibrate",
    "naval": "modes.naval",
}


def feature(module: str) -> "Any":
    # Left to pile up, an import's garbage scatters the code over the heap, and leaves no gap of even 1 KB.
    collect_every = getattr(gc, "threshold", int)  # MicroPython's alone
    collect_every(4096)
    try:
        return __import__("sightstick_fw.app." + module, None, None, ("__name__",))
    finally:
        collect_every(-1)
