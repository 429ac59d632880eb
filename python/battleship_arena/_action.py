"""Actions, as learners hand them in. The native part checks that they are on the board."""

import operator
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray


def one_action(action: SupportsIndex) -> int:
    try:
        number = operator.index(action)
    except TypeError:
        raise TypeError(
            f"an action is one integer, row * columns + column, not {action!r}"
        ) from None
    if number.bit_length() > 63:
        raise ValueError(f"action {number} is off the board")
    return number


def many_actions(actions: ArrayLike, count: int) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.shape != (count,):
        raise ValueError(
            f"the actions have shape {array.shape}; give one for each environment: ({count},)"
        )
    if array.dtype.kind not in "iu":
        raise TypeError(
            f"actions are integers, row * columns + column, not {array.dtype}"
        )
    return array.astype(np.int64, copy=False)
