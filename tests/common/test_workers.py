"""The worker pool and the task queue, which `simulate` and tournaments share."""

import os
import subprocess
import sys
from concurrent.futures import Future

import pytest
from helpers import alive, eventually, pid_in

from tortues.arena.bots import bot
from tortues.arena.catalog import game_named
from tortues.arena.simulation import SimulationJob
from tortues.common.machine import MachineFault
from tortues.common.workers import TaskQueue, WorkerPool


def test_a_call_that_keeps_losing_its_worker_is_a_fault_of_the_machine():
    with WorkerPool(1) as pool, pytest.raises(MachineFault, match="7"):
        pool.submit(os._exit, 7).result()


def test_a_worker_that_plays_built_in_bots_loads_nothing_of_the_classroom():
    settings = game_named("islands").settings(2)
    job = SimulationJob(settings, [bot("greedy")] * 2, seed=1, max_turns=4, with_table=False)
    with WorkerPool(1) as pool:
        result = pool.submit(job.play_in_worker, range(1), sys.path).result()
        modules = pool.submit(eval, "list(__import__('sys').modules)").result()
    assert len(result.games) == 1
    assert "tortues.classroom" not in modules


def test_a_busy_worker_exits_when_its_parent_is_killed(tmp_path):
    pid_file = tmp_path / "pid"
    work = f"import os, time; open({str(pid_file)!r}, 'w').write(str(os.getpid())); time.sleep(99)"
    code = f"""
from tortues.common.workers import WorkerPool
WorkerPool(1).submit(exec, {work!r}, {{}}).result()
"""
    with subprocess.Popen([sys.executable, "-c", code]) as parent:
        try:
            worker = pid_in(pid_file)
        finally:
            parent.kill()
    assert eventually(lambda: not alive(worker))


def test_finished_results_survive_an_interrupt_while_an_earlier_one_is_awaited():
    futures = {"slow": Future(), "quick": Future()}
    futures["quick"].set_result(42)

    def press_ctrl_c():
        raise KeyboardInterrupt

    tasks = TaskQueue(futures, futures.get, ahead=2, on_wait=press_ctrl_c)
    with pytest.raises(KeyboardInterrupt), tasks:
        list(tasks)
    assert {task.item: task.result() for task in tasks.finished_early()} == {"quick": 42}
    assert futures["slow"].cancelled()
