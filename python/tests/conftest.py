"""The tests run against the installed wheel, and use its own commands."""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

SCRIPTS = Path(sysconfig.get_path("scripts"))


@pytest.fixture(scope="session")
def run():
    """Runs one of the wheel's commands, with no cargo and no other referee on the PATH."""

    def run(name, *args, status=0, **options):
        done = subprocess.run(
            [SCRIPTS / name, *map(str, args)],
            env=os.environ | {"PATH": str(SCRIPTS)},
            capture_output=True,
            text=True,
            check=False,
            **options,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def python():
    """The command that starts a Python bot."""
    return lambda *args: shlex.join(map(str, [sys.executable, *args]))


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]
