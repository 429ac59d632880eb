import importlib.metadata

import pytest


@pytest.mark.parametrize("name", ["referee", "visualizer", "filler_vm"])
def test_a_command_has_the_version_of_the_wheel(run, name):
    version = importlib.metadata.version("battleship_arena")
    assert run(name, "--version").stdout.split() == [name, version]


def test_built_in_players_play_and_the_visualizer_reads_the_log(run, tmp_path):
    log = run("referee", "-p1", "hunter", "-p2", "random", "--seed", 1).stdout
    assert log.endswith("end winner=p1 reason=sunk\n")
    run("visualizer", "--html", tmp_path / "replay.html", input=log)
    assert "hunter" in (tmp_path / "replay.html").read_text(encoding="utf-8")
