"""A line typed at the game's prompt. Names may hold spaces and need no quotes."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from sightstick.errors import SightstickError
from sightstick.files.spelling import fold, unaccented
from sightstick.files.toml_section import as_point_mm
from sightstick.naval.model import Plot, Point, named

_YES_OR_NO = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


class Words:
    def __init__(self, text: str, plot: Plot) -> None:
        self._plot = plot
        found = re.findall(r'(?<!\S)"([^"]+)"|(\S+)', re.sub(r",\s+(?=-?\d)", ",", text))
        self.left: list[str] = [quoted or bare for quoted, bare in found]

    def take(self, what: str) -> str:
        if not self.left:
            raise SightstickError(f"{what} is missing")
        return self.left.pop(0)

    def take_if(self, word: str) -> bool:
        found = bool(self.left) and fold(self.left[0]) == word
        self.left = self.left[found:]
        return found

    def name(self) -> str:
        """The longest run of words that names a unit, a division or a side."""
        names = {
            unaccented(name)
            for u in self._plot.units.values()
            for name in (u.name, u.division, u.side)
            if name
        }
        for count in range(len(self.left), 0, -1):
            if unaccented(name := " ".join(self.left[:count])) in names:
                del self.left[:count]
                return name
        word = self.take("a unit's name")
        return self._plot.group(word)[0].name  # raises, with the nearest name

    def point_mm(self, table_units: str) -> Point:
        text = self.take("a place, such as 900,600,")
        try:
            return as_point_mm(text.split(","), table_units)
        except ValueError as error:
            raise SightstickError(
                f'"{text}" is not a place; write it like 900,600 (in {table_units})'
            ) from error

    def turns(self, default: int) -> Any:
        count = self.left.pop(0) if self.left else default
        _ = self.take_if("turns") or self.take_if("turn")
        return count

    def until(self, keys: Iterable[str]) -> str:
        stops = {fold(key) for key in keys}
        count = next((n for n, word in enumerate(self.left) if fold(word) in stops), len(self.left))
        text, self.left = " ".join(self.left[:count]), self.left[count:]
        return text

    def fields(self, keys: Iterable[str], flags: Iterable[str], short: Mapping[str, str]) -> dict[str, Any]:
        """The rest of the line as `key value` pairs. A flag alone is on."""
        fields: dict[str, Any] = {}
        while self.left:
            key = named(self.take("a key"), dict.fromkeys([*short, *keys, *flags]), "key")
            key = short.get(key, key)
            if key not in flags:
                fields[key] = self.take(f"a value for {key}")
                _ = self.take_if("kt") or self.take_if("knots")
            else:
                answered = bool(self.left) and fold(self.left[0]) in _YES_OR_NO
                fields[key] = _YES_OR_NO[fold(self.left.pop(0))] if answered else True
        return fields

    def end(self) -> None:
        if self.left:
            raise SightstickError(f'"{" ".join(self.left)}" was not understood, so nothing was done')
