"""The steps a second of the vector environment, against POPGym's Battleship.

    pip install . popgym && python benches/vector_env.py

Both play random legal shots at the classic fleet, on one thread, and take turns. The shots are
chosen beforehand, so only the environments are timed, with their resets.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import gymnasium
import numpy as np
from popgym.envs.battleship import Battleship  # type: ignore

ID = "battleship_arena:Battleship-v0"
ROUNDS = 15
BATCHES = (16, 64, 256, 1024, 4096)

# Plays a round, and returns how many shots it fired.
Round = Callable[[], int]


def one_at_a_time(
    env: gymnasium.Env[object, object], orders: list[list[object]]
) -> int:
    shots = 0
    for seed, order in enumerate(orders):
        env.reset(seed=None if seed else 0)
        for action in order:
            _, _, terminated, truncated, _ = env.step(action)
            shots += 1
            if terminated or truncated:
                break
    return shots


def single(
    env: gymnasium.Env[object, object], action: Callable[[int], object]
) -> Round:
    random = np.random.default_rng(0)
    orders = [random.permutation(100).tolist() for _ in range(300)]
    actions = [[action(cell) for cell in order] for order in orders]
    return partial(one_at_a_time, env, actions)


def vector(count: int) -> Round:
    """Records a run, which the same seed then plays again."""
    envs = gymnasium.make_vec(ID, count)
    random = np.random.default_rng(0)
    _, info = envs.reset(seed=0)
    batches, shots, is_over = [], 0, np.zeros(count, bool)
    for _ in range(max(500, 500_000 // count)):
        batches.append((random.random((count, 100)) + info["action_mask"]).argmax(1))
        # The step in which an environment resets is timed, but is not counted.
        shots += int(count - is_over.sum())
        _, _, terminated, truncated, info = envs.step(batches[-1])
        is_over = terminated | truncated

    def play() -> int:
        envs.reset(seed=0)
        for actions in batches:
            # It is kept until the next comes, as a learner keeps it.
            _result = envs.step(actions)
        return shots

    return play


def speed(play: Round) -> float:
    start = time.perf_counter()
    shots = play()
    return shots / (time.perf_counter() - start)


def main() -> None:
    # Bare, and with tuples of ints for actions, which is its fastest.
    popgym = Battleship(board_size=10, ship_sizes=[5, 4, 3, 3, 2])
    baseline = single(popgym, lambda cell: divmod(cell, 10))
    ours = {"make": single(gymnasium.make(ID), int)}
    ours |= {f"make_vec, {count}": vector(count) for count in BATCHES}
    packages = ("popgym", "gymnasium", "numpy")
    print(", ".join(f"{name} {version(name)}" for name in packages), end="\n\n")
    print("| environment | steps a second | POPGym's | ratio | range |")
    print("|---|---|---|---|---|")
    for name, play in ours.items():
        rounds = [(speed(play), speed(baseline)) for _ in range(ROUNDS)]
        own, theirs = (statistics.median(side) for side in zip(*rounds, strict=True))
        ratios = sorted(own / theirs for own, theirs in rounds)
        print(
            f"| {name} | {own:,.0f} | {theirs:,.0f} | {statistics.median(ratios):.1f} "
            f"| {ratios[0]:.1f} to {ratios[-1]:.1f} |"
        )


if __name__ == "__main__":
    main()
