"""What lies under the drawing: a photo of the table, or the relief of a height grid."""

import hashlib
import io
import re
import threading
import zlib
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from sightstick.errors import SightstickError
from sightstick.files.text import write_atomic
from sightstick.maps.model import Battlefield, Points
from sightstick.page.folder import Folder

MAX_PHOTO_PIXELS = 80_000_000
PHOTO_PX, RELIEF_PX = 2000, 1400  # the longer side

_PHOTO_NAME = re.compile(r"photo-[0-9a-f]{12}\.jpg")
_LOW, _HIGH, _CONTOUR, _MISSING = (238, 238, 213), (222, 186, 124), (138, 95, 36), (214, 210, 222)
_CONTOURS = 12
_drawing_relief = threading.Lock()


def keep_photo(folder: Folder, upload: Path) -> str:
    """Stores it upright, smaller and without the camera's notes of time and place. Returns its name."""
    try:
        with Image.open(upload, formats=("JPEG", "PNG", "WEBP")) as photo:
            if photo.width * photo.height > MAX_PHOTO_PIXELS:
                raise Image.DecompressionBombError
            photo.thumbnail((PHOTO_PX, PHOTO_PX))
            content = _encoded(ImageOps.exif_transpose(photo).convert("RGB"))
    except Image.DecompressionBombError as error:
        raise SightstickError(f"a photo may have at most {MAX_PHOTO_PIXELS // 10**6} megapixels") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise SightstickError(f"{upload.name} is not a whole JPEG, PNG or WebP picture") from error
    name = f"photo-{hashlib.sha256(content).hexdigest()[:12]}.jpg"
    write_atomic(folder.file(name), content)
    return name


def photo(folder: Folder, name: str, corners: Points = ()) -> bytes:
    """With the table's corners as shares of the photo, near left first, just the table as seen from above."""
    if not (_PHOTO_NAME.fullmatch(name) and folder.file(name).is_file()):
        raise SightstickError(f"there is no photo {name} in the game's folder")
    with Image.open(folder.file(name), formats=("JPEG",)) as taken:
        if not corners:
            return _encoded(taken)
        side, rows, goals = PHOTO_PX, [], []
        for (x, y), (across, down) in zip(
            ((0, side), (side, side), (side, 0), (0, 0)), in_order(corners), strict=True
        ):
            u, v = across * taken.width, down * taken.height
            rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
            goals += [u, v]
        terms = np.linalg.solve(rows, goals).tolist()
        return _encoded(
            taken.transform((side, side), Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR)
        )


def in_order(corners: Points) -> Points:
    """Corners that were clicked the other way round would mirror the table."""
    places = np.array([complex(*corner) for corner in corners])
    edges = np.roll(places, -1) - places
    turns = (edges.conj() * np.roll(edges, -1)).imag
    if len(corners) != 4 or not (all(turns < -1e-3) or all(turns > 1e-3)):
        raise SightstickError("those are not a table's four corners, taken in turn round its edge")
    return corners if turns[0] < 0 else (corners[0], *corners[:0:-1])


def relief_url(field: Battlefield | None) -> str | None:
    if not (field and field.grid):
        return None
    return f"/picture/relief?heights={zlib.crc32(np.array(field.grid.heights_m).tobytes())}"


def relief(field: Battlefield | None) -> bytes:
    """Tinted by height, contoured, and lit from the far left."""
    if not (field and (grid := field.grid)):
        raise SightstickError("this map has no heights of its own")
    heights = np.array(grid.heights_m, np.float32).tobytes()
    with _drawing_relief:  # every window asks at once
        return _relief(heights, grid.rows, grid.columns, field.width_mm, field.depth_mm)


@lru_cache(maxsize=1)
def _relief(heights: bytes, rows: int, columns: int, width_mm: float, depth_mm: float) -> bytes:
    samples = np.frombuffer(heights, np.float32).reshape(rows, columns)[::-1]
    known = samples[~np.isnan(samples)]
    levels = (samples - known.min()) / (np.ptp(known) or 1) if known.size else samples
    px_per_mm = RELIEF_PX / max(width_mm, depth_mm)
    size = round(width_mm * px_per_mm), round(depth_mm * px_per_mm)
    # The corner samples lie on the corners, so half of each outer cell is cut away.
    inner = (0.5, 0.5, columns - 0.5, rows - 0.5)
    levels = np.asarray(Image.fromarray(levels).resize(size, Image.Resampling.BICUBIC, inner))
    down, across = np.gradient(levels)
    light = np.tanh((down + across) * RELIEF_PX / 14)[..., None]
    low, high, contour = np.array((_LOW, _HIGH, _CONTOUR), np.float32)
    colours = (low + (high - low) * levels[..., None]) * (0.97 + 0.1 * light)
    px_to_contour = abs(levels * _CONTOURS % 1 - 0.5) / (_CONTOURS * np.hypot(down, across) + 1e-9)
    colours += (contour - colours) * 0.4 * np.clip(1.3 - px_to_contour, 0, 1)[..., None]
    colours[np.isnan(colours[..., 0])] = _MISSING
    return _encoded(Image.fromarray(colours.clip(0, 255).astype(np.uint8)))


def _encoded(image: Image.Image) -> bytes:
    content = io.BytesIO()
    image.save(content, "JPEG", quality=88)
    return content.getvalue()
