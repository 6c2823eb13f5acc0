"""A tournament on a real Dask scheduler, on the loopback address."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import alive, eventually, pid_in, posix_only, write

from tortues import tournament

distributed = pytest.importorskip("distributed")

# Once the trap is set, the first bot to find it notes its worker and waits to be killed with it.
BOT = """
import os, random, time
def choose(view, rng):
    if len(view.history) > 8 and os.path.exists({trap!r}):
        try:
            os.rename({trap!r}, {sprung!r})
        except OSError:
            pass
        else:
            open({bot!r}, "w").write(str(os.getpid()))
            open({worker!r}, "w").write(str(os.getppid()))
            time.sleep(60)
    return random.choice(view.legal_moves())
"""


@pytest.mark.long
@posix_only
def test_the_standings_survive_a_worker_that_is_killed(tmp_path):
    notes = {name: str(tmp_path / name) for name in ("trap", "sprung", "bot", "worker")}
    bots = [write(tmp_path / "class" / "a.py", BOT.format(**notes)), "greedy"]
    options = {"games": 16, "seed": 3, "timeout": 120}
    expected = tournament(bots, **options)

    write(notes["trap"], "")
    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster) as client,
        ThreadPoolExecutor(1) as background,
    ):
        workers = client.run(os.getpid).values()
        result = background.submit(tournament, bots, executor=client.get_executor(), **options)
        victim = pid_in(tmp_path / "worker")
        os.remove(bots[0])  # the source travels with the work
        assert victim in workers
        os.kill(victim, signal.SIGKILL)
        assert result.result() == expected
    eventually(lambda: not alive(pid_in(tmp_path / "bot")))
