"""The work in progress on a map, which is on the disk beside it after every edit."""

import json

from sightstick.errors import SightstickError
from sightstick.files.text import MEGABYTE, read_text, write_atomic
from sightstick.maps.load import load_map
from sightstick.maps.model import Battlefield
from sightstick.maps.save import save_map, write_map
from sightstick.page.folder import Folder
from sightstick.page.hub import Json
from sightstick.page.land.drawing import as_drawing, from_drawing, make_suggestions
from sightstick.page.land.work import check_work, new_work

FORMAT = 1
SUFFIX = ".table.json"
MAX_DRAFT_BYTES = 8 * MEGABYTE


class Draft:
    """The map file is only ever replaced by a drawing that was made from it, or on the user's word."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.name, self._folder = name, folder
        self.author: str | None = None  # the window that made the last edit
        self.conflict = False  # the file has changed under the drawing
        self.file_fault: str | None = None  # and cannot be read
        self.unkept: str | None = None  # why the work is not on the disk
        # Fingerprints of the file: as the drawing was read from it, as last read or saved, and as last seen.
        self.origin = self._known = self._seen = folder.fingerprint(name)
        self.saved = load_map(folder.file(name))
        self._saved_drawing = as_drawing(self.saved)
        self.work = new_work(self._saved_drawing)
        self._store_name = folder.file(name).with_suffix(SUFFIX).name
        if folder.file(self._store_name).exists():
            self._resume()
            self._compare_with_file()

    @property
    def unsaved(self) -> bool:
        return bool(self.work["map"] != self._saved_drawing)

    def edit(self, work: Json, origin: str, author: str) -> None:
        check_work(work)
        make_suggestions(work["map"])
        self.work, self.author = work, str(author)
        if origin != self.origin:  # drawn while the file was changing
            self.origin = self._known = str(origin)
        self._keep()
        self._compare_with_file()

    def refresh(self) -> bool:
        """Looks at the file, and says whether it had changed."""
        if changed := self._fingerprint() != self._seen:
            self._compare_with_file()
        return changed

    def save(self) -> None:
        self._compare_with_file()
        if self.conflict:
            raise SightstickError(f"{self.name} was changed outside this page; first choose which to keep")
        save_map(self._field(), self._folder.file(self.name))
        self._note_saved()

    def take_file(self) -> None:
        fingerprint = self._folder.fingerprint(self.name)
        self.saved = load_map(self._folder.file(self.name))
        self._saved_drawing = as_drawing(self.saved)
        self.work, self.author = self.work | {"map": self._saved_drawing}, None
        self.origin = self._known = self._seen = fingerprint
        self.conflict, self.file_fault = False, None
        if self._folder.file(self._store_name).exists():
            self._keep()

    def overrule_file(self) -> str | None:
        """Saves the drawing over a changed file. Returns the name of the copy kept of that."""
        field, path = self._field(), self._folder.file(self.name)
        self._compare_with_file()
        copy = self._folder.keep_copy(path) if path.exists() else None
        (write_map if self.file_fault else save_map)(field, path)
        self._note_saved()
        return copy

    def _field(self) -> Battlefield:
        return from_drawing(self.work["map"], self.saved.grid)

    def _note_saved(self) -> None:
        self._known = self._seen = self._folder.fingerprint(self.name)
        self.saved, self._saved_drawing = load_map(self._folder.file(self.name)), self.work["map"]
        self.conflict, self.file_fault = False, None
        self._keep()

    def _fingerprint(self) -> str:
        try:
            return self._folder.fingerprint(self.name)
        except SightstickError as error:
            return str(error)

    def _compare_with_file(self) -> None:
        self._seen = self._fingerprint()
        self.conflict, self.file_fault = self._seen != self._known, None
        if self.conflict:
            try:
                on_disk = load_map(self._folder.with_references(self.name)[0])
            except SightstickError as error:
                self.file_fault = str(error)
                return
            if not self.unsaved or as_drawing(on_disk) == self.work["map"]:
                self.take_file()

    def _keep(self) -> None:
        stored = {
            "origin": self.origin,
            "known": self._known,
            "saved": self._saved_drawing,
            "work": self.work,
        }
        path, self.unkept = self._folder.file(self._store_name), None
        try:
            write_atomic(path, json.dumps({"format": FORMAT} | stored) + "\n")
        except SightstickError as error:  # play goes on, and the browser keeps the work
            self.unkept = str(error).replace(str(path), path.name)

    def _resume(self) -> None:
        path = self._folder.file(self._store_name)
        text = read_text(path, MAX_DRAFT_BYTES)
        try:
            stored = json.loads(text)
            if stored["format"] <= FORMAT:
                check_work(stored["work"])
                self.origin, self._known = str(stored["origin"]), str(stored["known"])
                self.work, self._saved_drawing = stored["work"], stored["saved"]
                return
        except (SightstickError, ValueError, LookupError, TypeError, RecursionError) as error:
            raise SightstickError(
                f"{path}: it is damaged; move it away to start from the saved map"
            ) from error
        raise SightstickError(
            f"{path}: format {stored['format']} is newer than this Sightstick reads; upgrade it"
        )
