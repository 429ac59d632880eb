#!/usr/bin/env python3
"""Tunes the two options of v4 in docs/improving.md with Optuna, against `density`.

For a bot of your own, change `suggest` and the opponent in `play`.
"""

import argparse
import json
import shlex
import subprocess
import sys
from typing import Any

import optuna

TUNING_SEED, FRESH_SEED = 1, 2


def suggest(trial: optuna.Trial) -> dict[str, float]:
    return {
        "tries": trial.suggest_int("tries", 1, 300, log=True),
        "touch": trial.suggest_float("touch", -3, 3, step=0.25),
    }


def play(bot: str, options: dict[str, float], games: int, seed: int) -> dict[str, Any]:
    """The result of a match with these options, as `referee match --json` gives it."""
    bot += "".join(f" --{name}={value}" for name, value in options.items())
    command = ["referee", "match", "-p1", bot, "-p2", "density", "--json"]
    command += ["-n", str(games), "--seed", str(seed)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    result: dict[str, Any] = json.loads(run.stdout) if run.returncode == 0 else {}
    if not result or result["players"][0]["faults"]:  # A crash is no weak setting.
        sys.exit(f"{run.stderr}\nThis failed, or had faults: {shlex.join(command)}")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", help="its command, such as v4/bot.py")
    parser.add_argument("--trials", type=int, default=30)
    parser.add_argument("--games", type=int, default=400, help="for each trial")
    args = parser.parse_args()

    def share_won(trial: optuna.Trial) -> float:
        # With one seed, every trial fires at the same fleets: that takes out some luck.
        result = play(args.bot, suggest(trial), args.games, TUNING_SEED)
        return float(result["players"][0]["wins"] / result["games"])

    sampler = optuna.samplers.TPESampler(seed=TUNING_SEED)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.optimize(share_won, n_trials=args.trials)
    print(f"The best trial won {study.best_value:.1%} with {study.best_params}.")

    # The best trial was also a lucky one, so only new games can say how good it is.
    for title, options in [("Tuned", study.best_params), ("Defaults", {})]:
        result = play(args.bot, options, 10 * args.games, FRESH_SEED)
        share, elo = result["players"][0]["wins"] / result["games"], result["elo"]
        error = f", Elo {elo['diff']:+.0f} ± {elo['error']:.0f}" if elo["error"] else ""
        print(f"{title}, on a fresh seed: {share:.1%}{error}")


if __name__ == "__main__":
    main()
