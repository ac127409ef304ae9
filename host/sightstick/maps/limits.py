"""The most that a map may hold."""

MIN_TABLE_MM = 100
MAX_TABLE_MM = 8000
MAX_OVERHANG_MM = 7000  # how far beyond the table's edge a point may lie
MAX_FEATURES = 200
MAX_OUTLINE_POINTS = 500
MAX_MAP_POINTS = 6000
MAX_POSTS = 16
MIN_POST_SPACING_MM = 50
MAX_NAME_CHARACTERS = 60
MAX_NAMED_VALUES = 8  # of heights, and of range bands
MAX_HEIGHT_M = 3000
MAX_MAP_BYTES = 1_000_000

MAX_GRID_SAMPLES = 32_768  # more are resampled
MAX_FILE_SAMPLES = 2048 * 2048  # more need `map import`, which reads by window
MAX_GRID_BYTES = 60_000_000
LOWEST_GROUND_M, HIGHEST_GROUND_M = -11_000, 9_000
