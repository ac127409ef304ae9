"""What the stick keeps in flash. A power cut leaves the old or the new, whole."""

from .shelf import Shelf as Shelf
from .store import Damaged as Damaged
from .store import Full as Full
from .store import Store as Store
