import pickle

import gymnasium
import pytest
from battleship_arena import Map, read_log


def test_every_map_of_the_checkout_is_built_in(root):
    files = list((root / "maps").glob("*.map"))
    assert files
    for file in files:
        assert Map(file.stem) == Map(file) == Map(str(file))


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("-s 7", {"size": 7}),
        ("-s 4x12 --fleet 3,SS/S.", {"size": (4, 12), "fleet": [3, "SS/S."]}),
        ("-s 4x12 --fleet 3,SS/S.", {"size": "4x12", "fleet": "3,SS/S."}),
        ("-f islands --rule shots=3", {"map": "islands", "rules": {"shots": 3}}),
    ],
)
def test_options_mean_what_the_flags_do(run, tmp_path, flags, options):
    log = tmp_path / "game.log"
    run("referee", "bench", "random", "-n", 1, "--logs", log, *flags.split())
    assert next(read_log(log)).map == Map(**options) != Map()


def test_a_map_can_be_changed_saved_and_pickled(tmp_path):
    map = Map(Map("sheep7"), rules={"announce": "hit"})
    assert str(map) == str(Map("sheep7")).replace("announce sunk", "announce hit")
    file = tmp_path / "saved.map"
    file.write_text(str(map), encoding="utf-16", newline="\r\n")
    assert Map(file) == pickle.loads(pickle.dumps(map)) == map
    assert (map.shape, len(map.ships)) == ((7, 7), 3)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"map": "clasic"}, ValueError, "did you mean the built-in map `classic`"),
        ({"map": "nowhere.map"}, ValueError, "nowhere.map: there is no such file"),
        ({"map": 10}, TypeError, "map is a name, a path or a Map"),
        ({"size": 27}, ValueError, "size 27: expected .* from 1 to 26"),
        ({"size": (3, -1)}, ValueError, "size 3x-1: expected"),
        ({"fleet": [3, "S.S"]}, ValueError, "fleet: at `S.S`"),
        ({"fleet": []}, ValueError, "fleet: "),
        ({"size": 3, "fleet": [4]}, ValueError, "take a larger size"),
        ({"map": "islands", "size": 3}, ValueError, "is off the 3x3 board"),
        ({"rules": {"touching": "maybe"}}, ValueError, "`yes`, `corners` or `no`"),
        ({"rules": {"colour": "red"}}, ValueError, "rule colour=red: expected"),
        ({"rules": "touching=no"}, TypeError, "rules is a dict"),
    ],
)
def test_a_bad_map_is_explained(make, options, error, message):
    with pytest.raises(error, match=message):
        make("battleship_arena:Battleship-v0", **options)


def test_a_bad_file_is_named_with_its_line(tmp_path):
    file = tmp_path / "bad.map"
    file.write_text("size 5\nship tug two\n")
    with pytest.raises(ValueError, match=r"bad\.map: line 2, column 10"):
        Map(file)
