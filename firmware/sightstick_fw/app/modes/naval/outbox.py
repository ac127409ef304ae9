"""Shots wait in flash until the laptop says that it has saved them."""

import os

from ....compat import const
from ....storage.store import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ....storage.store import Store

MAX_SHOTS = const(60)
_PER_ANSWER = const(8)
_FILE = "naval-shots"


class Outbox:
    """A shot is [id, game, ...]. The laptop logs the id, and so knows a shot that is delivered twice."""

    def __init__(self, store: "Store") -> None:
        self._store = store
        self.damaged = False
        self.shots: list[list[Any]] = []
        try:
            self.shots = store.read_json(_FILE) or []
        except Damaged:
            self.damaged = True

    def add(self, game: str, *details: "Any") -> None:
        if len(self.shots) >= MAX_SHOTS:
            raise ValueError("%d shots are waiting. Plug in the laptop" % MAX_SHOTS)
        # Not a count, which would start again after a reflash and repeat on a second stick.
        self._keep(self.shots + [[os.urandom(6).hex(), game] + list(details)])

    def oldest(self, game: str) -> "list[Any]":
        return [shot for shot in self.shots if shot[1] == game][:_PER_ANSWER]

    def drop(self, ids: "list[str]") -> None:
        kept = [shot for shot in self.shots if shot[0] not in ids]
        if len(kept) < len(self.shots):
            self._keep(kept)

    def _keep(self, shots: "list[list[Any]]") -> None:
        self._store.write_json(_FILE, shots)
        self.shots = shots
