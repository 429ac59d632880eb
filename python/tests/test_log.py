import pytest
from battleship_arena import Shot, read_log

LOG = """\
log battleship 1
seed 5
size 1 4
ship skiff 2 SS
player p1 left
player p2 right
place p1 A1-A2
place p2 A2-A3
shot p1 p2 A2 hit ship=skiff
shot p2 p1 A3 miss
shot p1 p2 A3 sunk ship=skiff
out p2
end winner=p1 reason=sunk
"""


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "game.log").write_text(text, **options)
        return read_log(tmp_path / "game.log")

    return read


@pytest.mark.parametrize("options", [{}, {"encoding": "utf-16", "newline": "\r\n"}])
def test_a_game_is_read_whole(read, options):
    (game,) = read(LOG, **options)
    assert (game.seed, game.players) == (5, ("left", "right"))
    assert (game.map.shape, game.map.ships) == ((1, 4), ("skiff",))
    assert game.fleets == (((0, 1),), ((1, 2),))
    assert game.shots == (
        Shot(shooter=0, target=1, action=1, outcome="hit", ship=0),
        Shot(shooter=1, target=0, action=2, outcome="miss", ship=None),
        Shot(shooter=0, target=1, action=2, outcome="sunk", ship=0),
    )
    assert (game.winner, game.reason) == (0, "sunk")


def test_a_position_has_only_what_the_shooter_was_told(read):
    (game,) = read(LOG)
    assert [game.position(i).shots for i in range(3)] == [(), (), ("A2 hit",)]
    assert game.position(-1).heat().cells.tolist() == [[0.5, 1, 0.5, 0]]
    with pytest.raises(IndexError, match="no shot 3"):
        game.position(3)


def test_a_seat_that_forfeits_at_placing_has_no_fleet(read):
    start = LOG[: LOG.index("place p2")]
    (game,) = read(start + "fault p2 exited\nout p2\nend winner=p1 reason=forfeit\n")
    assert (game.fleets[1], game.shots, game.reason) == ((), (), "forfeit")


@pytest.mark.parametrize(
    ("damaged", "message"),
    [
        (LOG.replace("A3 miss", "A1 miss"), "line 23: as p1 placed its ships"),
        (LOG.replace("A3 miss", "A3 mist"), "line 23, column 15"),
        (LOG[: LOG.index("out p2")], "line 24: the game is cut short"),
        (LOG.replace("battleship 1", "battleship 2"), "line 14: .* version 2"),
        (LOG.replace("battleship", "filler"), "line 14: this is a log of `filler`"),
    ],
)
def test_damage_is_met_after_the_games_before_it(read, damaged, message):
    games = read(LOG + damaged)
    assert next(games).winner == 0
    with pytest.raises(ValueError, match=rf"game\.log: {message}"):
        next(games)


def test_what_is_no_log_is_refused(read, tmp_path):
    with pytest.raises(ValueError, match="this is not a log"):
        next(read("size 10\n"))
    with pytest.raises(FileNotFoundError, match=r"missing\.log"):
        read_log(tmp_path / "missing.log")


@pytest.mark.parametrize("name", ["version-1.log", "version-1-bench.log"])
def test_released_logs_are_read(root, name):
    file = root / "tests" / "formats" / name
    shots = sum(len(game.shots) for game in read_log(file))
    assert shots == file.read_text(encoding="utf-8").count("\nshot ") > 0
