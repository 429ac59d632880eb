import json
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from battleship_arena import read_log

# Fires at random, and keeps all that it was shown.
RECORDER = """
import pickle, sys
import numpy as np
from battleship_arena import run_bot

random = np.random.default_rng(0)

def policy(position):
    action = random.choice(np.flatnonzero(position.action_mask))
    with open(sys.argv[1], "ab") as file:
        pickle.dump((position.observation, position.action_mask, position.shots), file)
    return action

run_bot(policy)
"""


@pytest.fixture
def bot(tmp_path, python):
    def bot(source, *args):
        file = tmp_path / "bot" / "bot.py"
        file.parent.mkdir()
        file.write_text(source)
        return python(file, *args)

    return bot


def assert_shown(file, observation, mask, position):
    shown = pickle.load(file)
    np.testing.assert_array_equal(shown[0], observation, strict=True)
    np.testing.assert_array_equal(shown[1], mask, strict=True)
    assert shown[2] == position.shots


@pytest.mark.parametrize(
    ("map", "rules"),
    [
        ("classic", {}),
        ("russian", {}),
        ("islands", {"announce": "none"}),
        ("sheep7", {"announce": "hit", "shots": 3}),
        ("salvo", {"again": "yes"}),
    ],
)
def test_a_bot_and_the_environment_are_shown_the_same(run, bot, tmp_path, map, rules):
    shown, log = tmp_path / "shown", tmp_path / "games.log"
    flags = ["-f", map, *(f"--rule={name}={value}" for name, value in rules.items())]
    flags += ["-n", 3, "-j", 1, "--seed", 7, "--logs", log]
    run("referee", "bench", bot(RECORDER, shown), *flags)

    env = gymnasium.make("battleship_arena:Battleship-v0", map=map, rules=rules)
    random = np.random.default_rng(0)
    games = list(read_log(log))
    assert len(games) == 3
    with shown.open("rb") as file:
        for number, game in enumerate(games):
            observation, info = env.reset(seed=None if number else 7)
            total, terminated = 0, False
            while not terminated:
                mask = info["action_mask"]
                assert_shown(file, observation, mask, env.unwrapped.position())
                action = random.choice(np.flatnonzero(mask))
                observation, reward, terminated, _, info = env.step(action)
                total += reward
            assert -total == sum(shot.outcome == "miss" for shot in game.shots)
        assert not file.read()


def test_a_log_gives_the_positions_that_a_bot_had(run, bot, tmp_path):
    shown, log = tmp_path / "shown", tmp_path / "game.log"
    seats = ["-p1", "hunter", "-p2", bot(RECORDER, shown), "-p3", "admiral"]
    log.write_text(run("referee", *seats, "-s", 7, "-f", "salvo", "--seed", 1).stdout)
    (game,) = read_log(log)
    positions = [game.position(i) for i, s in enumerate(game.shots) if s.shooter == 1]
    assert len(positions) > 10
    with shown.open("rb") as file:
        for position in positions:
            assert_shown(file, position.observation, position.action_mask, position)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("0", "A1 has been shot already, so action 0 is masked"),
        ("100", "action 100 is off the 10x10 board"),
        ("0.5", "an action is one integer"),
    ],
)
def test_a_bad_action_is_explained(run, bot, answer, message):
    command = bot(f"import battleship_arena as b\nb.run_bot(lambda _: {answer})")
    done = run("referee", "-p1", command, "-p2", "random")
    assert message in done.stderr
    assert done.stdout.endswith("end winner=p2 reason=forfeit\n")


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")
def test_a_bot_uses_the_heat_and_prints_in_the_sandbox(run, bot):
    source = """
from battleship_arena import run_bot

def policy(position):
    print("thinking")
    return (position.heat().cells.ravel() * position.action_mask).argmax()

run_bot(policy)
"""
    seats = ["-p1", bot(source), "-p2", "random"]
    done = run("referee", "--sandbox", *seats, "-s", 7, "--seed", 1)
    assert done.stdout.endswith("end winner=p1 reason=sunk\n")
    assert "thinking" in done.stderr


def test_the_example_learns_to_beat_random(run, python, root, tmp_path):
    examples, weights = root / "python" / "examples", tmp_path / "weights.npz"
    run(sys.executable, examples / "train.py", weights, 200)
    command = python(examples / "bot.py", weights)
    done = run("referee", "bench", command, "-n", 50, "--seed", 1, "--json")
    result = json.loads(done.stdout)
    # `random` needs 95.
    assert (result["forfeits"], result["mean"] < 65) == (0, True), result
