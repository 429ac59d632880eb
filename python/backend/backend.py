"""Maturin's build backend, with the three commands added to the wheel.

Maturin builds an extension module or programs, but not both. The commands cannot be Python entry
points either, as the referee starts its own executable again for every bot.

The setting `commands=FOLDER` takes them from that folder instead of building them.
"""

import json
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin

Settings = Mapping[str, Any] | None

COMMANDS = ("referee", "visualizer", "filler_vm")


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: Settings = None
) -> str:
    with _scripts_folder():
        return maturin.prepare_metadata_for_build_wheel(
            metadata_directory, config_settings
        )


def build_wheel(
    wheel_directory: str,
    config_settings: Settings = None,
    metadata_directory: str | None = None,
) -> str:
    with _scripts_folder() as scripts:
        _add_commands(scripts, config_settings)
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str,
    config_settings: Settings = None,
    metadata_directory: str | None = None,
) -> str:
    with _scripts_folder() as scripts:
        _add_commands(scripts, config_settings)
        return maturin.build_editable(
            wheel_directory, config_settings, metadata_directory
        )


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    with _scripts_folder():
        return maturin.build_sdist(sdist_directory, config_settings)


@contextmanager
def _scripts_folder() -> Iterator[Path]:
    """Where maturin finds the wheel's programs. It is removed, so that none grows stale."""
    if not shutil.which("cargo"):
        raise SystemExit(
            "cargo is not on the PATH; install Rust from https://rustup.rs, or install a wheel"
        )
    scripts = Path(maturin.get_config()["data"], "scripts")
    scripts.mkdir(parents=True, exist_ok=True)
    try:
        yield scripts
    finally:
        shutil.rmtree(scripts.parent)


def _add_commands(scripts: Path, settings: Settings) -> None:
    folder = (settings or {}).get("commands") or _build_commands()
    for name in COMMANDS:
        shutil.copy(Path(folder, name + sysconfig.get_config_var("EXE")), scripts)


def _build_commands() -> Path:
    """Returns the folder that cargo put them in, which its settings can change."""
    command = ["cargo", "build", "--release", "--locked", "--bins"]
    command += ["--message-format=json-render-diagnostics"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    programs = (json.loads(line).get("executable") for line in output.splitlines())
    return Path(next(filter(None, programs))).parent
