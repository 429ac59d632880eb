"""Plays the policy that train.py saved: `referee bench "python bot.py weights.npz"`."""

import sys

import numpy as np
from battleship_arena import Position, run_bot
from train import features, network

weights = dict(np.load(sys.argv[1]))


def policy(position: Position) -> int:
    _, odds = network(weights, features(position.observation[None]))
    return int(np.where(position.action_mask, odds[0], -np.inf).argmax())


run_bot(policy)
