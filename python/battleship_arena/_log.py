"""The referee's logs, game by game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal

from ._map import Map
from ._native import Log, LoggedGame
from ._position import Position


@dataclass(frozen=True)
class Shot:
    """A shot and the whole truth of it, whatever the rules told the shooter."""

    shooter: int
    target: int
    action: int
    outcome: Literal["miss", "hit", "sunk"]
    ship: int | None
    """The ship that was hit, as an index into `Map.ships`."""


@dataclass(frozen=True)
class Game:
    """A logged game, which `read_log` has checked against the rules. Seat 0 is `p1`."""

    map: Map
    seed: int | None
    players: tuple[str, ...]
    fleets: tuple[tuple[tuple[int, ...], ...], ...]
    """By seat and ship, the ship's cells as actions. Empty for a seat that placed no fleet."""
    shots: tuple[Shot, ...] = field(repr=False)
    winner: int | None
    reason: Literal["sunk", "forfeit"]
    _native: LoggedGame = field(repr=False, compare=False)

    def position(self, index: int) -> Position:
        """What the shooter of `shots[index]` knew of its target when it chose that cell."""
        count = len(self.shots)
        if not -count <= index < count:
            raise IndexError(f"there is no shot {index}: the game has {count}")
        return Position._of(self._native.position(index % count))


def read_log(path: str | PathLike[str]) -> Iterator[Game]:
    """The Battleship games in a log. Each is read when it is asked for.

    Raises:
        OSError: The file cannot be opened.
        ValueError: The next game is damaged or breaks the rules. The message names the line.
    """
    log = Log(path)
    return (_game(native) for native in iter(log.next_game, None))


def _game(native: LoggedGame) -> Game:
    winner, reason = native.result()
    return Game(
        map=Map._of(native.map),
        seed=native.seed,
        players=tuple(native.players),
        fleets=tuple(tuple(map(tuple, fleet)) for fleet in native.fleets()),
        shots=tuple(Shot(*fields) for fields in native.shots()),
        winner=winner,
        reason=reason,
        _native=native,
    )
