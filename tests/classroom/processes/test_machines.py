"""Limits are enforced, and cores are counted, on unusual machines too."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from helpers import linux_only, posix_only, write

from tortues import Race, TortuesError, play, tournament
from tortues.classroom.processes import supervised
from tortues.common import machine

STUCK = "def choose(view, rng):\n    while True: pass"


def tournament_supervised_here(source):
    """A tournament whose watchdog runs in this process, where the test's patches apply."""
    bots = [write("b.py", source), "random"]
    with ThreadPoolExecutor(1) as executor:
        return tournament(bots, games=2, timeout=0.1, executor=executor)


def raise_system_error(*_):
    raise SystemError("returned NULL without setting an exception")


@posix_only
def test_the_limits_hold_if_no_environment_can_be_read(folder, monkeypatch):
    monkeypatch.setattr(psutil.Process, "environ", raise_system_error)
    # Only a process outside the bot's session has its environment read.
    source = "import subprocess\nsubprocess.Popen(['sleep', '9'], start_new_session=True)\n"
    assert tournament_supervised_here(source + STUCK).failures[0].message == "no move after 0.1 s"


def test_a_run_whose_limits_cannot_be_enforced_stops_and_says_why(folder, monkeypatch):
    monkeypatch.setattr(psutil.Process, "memory_info", raise_system_error)
    monkeypatch.setattr(supervised, "_MAX_FAILED_INSPECTIONS", 10)
    with pytest.raises(TortuesError, match=r"this machine: the limits .* \(SystemError: returned"):
        tournament_supervised_here(STUCK)


@linux_only
@pytest.mark.parametrize(
    ("own_groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "200000 100000\n"}, 2),
        ("0::/", {"cpu.max": "50000 100000\n"}, 1),
        ("0::/", {"cpu.max": "max 100000\n"}, 64),
        ("0::/a/b", {"a/cpu.max": "250000 100000\n", "a/b/cpu.max": "max 100000\n"}, 3),
        ("3:cpu,cpuacct:/x", {"cpu/cpu.cfs_quota_us": "400\n", "cpu/cpu.cfs_period_us": "100"}, 4),
        ("3:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100"}, 64),
    ],
)
def test_a_containers_quota_limits_the_jobs(folder, monkeypatch, own_groups, files, cores):
    for name, text in {**files, "own": own_groups}.items():
        write(name, text)
    monkeypatch.setattr(machine, "CGROUPS", folder)
    monkeypatch.setattr(machine, "OWN_CGROUPS", folder / "own")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)))
    assert machine.checked_jobs(None) == cores


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_bot_may_use_a_pool_of_processes(folder):
    source = """
import multiprocessing
def steps(move): return move.card.steps
def choose(view, rng):
    with multiprocessing.Pool(1) as pool:
        values = pool.map_async(steps, view.legal_moves()).get(20)
    return view.legal_moves()[values.index(max(values))]
"""
    bots = [write("b.py", source), "random"]
    assert not tournament(bots, games=2, max_turns=2, timeout=30, jobs=1).failures
    assert len(play(Race(2, 1), bots, max_turns=2).history) == 2
