"""Real ground: a whole map from an elevation file. This needs the `gis` extra."""

from pathlib import Path

from sightstick.errors import SightstickError
from sightstick.gis.options import ImportOptions
from sightstick.maps.model import Battlefield

_EXTRA = ("rasterio", "scipy", "skimage")


def import_elevation(path: str | Path, options: ImportOptions | None = None) -> Battlefield:
    """A battlefield from an .asc, GeoTIFF or .hgt file. Its `notes` say what was assumed and found."""
    try:
        from sightstick.gis.battlefield import make_battlefield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _EXTRA:
            raise
        raise SightstickError(
            'importing elevation needs the gis extra: pip install "sightstick[gis]"'
        ) from error
    return make_battlefield(Path(path), options or ImportOptions())
