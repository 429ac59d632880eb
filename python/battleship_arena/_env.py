"""The Gymnasium environment, single and vector. Both step the same native batch."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._action import many_actions, one_action
from ._map import Fleet, Map, Rules, Size, Source
from ._position import Position

Observation = NDArray[np.int8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

SEEDS = 2**64


class BattleshipEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Sink a random fleet that never fires back, with as few misses as you can.

    An action is a cell, `row * columns + column`. An observation has four planes: open, miss, hit
    and sunk. A marked cell has its ship's number from 1 if that was told, and else 1. A miss earns
    -1, and so does a masked action, which changes nothing else. `info["action_mask"]` has the open
    cells.

    The arguments are those of `Map`. `render_mode` can be `"ansi"`.
    """

    # Gymnasium declares it for instances, and asks for a frame rate even with text.
    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        map: Source = "classic",
        *,
        size: Size | None = None,
        fleet: Fleet | None = None,
        rules: Rules | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.map = Map(map, size=size, fleet=fleet, rules=rules)
        self.render_mode = _checked_render_mode(render_mode)
        self.observation_space, self.action_space = _spaces(self.map)
        self._batch: _native.Batch | None = None
        self._is_over = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts the first episode of `seed`, or the next episode."""
        super().reset(seed=seed)
        self._batch = _reset(self._batch, self.map, {0: seed}, self.np_random)
        self._is_over = False
        observations, *_, masks = self._batch.observe()
        return observations[0], {"action_mask": masks[0]}

    def step(
        self, action: SupportsIndex
    ) -> tuple[Observation, float, bool, bool, Info]:
        """Chooses one cell. Raises `TypeError` or `ValueError` if `action` is not a cell."""
        batch = _started(self._batch)
        if self._is_over:
            raise ResetNeeded("the episode is over; call reset()")
        actions = np.array([one_action(action)], np.int64)
        observations, rewards, terminations, truncations, masks = batch.step(actions)
        terminated, truncated = terminations.item(), truncations.item()
        self._is_over = terminated or truncated
        info = {"action_mask": masks[0]}
        return observations[0], rewards.item(), terminated, truncated, info

    def action_masks(self) -> Flags:
        """The action mask as booleans, under the name that sb3-contrib asks for."""
        return _started(self._batch).observe()[-1].ravel().astype(np.bool_)

    def position(self) -> Position:
        """What the shooter knows now."""
        return Position._of(_started(self._batch).position(0))

    def render(self) -> Any:
        """The board as a bot is sent it, if `render_mode` is `"ansi"`."""
        return str(self.position()) if self.render_mode else None


class BattleshipVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """`num_envs` of `BattleshipEnv`, stepped in one native call.

    One whose episode has ended ignores its next action, and starts a new episode in that step.
    """

    metadata = BattleshipEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        map: Source = "classic",
        *,
        size: Size | None = None,
        fleet: Fleet | None = None,
        rules: Rules | None = None,
        render_mode: str | None = None,
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs is a count from 1, not {num_envs}")
        self.num_envs = num_envs
        self.map = Map(map, size=size, fleet=fleet, rules=rules)
        self.render_mode = _checked_render_mode(render_mode)
        self.single_observation_space, self.single_action_space = _spaces(self.map)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._everywhere = np.ones(num_envs, np.bool_)
        self._batch: _native.Batch | None = None

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Info | None = None,
    ) -> tuple[Observation, Info]:
        """Resets all, or those that `options["reset_mask"]` marks.

        Environment `i` gets `seed + i`, or `seed[i]` from a list.
        """
        seeds = dict(enumerate(self._seeds(seed)))
        if options and "reset_mask" in options:
            _started(self._batch)
            mask = np.asarray(options["reset_mask"])
            if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
                raise ValueError(f"reset_mask is an array of {self.num_envs} booleans")
            seeds = {index: own for index, own in seeds.items() if mask[index]}
        if isinstance(seed, int):
            super().reset(seed=seed)
        self._batch = _reset(self._batch, self.map, seeds, self.np_random)
        observations, *_, masks = self._batch.observe()
        return observations, self._info(masks)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Chooses a cell in each. If any action is not a cell, it raises and steps none."""
        batch, actions = _started(self._batch), many_actions(actions, self.num_envs)
        observations, rewards, terminations, truncations, masks = batch.step(actions)
        return observations, rewards, terminations, truncations, self._info(masks)

    def action_masks(self) -> Flags:
        """The action masks as booleans, a row for each environment."""
        return _started(self._batch).observe()[-1].astype(np.bool_)

    def positions(self) -> tuple[Position, ...]:
        """What each shooter knows now."""
        batch = _started(self._batch)
        return tuple(Position._of(batch.position(i)) for i in range(self.num_envs))

    def render(self) -> tuple[Any, ...] | None:
        """Each board as a bot is sent it, if `render_mode` is `"ansi"`."""
        return tuple(map(str, self.positions())) if self.render_mode else None

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int) and seed >= 0:
            return range(seed, seed + self.num_envs)
        if (
            isinstance(seed, Sequence)
            and len(seed) == self.num_envs
            and all(own is None or (isinstance(own, int) and own >= 0) for own in seed)
        ):
            return seed
        raise ValueError(
            f"seed is an int from 0, or a list of {self.num_envs} of them, not {seed!r}"
        )

    def _info(self, masks: NDArray[np.int8]) -> Info:
        # Gymnasium pairs each key with one that says which environments have it.
        return {"action_mask": masks, "_action_mask": self._everywhere.copy()}


def _spaces(map: Map) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    planes, rows, columns = map._native.observation_shape
    high = map._native.observation_high
    return Box(0, high, (planes, rows, columns), np.int8), Discrete(rows * columns)


def _checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f"render_mode is 'ansi' or None, not {mode!r}")
    return mode


def _started(batch: _native.Batch | None) -> _native.Batch:
    if batch is None:
        raise ResetNeeded("no episode has started; call reset()")
    return batch


def _reset(
    batch: _native.Batch | None,
    map: Map,
    seeds: dict[int, int | None],
    random: np.random.Generator,
) -> _native.Batch:
    """Resets the environments with these indices. At first, a missing seed is drawn."""
    seeds = {i: None if seed is None else seed % SEEDS for i, seed in seeds.items()}
    if batch is not None:
        batch.reset(list(seeds.items()))
        return batch
    first = [
        int(random.integers(SEEDS, dtype=np.uint64)) if seed is None else seed
        for seed in seeds.values()
    ]
    return _native.Batch(map._native, first)
