import compileall
import gc
import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest
from browsers import chromium
from hypothesis import HealthCheck, Phase, settings
from typer.testing import CliRunner

import hamlog
from hamlog.cli.app import app

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
    # A game comes from a seed, and a smaller seed is no simpler a game.
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")


def pytest_configure():
    # The tests keep every core busy already, and idle threads of numpy's would spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the package anew.
    compileall.compile_dir(hamlog.__path__[0], quiet=2)


def pytest_collection_finish():
    # Python would search all that pytest holds for garbage, again and again.
    gc.freeze()
    gc.set_threshold(50_000)


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".data"))
    monkeypatch.delenv("HAMLOG_LANG", raising=False)


@pytest.fixture
def cli():
    """Runs a command in this process, which is quick. A crash fails the test."""

    def run(*arguments, stdin=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        return Run(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def process():
    """Runs a command as a real process."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "hamlog", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, check=False, timeout=90, **options)
        return Run(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))

    return run


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched
