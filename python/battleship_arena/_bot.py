"""Plays a policy over the bot protocol."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import SupportsIndex

from . import _native
from ._action import one_action
from ._position import Position


def run_bot(policy: Callable[[Position], SupportsIndex]) -> None:
    """Answers the referee on standard input and output, until the input ends.

    `policy` is called for each shot, and returns an action. The bot has its fleet drawn at random
    and fires at the next living seat. What `policy` prints goes to standard error.

    Raises:
        ValueError: `policy` chose an action that is off the board or masked.
    """

    def choose(position: _native.Position) -> int:
        return one_action(policy(Position._of(position)))

    bot, referee = _native.Bot(), sys.stdout
    with redirect_stdout(sys.stderr):
        for line in sys.stdin:
            if (answer := bot.answer(line, choose)) is not None:
                print(answer, file=referee, flush=True)
