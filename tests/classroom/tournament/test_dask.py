"""A tournament on a real Dask scheduler, on the loopback address."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import alive, eventually, needs_confinement, pid_in, posix_only, write

from tortues import TortuesError, tournament

distributed = pytest.importorskip("distributed")

# The first bot that finds the file `trigger` writes its own process id and its worker's to files.
# Then it waits, so that the test can kill that worker in the middle of a game.
BOT = """
import os, random, time
def choose(view, rng):
    if len(view.history) > 8 and os.path.exists({trigger!r}):
        try:
            os.rename({trigger!r}, {triggered!r})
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
    paths = {name: str(tmp_path / name) for name in ("trigger", "triggered", "bot", "worker")}
    bots = [write(tmp_path / "class" / "a.py", BOT.format(**paths)), "greedy"]
    options = {"games": 16, "seed": 3, "timeout": 120, "unconfined": True}
    expected = tournament(bots, **options)

    write(paths["trigger"], "")
    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster) as client,
        ThreadPoolExecutor(1) as background,
    ):
        workers = client.run(os.getpid).values()
        result = background.submit(tournament, bots, executor=client.get_executor(), **options)
        worker_pid = pid_in(tmp_path / "worker")
        os.remove(bots[0])  # the source travels with the work
        assert worker_pid in workers
        os.kill(worker_pid, signal.SIGKILL)
        assert result.result() == expected
    eventually(lambda: not alive(pid_in(tmp_path / "bot")))


@pytest.mark.long
@needs_confinement
def test_a_bot_is_confined_on_a_worker(tmp_path):
    decoy = write(tmp_path / "marks.csv", "Ana,12")
    write(tmp_path / "class" / "a.py", f"import os\nos.remove({decoy!r})")
    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        bots = [tmp_path / "class", "random"]
        (failure,) = tournament(bots, games=4, timeout=60, executor=client.get_executor()).failures
        assert list(client.run(os.path.getsize, decoy).values()) == [6]
        assert client.submit(os.listdir, tmp_path / "class").result() == ["a.py"]  # it stays free
    assert failure.message.startswith("line 2: PermissionError")


@pytest.mark.long
@pytest.mark.parametrize("closed", ["client", "cluster"])
def test_the_finished_games_survive_a_cluster_that_is_closed(tmp_path, closed):
    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster, timeout=5) as client,
        ThreadPoolExecutor(1) as background,
    ):
        options = {"games": 10**7, "jobs": 1, "executor": client.get_executor()}
        result = background.submit(tournament, ["random", "random"], **options)
        eventually(lambda: cluster.scheduler.n_tasks > 4)
        {"client": client, "cluster": cluster}[closed].close()
        with pytest.raises(TortuesError, match="the executor was closed") as caught:
            result.result(60)
    assert caught.value.result.standings[0].games > 0
