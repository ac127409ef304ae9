"""Parts of the app that are imported only when first used, to leave the heap to the map."""

import sys

from ..heap import compactly, unload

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
    name = "sightstick_fw.app." + module
    return sys.modules.get(name) or compactly(lambda: __import__(name, None, None, ("__name__",)))


def loaded_modules() -> "list[str]":
    """With one more that must stay once it is loaded, since the memory of viper code is never freed."""
    return list(sys.modules) + ["sightstick_fw.link", "sightstick_fw.link.pieces"]


def unload_all_but(needed: "list[str]") -> None:
    unload(lambda name: name.startswith("sightstick_fw.") and name not in needed)
