import copy
import pickle

import gymnasium
import numpy as np
import pytest
from battleship_arena import BattleshipEnv, Position
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

ID = "battleship_arena:Battleship-v0"
OPTIONS = [
    {},
    {"map": "russian"},
    {"map": "salvo"},
    {"map": "islands", "rules": {"announce": "none"}},
    {"map": "sheep7", "rules": {"announce": "hit", "shots": 2}},
    {"size": (1, 2)},
]


def same(one, other):
    return data_equivalence(one, other, exact=True)


def cells(plane):
    return np.flatnonzero(plane).tolist()


def one_row(**rules):
    """Two ships fill it. This seed has the cruiser on the left."""
    env = BattleshipEnv(size=(1, 5), fleet=[3, 2], rules=rules, render_mode="ansi")
    env.reset(seed=1)
    return env


@pytest.mark.parametrize("options", OPTIONS)
def test_the_checker_has_nothing_to_say(options):
    # pyproject.toml makes every warning an error.
    check_env(gymnasium.make(ID, **options).unwrapped)


@pytest.mark.parametrize(
    ("announce", "hit", "sunk"),
    [
        ("none", [1, 0, 0, 1, 1], [0, 0, 0, 0, 0]),
        ("sunk", [1, 0, 0, 1, 0], [0, 0, 0, 0, 2]),
        ("cells", [1, 0, 0, 0, 0], [0, 0, 0, 2, 2]),
        ("hit", [1, 0, 0, 0, 0], [0, 0, 0, 2, 2]),
    ],
)
def test_the_planes_show_what_is_announced(announce, hit, sunk):
    env = one_row(announce=announce)
    observation, *_ = env.step(3)
    assert observation[2, 0, 3] == (2 if announce == "hit" else 1)
    for action in (0, 4):
        observation, reward, terminated, _, info = env.step(action)
        assert (reward, terminated) == (0, False)
    assert observation[:, 0].tolist() == [[0, 1, 1, 0, 0], [0] * 5, hit, sunk]
    assert list(info) == ["action_mask"]


def test_ships_past_the_127th_share_its_number():
    env = BattleshipEnv(size=(10, 13), fleet=[1] * 130)
    env.reset(seed=0)
    for action in range(130):
        observation, *_ = env.step(action)
    assert sorted(observation[3].ravel()) == [*range(1, 128), 127, 127, 127]
    assert observation in env.observation_space


def test_the_board_is_drawn_as_a_bot_is_sent_it():
    env = one_row()
    for action in (0, 3, 4):
        env.step(action)
    assert env.render() == "afloat=cruiser\nA x..x*\n"


def test_the_results_of_a_turn_come_after_its_last_shot():
    env = BattleshipEnv(rules={"shots": 3})
    env.reset(seed=0)
    for action in (0, 1):
        observation, reward, _, _, info = env.step(action)
        assert (reward, observation[1:].sum(), info["action_mask"][action]) == (0, 0, 0)
    assert env.position().shots == ("A1", "A2")
    observation, reward, *_ = env.step(2)
    assert cells(observation[1:].sum(axis=0)) == [0, 1, 2]
    assert reward == -observation[1].sum() < 0


@pytest.mark.parametrize("options", OPTIONS)
def test_a_position_is_what_the_environment_shows(options):
    env = gymnasium.make(ID, **options).unwrapped
    env.action_space.seed(0)
    observation, info = env.reset(seed=0)
    terminated = False
    while not terminated:
        action = env.action_space.sample(info["action_mask"])
        observation, _, terminated, truncated, info = env.step(action)
        assert not truncated
        assert observation in env.observation_space
        assert same(env.action_masks(), info["action_mask"] == 1)
        for position in env.position(), Position(env.map, env.position().shots):
            assert same(position.observation, observation)
            assert same(position.action_mask, info["action_mask"])
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_turn_that_is_cut_off_counts_as_misses():
    env = BattleshipEnv(rules={"shots": 100})
    env.reset(seed=0)
    rewards = [env.step(action)[1] for action in [*range(99), 0]]
    assert rewards == [0] * 99 + [-100]


def test_a_masked_action_costs_a_miss_and_the_episode_still_ends():
    env = BattleshipEnv("islands")
    start, info = env.reset(seed=0)
    land, water = info["action_mask"].argmin(), info["action_mask"].argmax()
    assert same(env.step(land), (start, -1.0, False, False, info))
    after, *_, info = env.step(water)
    for step in range(3, 101):
        assert same(env.step(water), (after, -1.0, False, step == 100, info))


@pytest.mark.parametrize(
    ("action", "error"),
    [
        *[(action, ValueError) for action in (-1, 100, 2**40, 2**70)],
        *[(action, TypeError) for action in (1.0, "A1", None, (1, 2), np.ones(2, int))],
    ],
)
def test_an_action_outside_the_space_raises(action, error):
    env = BattleshipEnv()
    env.reset(seed=0)
    with pytest.raises(error, match="action"):
        env.step(action)
    assert env.position().shots == ()


@pytest.mark.parametrize("options", OPTIONS)
def test_the_vector_form_agrees_with_single_environments(options):
    native, singles = (
        gymnasium.make_vec(ID, 3, mode, render_mode="ansi", **options)
        for mode in (None, "sync")
    )
    assert type(native).__name__ == "BattleshipVectorEnv"
    assert native.observation_space == singles.observation_space
    assert native.action_space == singles.action_space
    random = np.random.default_rng(0)
    # Compared only at the end, so that an array that was overwritten would show.
    own, theirs = [native.reset(seed=5)], [singles.reset(seed=5)]
    for _ in range(250):
        # The first ignores its mask, and so is truncated.
        mask = own[-1][-1]["action_mask"] * [[0], [1], [1]]
        actions = (random.random(mask.shape) + mask).argmax(axis=1)
        own.append(native.step(actions))
        theirs.append(singles.step(actions))
    assert native.render() == singles.render()
    assert same(native.action_masks(), np.stack(singles.call("action_masks")))
    assert any(step[2].any() for step in own[1:])
    assert any(step[3].any() for step in own[1:])
    for envs, results in (native, own), (singles, theirs):
        some = np.array([True, False, True])
        results.append(envs.reset(seed=[7, 8, None], options={"reset_mask": some})[0])
        results += [envs.step([cell % 2] * 3) for cell in range(2)]
        results.append(envs.reset())
    assert same(tuple(own), tuple(theirs))


def test_a_large_batch_agrees_with_a_small_one():
    large, small = gymnasium.make_vec(ID, 300), gymnasium.make_vec(ID, 1)
    large.reset(seed=0)
    small.reset(seed=299)
    for action in range(100):
        observations = large.step(np.full(600, action, np.uint8)[::2])[0]
        assert same(observations[-1:], small.step([action])[0])


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0, 1, 100], ValueError, "environment 2: action 100 is off the 10x10 board"),
        ([0, -1, 1], ValueError, "environment 1: action -1"),
        ([0, 1], ValueError, r"shape \(2,\)"),
        ([0.0, 1.0, 2.0], TypeError, "integers"),
    ],
)
def test_a_bad_action_steps_no_environment(actions, error, message):
    envs = gymnasium.make_vec(ID, 3)
    envs.reset(seed=0)
    with pytest.raises(error, match=message):
        envs.step(actions)
    assert [position.shots for position in envs.positions()] == [()] * 3


def test_misuse_of_the_vector_form_is_explained():
    with pytest.raises(ValueError, match="num_envs"):
        gymnasium.make_vec(ID, 0)
    with pytest.raises(ValueError, match="render_mode"):
        gymnasium.make_vec(ID, render_mode="human")
    envs = gymnasium.make_vec(ID, 2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    for seed in -1, [1], [1, -1], "12":
        with pytest.raises(ValueError, match="seed"):
            envs.reset(seed=seed)


def test_without_a_seed_the_fleets_differ():
    envs = gymnasium.make_vec(ID, 2), gymnasium.make_vec(ID, 2)
    boards = set()
    for env in envs:
        env.reset()
        for action in range(60):
            env.step([action] * 2)
        boards |= {position.shots for position in env.positions()}
    assert len(boards) > 2


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
def test_a_copy_plays_on_alike(duplicate):
    env = gymnasium.make_vec(ID, 2, map="salvo")
    env.reset(seed=3)
    actions = [[step % 100, step % 7] for step in range(300)]
    for pair in actions[:123]:
        env.step(pair)
    twin = duplicate(env)
    for pair in actions[123:]:
        assert same(twin.step(pair), env.step(pair))
