"""Settings and fixtures for all the tests."""

import compileall
import gc
import io
import os
import random
import signal
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from helpers import needs_c
from hypothesis import HealthCheck, settings

import tortues as package
from tortues.classroom.check import starter
from tortues.classroom.processes import confinement
from tortues.cli import main
from tortues.verify.functions import cases, examination

os.environ.pop("PYTHONUNBUFFERED", None)  # or a program under test would write each word separately
# A shell's background job ignores Ctrl-C, and nohup ignores SIGHUP. The commands under test would
# inherit that. They do not inherit a handler, so they start with the default action.
signal.signal(signal.SIGINT, signal.default_int_handler)
if os.name == "posix" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda number, frame: None)

_ANY_PROFILE = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", derandomize=True, max_examples=100, **_ANY_PROFILE)
settings.register_profile("thorough", derandomize=False, max_examples=5000, **_ANY_PROFILE)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


# These start many processes or drive another framework, so all their tests are long.
_LONG = (
    "classroom/check/",
    "classroom/compiling/",
    "classroom/processes/",
    "classroom/submissions/",
    "classroom/tournament/",
    "cli/test_moodle.py",
    "cli/test_outputs.py",
    "cli/test_repeated_forfeits.py",
    "cli/test_terminals.py",
    "cli/test_who_beat_whom.py",
    "envs/test_frozen_opponent.py",
    "envs/test_gymnasium.py",
    "envs/test_openspiel.py",
    "test_build.py",
    "test_manual.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.relative_to(Path(__file__).parent).as_posix().startswith(_LONG):
            item.add_marker(pytest.mark.long)


def pytest_configure(config):
    """Write the package's bytecode, as pip does for an install that is not editable.

    The tests start hundreds of interpreters. Where PYTHONDONTWRITEBYTECODE is set, as it is in many
    containers, each of them would compile the package again.
    """
    if not hasattr(config, "workerinput"):  # once, and not in each of xdist's workers
        compileall.compile_dir(Path(package.__file__).parent, quiet=2)


@pytest.fixture(scope="session", autouse=True)
def shared_cases():
    """Build each rule set's cases only once, and make garbage collection rare, as they are many."""
    gc.set_threshold(50_000)
    examination.all_series = starter.all_series = cache(cases.all_series)


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """Games that are given no seed get the same seeds on every run, so no test fails by chance.

    The thorough profile leaves them random, as it does the examples of Hypothesis.
    """
    if settings().derandomize:
        monkeypatch.setattr("tortues.common.rng.urandom", random.Random(0).randbytes)


@pytest.fixture(autouse=True)
def classes_run_on_any_system(monkeypatch):
    """Where nothing can be confined, as on Windows, the tests of a class give --unconfined."""
    if not confinement.can_confine():
        monkeypatch.setattr(
            confinement.Confinement, "chosen", lambda **_: confinement.Confinement.OFF
        )


@pytest.fixture(params=[pytest.param("c", marks=needs_c), "python"])
def engine(request):
    return request.param


@pytest.fixture(params=["course", "boxed"])
def rules(request):
    return request.param


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


class Run(NamedTuple):
    """The exit status and the output of one command."""

    status: int
    out: str
    err: str


@pytest.fixture
def tortues(capsys, monkeypatch, folder):
    """A function that runs the command in this process, in English, in an empty folder.

    For example: ``tortues("race", "human", "random", typed="q\\n").status``.
    """
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, typed=""):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = main([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return Run(status, captured.out, captured.err)

    return run
