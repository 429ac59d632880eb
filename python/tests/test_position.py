import itertools
import pickle

import numpy as np
import pytest
from battleship_arena import BattleshipEnv, Map, Position


def test_the_empty_classic_board_has_the_known_heat():
    heat = Position().heat()
    assert (heat.exact, heat.layouts) == (True, 30_093_975_536)
    assert heat.cells[0, 0] == pytest.approx(0.079999, abs=5e-7)
    assert heat.cells[4, 4] == pytest.approx(0.213599, abs=5e-7)
    assert heat.cells.sum() == pytest.approx(17)


def test_the_heat_agrees_with_listing_the_layouts():
    map = Map(size=(3, 4), fleet=[3, 2], rules={"announce": "none"})
    board = np.arange(12).reshape(3, 4)

    def hulls(length):
        for line in [*board, *board.T]:
            yield from (line[i : i + length] for i in range(len(line) - length + 1))

    pairs = itertools.product(hulls(3), hulls(2))
    layouts = [np.isin(board, [*one, *other]) for one, other in pairs]
    fits = [ships for ships in layouts if ships.sum() == 5]
    fits = [ships for ships in fits if ships[1, 2] and not ships[0, 1]]
    heat = Position(map, ["B3 hit", "A2 miss"]).heat()
    assert heat.layouts == len(fits)
    np.testing.assert_allclose(heat.cells, np.mean(fits, axis=0))


def test_the_order_of_the_shots_counts():
    map = Map(size=(1, 7), fleet=[3, 2])
    early = Position(map, ["A3 hit", "A4 sunk ship=destroyer", "A5 hit"])
    late = Position(map, ["A5 hit", "A4 sunk ship=destroyer", "A3 hit"])
    np.testing.assert_array_equal(early.observation, late.observation)
    assert early.heat().cells.tolist() == [[0, 0, 1, 1, 1, 1, 1]]
    assert late.heat().cells.tolist() == [[1, 1, 1, 1, 1, 0, 0]]


def test_a_sampled_heat_says_so():
    heat = Position("russian").heat(quick=True)
    assert (heat.exact, heat.layouts) == (False, None)
    assert heat.cells.sum() == pytest.approx(20)


def test_an_environment_gives_labels():
    env = BattleshipEnv(size=7)
    env.reset(seed=0)
    for action in range(0, 49, 2):
        observation, *_ = env.step(action)
    heat = pickle.loads(pickle.dumps(env.position())).heat().cells
    _, miss, hit, sunk = observation > 0
    assert set(heat[miss]) == {0}
    assert set(heat[hit | sunk]) == {1}


def test_shots_that_no_layout_fits_have_no_heat():
    with pytest.raises(ValueError, match="no layout"):
        Position("classic", ["A1 hit", "A2 miss", "B1 miss"]).heat()


@pytest.mark.parametrize(
    ("map", "shots", "message"),
    [
        ("classic", ["A1 miss", "A1 hit"], r"shots\[1\].*A1 has been shot already"),
        ("classic", ["K1 miss"], "K1 is off the board"),
        ("classic", ["17"], "a cell such as `B7`"),
        ("classic", ["A1 mis"], "`miss`"),
        ("classic", ["A1 sunk ship=yacht"], "a ship of this fleet"),
        ("classic", ["A1 hit ship=carrier"], "under `rule announce sunk`"),
        ("classic", ["A1 sunk ship=carrier", "A2 sunk ship=carrier"], "sunk already"),
        ("russian", ["A1 sunk ship=boat-1"], "cells=A1,A2"),
        ("russian", ["A1 sunk ship=boat-1 cells=A1,Z26"], "A1 and earlier hits"),
    ],
)
def test_a_shot_that_cannot_be_told_is_refused(map, shots, message):
    with pytest.raises(ValueError, match=message):
        Position(map, shots)
