"""Maps, named as on the command line."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import TypeAlias

from . import _native

Source: TypeAlias = "Map | str | PathLike[str]"
Size: TypeAlias = int | tuple[int, int] | str
Fleet: TypeAlias = Sequence[int | str] | str
Rules: TypeAlias = Mapping[str, int | str]


class Map:
    """A board, a fleet and rules. `str(map)` is the text of its map file.

    Args:
        map: The name of a built-in map, a map file, or a `Map` to change.
        size: `9`, `(8, 12)` or `"8x12"`, as `-s`.
        fleet: Lengths and shapes, `[5, "SS/S."]` or `"5,SS/S."`, as `--fleet`.
        rules: Such as `{"touching": "no", "shots": 3}`, as `--rule`.

    Raises:
        ValueError: The map cannot be read, a change makes no sense, or the fleet does not fit.
    """

    def __init__(
        self,
        map: Source = "classic",
        *,
        size: Size | None = None,
        fleet: Fleet | None = None,
        rules: Rules | None = None,
    ) -> None:
        if not isinstance(map, Map | str | PathLike):
            raise TypeError(f"map is a name, a path or a Map, not {map!r}")
        if not isinstance(rules, Mapping | None):
            raise TypeError(f"rules is a dict like {{'touching': 'no'}}, not {rules!r}")
        changes = [f"{name}={value}" for name, value in (rules or {}).items()]
        self._native: _native.Map
        if isinstance(map, Map) and size is None and fleet is None and not changes:
            self._native = map._native
        else:
            source = map._native if isinstance(map, Map) else map
            self._native = _native.Map.load(
                source, _joined(size, "x"), _joined(fleet, ","), changes
            )

    @classmethod
    def _of(cls, native: _native.Map) -> Map:
        map = cls.__new__(cls)
        map._native = native
        return map

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._native.shape

    @property
    def ships(self) -> tuple[str, ...]:
        """The ships' names, in the fleet's order."""
        return tuple(self._native.ships)

    def __str__(self) -> str:
        return str(self._native)

    def __repr__(self) -> str:
        return f"<Map {'; '.join(str(self).splitlines())}>"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Map) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))


def _joined(value: object, separator: str) -> str | None:
    """An option as it would be typed."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return separator.join(str(part) for part in value)
    return None if value is None else str(value)
