"""What a shooter knows of a board, and the heat of that."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._map import Map, Source


@dataclass(frozen=True, eq=False)
class Heat:
    """Where the ships are likely to be, with every layout that fits equally likely."""

    cells: NDArray[np.float64]
    """By row and column, the probability that a ship lies there: 1 on a hit, 0 on a miss."""
    layouts: int | None
    """How many layouts fit. `None` if they were too many to count, and were sampled."""

    @property
    def exact(self) -> bool:
        """Whether the layouts were counted."""
        return self.layouts is not None


class Position:
    """All that a shooter was told of one board. It never changes.

    An environment, a bot and a log each give one. `str(position)` draws it.

    Args:
        map: As for `Map`.
        shots: In order, and in the protocol's words: `"B2 hit"`, `"B3 sunk ship=destroyer"`.
            A cell alone was chosen earlier in this turn, and has no result yet.

    Raises:
        ValueError: A shot is not legal, or is not told as the map's `announce` rule tells it.
    """

    def __init__(self, map: Source = "classic", shots: Iterable[str] = ()) -> None:
        if isinstance(shots, str):
            raise TypeError(f"shots is a list, such as [{shots!r}]")
        self._native = _native.Position(Map(map)._native, list(shots))

    @classmethod
    def _of(cls, native: _native.Position) -> Position:
        position = cls.__new__(cls)
        position._native = native
        return position

    @property
    def map(self) -> Map:
        """The board, the fleet and the rules."""
        return Map._of(self._native.map)

    @property
    def shots(self) -> tuple[str, ...]:
        """The shots so far, as the constructor takes them."""
        return tuple(self._native.shots())

    @property
    def observation(self) -> NDArray[np.int8]:
        """The environment's observation in this position, as a new array."""
        return self._native.observation()

    @property
    def action_mask(self) -> NDArray[np.int8]:
        """The environment's `info["action_mask"]` in this position, as a new array."""
        return self._native.mask()

    def heat(self, *, quick: bool = False) -> Heat:
        """Counts the layouts that fit, or samples them if that would take over about a second.

        With `quick`, the limit is about 60 ms and the sample is smaller. The result is the same
        every time. Other threads run meanwhile.

        Raises:
            ValueError: No layout was found that fits the shots.
        """
        cells, layouts = self._native.heat(quick)
        return Heat(cells.reshape(self.map.shape), layouts)

    def __str__(self) -> str:
        return str(self._native)

    def __repr__(self) -> str:
        return f"Position({self.map!r}, {list(self.shots)!r})"
