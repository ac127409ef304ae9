"""What can be asked of a stick."""

import base64
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from sightstick.errors import SightstickError
from sightstick.files.spelling import choose
from sightstick.link.channel import Channel, Refused
from sightstick.link.delta import cut
from sightstick.maps.compile import CompiledMap, compile_map, decompile
from sightstick.maps.model import Battlefield
from sightstick_fw.link import frames, map_requests
from sightstick_fw.storage.store import DIGEST_BYTES, digest
from sightstick_fw.terrain import VERSION, Terrain

Progress = Callable[[int, int], object]  # bytes sent, bytes to send


@dataclass(frozen=True)
class StoredMap:
    name: str
    chosen: bool
    damaged: bool
    size_bytes: int


class Stick:
    """Made by `connect`. Any thread may call it."""

    def __init__(self, channel: Channel, close: Callable[[], None]) -> None:
        self.port_name = channel.name
        self._channel = channel
        self._close = close
        self._one_exchange = threading.Lock()
        self._one_map_job = threading.RLock()  # other requests still pass between a sync's pieces

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._one_exchange:
            self._close()

    @property
    def exchanges(self) -> int:
        return self._channel.exchanges

    def ask(self, name: str, value: Any = None) -> Any:
        """Runs the stick's handler of that name, once, on a JSON value or bytes."""
        with self._one_exchange:
            reply = self._channel.exchange(name.encode() + b" " + _encode(value))
        if reply.startswith(frames.REFUSAL):
            raise Refused(reply[1:].decode(errors="replace"))
        try:
            return frames.decode_value(reply)
        except ValueError as error:
            raise Refused(f"the stick's answer to '{name}' is not JSON: {error}") from error

    def sync(self, battlefield: Battlefield, progress: Progress | None = None) -> int:
        """Stores the map on the stick and chooses it. Returns the bytes sent: 0 if the stick had it."""
        compiled = compile_map(battlefield)
        offer, parts = _offer(battlefield.name, compiled)
        columns = {"grid": Terrain(*compiled).columns, "record": 0}
        with self._one_map_job:
            needs = self.ask(map_requests.OFFER, offer) or {"parts": []}
            pieces = [
                piece
                for part, block, hashes in needs["parts"]
                for piece in cut(
                    parts[part], columns[part], block, base64.b64decode(hashes), needs["piece_bytes"]
                )
            ]
            sent, total, stored = 0, sum(map(len, pieces)), not pieces
            for piece in pieces:
                if progress:
                    progress(sent, total)
                stored = self.ask(map_requests.PIECE, piece)
                sent += len(piece)
        if not stored:
            raise Refused("the stick did not get the whole map and kept its old one; sync again")
        if progress:
            progress(sent, total)
        return sent

    def holds(self, battlefield: Battlefield) -> bool:
        """Whether exactly this map is stored, undamaged; chosen or not."""
        return bool(self.ask(map_requests.HOLDS, _offer(battlefield.name, compile_map(battlefield))[0]))

    def maps(self) -> list[StoredMap]:
        with self._one_map_job:
            names, chosen = self.ask(map_requests.NAMES)
            sizes = {name: self.ask(map_requests.CHECK, name) for name in names}
        return [StoredMap(name, name == chosen, size is None, size or 0) for name, size in sizes.items()]

    def choose(self, name: str) -> str:
        """Like `remove` and `pull`, this forgives letter case. It returns the name as stored."""
        return self._ask_about_map(map_requests.CHOOSE, name)

    def remove(self, name: str) -> str:
        return self._ask_about_map(map_requests.REMOVE, name)

    def pull(self, name: str) -> Battlefield:
        with self._one_map_job:
            name = self._stored_name(name)
            record, grid = self._read(name, "record"), self._read(name, "grid")
        try:
            return decompile(CompiledMap(record[DIGEST_BYTES:], grid))
        except SightstickError as error:
            raise SightstickError(f"cannot pull '{name}' from the stick: {error}") from error

    def _ask_about_map(self, request: str, name: str) -> str:
        with self._one_map_job:
            name = self._stored_name(name)
            self.ask(request, name)
        return name

    def _stored_name(self, name: str) -> str:
        try:
            return choose(name, self.ask(map_requests.NAMES)[0], "map")
        except ValueError as error:
            raise Refused(f"on the stick: {error}") from None

    def _read(self, name: str, part: str) -> bytes:
        content = b""
        while more := self.ask(map_requests.READ, [name, part, len(content)]):
            content += more
        return content


def _encode(value: Any) -> bytes:
    if isinstance(value, bytes | bytearray):
        return frames.encode_value(value)
    # MicroPython's JSON reads neither NaN nor the surrogate pairs that escaping would make.
    return (
        frames.JSON + json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()
    )


def _offer(name: str, compiled: CompiledMap) -> tuple[dict[str, Any], dict[str, bytes]]:
    parts = {"grid": compiled.grid, "record": digest(compiled.grid) + compiled.plan}
    offer = {part: [digest(content).hex(), len(content)] for part, content in parts.items()}
    return {"name": name, "format": VERSION, **offer}, parts
