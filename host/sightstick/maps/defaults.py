"""What a map means where it says nothing."""

from sightstick.files.units import METRES_PER
from sightstick.maps.model import Points

FORMAT = 1
RULES = ("traditional", "low-ground", "elevation")

VALLEY_M = 100 * METRES_PER["yd"]
VALLEY_FRACTION = 0.1
CREST_MM = 30.0
EYE_M = 2.0
HILL_HEIGHT_M = 30.0
AREA_HEIGHT_M = {"wood": 15.0, "village": 8.0, "smoke": 10.0, "land": 30.0}
AREA_SEE_INTO_M = 50 * METRES_PER["yd"]
WALL_HEIGHT_M = 2.0
WALL_SEE_INTO_M = 20 * METRES_PER["yd"]


def corner_posts(width_mm: float, depth_mm: float) -> Points:
    return (0.0, 0.0), (width_mm, 0.0), (width_mm, depth_mm), (0.0, depth_mm)
