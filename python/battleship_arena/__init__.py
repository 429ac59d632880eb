"""Battleship for learners: a Gymnasium environment, the exact heat, logs, and bots.

Importing it registers `Battleship-v0`. docs/python.md describes the whole interface.
"""

import gymnasium as _gymnasium

from ._bot import run_bot
from ._env import BattleshipEnv, BattleshipVectorEnv
from ._log import Game, Shot, read_log
from ._map import Map
from ._position import Heat, Position

__all__ = [
    "BattleshipEnv",
    "BattleshipVectorEnv",
    "Game",
    "Heat",
    "Map",
    "Position",
    "Shot",
    "read_log",
    "run_bot",
]

_gymnasium.register(
    "Battleship-v0",
    entry_point="battleship_arena:BattleshipEnv",
    vector_entry_point="battleship_arena:BattleshipVectorEnv",
)
