"""The form of what the editor keeps: the drawing, a half-drawn shape, a photo, the units and the smoke.

It may be an unplayable map, but it always has this form, so that the page can show it.
"""

import math
from typing import Any

from sightstick.errors import SightstickError
from sightstick.files.units import TABLE_UNITS
from sightstick.maps import defaults
from sightstick.page.hub import Json

SIDES = ("Blue", "Red")
MAX_UNITS = 200

# A dict gives its keys (optional if they end in "?"), a list its items, a tuple a row and a set the choices.
_POINT = (float, float)
_LINE = [_POINT]
_SCREEN = {"name": str, "height?": str, "see_into?": str}
_WORK = {
    "map": {
        **dict.fromkeys(("name", "scale", "valley", "crest", "tolerance", "eye", "target"), str),
        "rules": set(defaults.RULES),
        "valley_fraction": float,
        "premeasure": bool,
        "show_range": bool,
        "heights": dict,
        "bands": dict,
        "table": {"units": set(TABLE_UNITS), "size": _POINT, "posts": _LINE},
        "hill": [
            {
                "name": str,
                "height": str,
                "summit": _LINE,
                "model": _LINE,
                "low_ground": _LINE,
                "suggested?": bool,
            }
        ],
        "area": [_SCREEN | {"kind": set(defaults.AREA_HEIGHT_M), "outline": _LINE}],
        "wall": [_SCREEN | {"points": _LINE}],
    },
    "sketch?": {"tool": {"hill", "wood", "village", "smoke", "wall"}, "points": _LINE, "shot?": float},
    "photo?": {"file": str, "corners": _LINE},
    "units": [{"name": str, "side": set(SIDES), "at": _POINT, "height": str, "on_table": bool}],
    "smoke": [_LINE],
}


def new_work(drawing: Json) -> Json:
    return {"map": drawing, "sketch": None, "photo": None, "units": [], "smoke": []}


def check_work(work: Any) -> None:
    if not _fits(work, _WORK) or min(work["map"]["table"]["size"]) <= 0:
        raise SightstickError("that is not a drawing that the table page made")
    if len(work["units"]) > MAX_UNITS:
        raise SightstickError(f"the limit is {MAX_UNITS} units")


def _fits(value: Any, form: Any) -> bool:
    if isinstance(form, dict):
        if not isinstance(value, dict) or value.keys() - {key.rstrip("?") for key in form}:
            return False
        parts = ((key, value.get(key.rstrip("?"))) for key in form)
        return all((part is None and key.endswith("?")) or _fits(part, form[key]) for key, part in parts)
    if isinstance(form, list):
        return isinstance(value, list) and all(_fits(item, form[0]) for item in value)
    if isinstance(form, tuple):
        return isinstance(value, list) and len(value) == len(form) and all(map(_fits, value, form))
    if isinstance(form, set):
        return isinstance(value, str) and value in form
    return type(value) in (int, float) and math.isfinite(value) if form is float else isinstance(value, form)
