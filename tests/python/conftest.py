import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts")) / "hallplan"


def run(*arguments, cwd=None):
    """The command that pip installed."""
    return subprocess.run([COMMAND, *arguments], cwd=cwd, capture_output=True, encoding="utf-8")


@pytest.fixture
def example(tmp_path):
    def write(name):
        folder = tmp_path / f"Prüfung {name}"
        folder.mkdir()
        assert run("init", "--example", name, cwd=folder).returncode == 0
        return folder

    return write


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(PROJECT / "tests/stored/format-1", tmp_path / "stored")
