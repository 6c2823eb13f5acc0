"""The worker processes that check a class."""

import sys
from contextlib import closing

import psutil
import pytest

from tortues.common.workers import Worker

USE_A_SCRATCH_FOLDER = """
from tortues.classroom.processes.scratch import scratch_folder
with scratch_folder():
    pass
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no reaper")
def test_a_worker_has_one_reaper_for_all_its_calls_and_ends_it():
    with closing(Worker()) as worker:
        process = psutil.Process(worker.call(eval, ("__import__('os').getpid()",)))
        worker.call(exec, (USE_A_SCRATCH_FOLDER, {}))
        [reaper] = process.children()
        worker.call(exec, (USE_A_SCRATCH_FOLDER, {}))
        assert process.children() == [reaper]
    assert not reaper.is_running()
