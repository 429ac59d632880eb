"""Trains a policy with numpy alone: `python train.py weights.npz [STEPS]`.

A small network looks along a cell's row and column, and guesses whether a shot there will hit. The
policy fires where it guesses highest, and the network learns from the reward of each shot.
"""

import sys
from collections.abc import Mapping

import gymnasium
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Weights = Mapping[str, Floats]

REACH, HIDDEN, ENVS = 4, 32, 256
LINE = [step for step in range(-REACH, REACH + 1) if step]
AROUND = [(0, step) for step in LINE] + [(step, 0) for step in LINE]


def features(observations: NDArray[np.int8]) -> Floats:
    """By board and cell: whether each cell around it is open, a miss, a hit or sunk."""
    boards, _, rows, columns = observations.shape
    padded = np.pad(observations > 0, [(0, 0), (0, 0), (REACH,) * 2, (REACH,) * 2])
    views = [padded[..., REACH + r :, REACH + c :] for r, c in AROUND]
    stacked = np.concatenate([view[..., :rows, :columns] for view in views], axis=1)
    return stacked.reshape(boards, -1, rows * columns).swapaxes(1, 2).astype(np.float32)


def network(weights: Weights, inputs: Floats) -> tuple[Floats, Floats]:
    """The hidden layer, and the log-odds of a hit."""
    hidden = np.maximum(inputs @ weights["inner"], 0)
    return hidden, hidden @ weights["outer"]


def train(steps: int, seed: int = 0) -> Weights:
    random = np.random.default_rng(seed)
    inner = random.normal(0, 0.1, (4 * len(AROUND), HIDDEN)).astype(np.float32)
    outer = random.normal(0, 0.1, HIDDEN).astype(np.float32)
    weights = {"inner": inner, "outer": outer}
    envs = gymnasium.make_vec("battleship_arena:Battleship-v0", ENVS)
    observations, info = envs.reset(seed=seed)
    is_over = np.zeros(ENVS, bool)
    for step in range(steps):
        left = 1 - step / steps
        inputs = features(observations)
        hidden, odds = network(weights, inputs)
        noisy = odds + 0.3 * left * random.gumbel(size=odds.shape)
        actions = np.where(info["action_mask"], noisy, -np.inf).argmax(axis=1)
        observations, rewards, terminated, truncated, info = envs.step(actions)

        # One step down the cross-entropy. A board that was over has ignored its action.
        fired = np.arange(ENVS)[~is_over], actions[~is_over]
        error = 1 / (1 + np.exp(-odds[fired])) - (rewards[~is_over] == 0)
        error *= 0.5 * left / ENVS
        inner -= inputs[fired].T @ (np.outer(error, outer) * (hidden[fired] > 0))
        outer -= hidden[fired].T @ error
        is_over = terminated | truncated
    return weights


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit("usage: python train.py weights.npz [STEPS]")
    trained = train(steps=int(sys.argv[2]) if sys.argv[2:] else 5000)
    np.savez(sys.argv[1], inner=trained["inner"], outer=trained["outer"])
