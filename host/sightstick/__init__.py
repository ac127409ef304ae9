"""Sightstick's Python API. Each name is imported when first used, so that quick commands start quickly."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sightstick.errors import SightstickError as SightstickError
    from sightstick.link import connect as connect
    from sightstick.maps.load import load_map as load_map
    from sightstick.maps.save import save_map as save_map
    from sightstick.sight import SightLines as SightLines
    from sightstick.sight import line_of_sight as line_of_sight
    from sightstick.sight import viewshed as viewshed
    from sightstick.sight import zones as zones

_HOMES = {
    "SightstickError": "errors",
    "connect": "link",
    "load_map": "maps.load",
    "save_map": "maps.save",
    "SightLines": "sight",
    "line_of_sight": "sight",
    "viewshed": "sight",
    "zones": "sight",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> "Any":
    if name not in _HOMES:
        raise AttributeError(f"module 'sightstick' has no attribute {name!r}")
    return getattr(import_module(f"sightstick.{_HOMES[name]}"), name)
