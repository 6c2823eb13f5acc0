"""A bot is charged for the time that it computes or sleeps, and for nothing else."""

import os
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import psutil
import pytest
from helpers import ROOT, linux_only, python, write

from tortues import tournament
from tortues.classroom.processes import clocks
from tortues.classroom.processes.supervised import SupervisedProcess

THINKER = """
import time
def choose(view, rng):
    end = time.thread_time() + (0.1 if len(view.history) < 2 else 0)
    while time.thread_time() < end: pass
    return view.legal_moves()[0]
"""


@contextmanager
def crowded_processor():
    """This thread and its children share one core with eight busy loops."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    loop = [sys.executable, "-Sc", "while True: pass"]
    # Each loop gets a session, as a bot does, because Linux may share time between sessions.
    loops = [subprocess.Popen(loop, start_new_session=True) for _ in range(8)]
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
        for process in loops:
            process.kill()
            process.wait()


@pytest.mark.long
@linux_only
def test_waiting_for_a_processor_is_not_being_late(folder):
    namespace = {}
    exec(THINKER, namespace)
    bots = [write("thinker.py", THINKER), namespace["choose"]]
    with crowded_processor():
        assert not tournament(bots, games=2, timeout=0.25, max_turns=2).failures


@linux_only
def test_waiting_for_tortues_to_read_is_not_sleeping(monkeypatch):
    """On a busy machine, the thread that reads a child's standard error falls behind."""
    may_read = threading.Event()
    read = SupervisedProcess._read_stderr
    monkeypatch.setattr(
        SupervisedProcess, "_read_stderr", lambda child: may_read.wait() and read(child)
    )
    asleep = []

    def after_20_samples(used):
        asleep.append(used.asleep)
        return len(asleep) == 20

    child = SupervisedProcess(["sh", "-c", "exec yes >&2"], sandbox=None, stderr=subprocess.PIPE)
    with closing(child):
        child.watch(after_20_samples)
        child.process.wait()
        may_read.set()
    assert asleep[-1] == asleep[9]


def test_a_bot_that_sleeps_is_late(folder):
    def sleeper(view, rng):
        time.sleep(0.3)
        return view.legal_moves()[0]

    bots = [write("s.py", "import time\ndef choose(view, rng): time.sleep(99)"), sleeper]
    failures = tournament(bots, games=2, timeout=0.1).failures
    assert failures[0].message == "no move after 0.1 s"
    # On other systems, while other tests run, a function that sleeps seems to wait for a processor.
    if sys.platform == "linux":
        assert failures[1].message == "no move after 0.1 s"


@pytest.mark.parametrize("entrant", ["'my_greedy.py'", "choose"])
def test_a_bot_is_not_charged_for_the_first_computation_of_the_odds(folder, entrant):
    without_c = "import sys; sys.modules['tortues.race._core'] = None\n"
    slow_odds = "from tortues.race import native; native.BUILT = False\n"
    source = (ROOT / "docs" / "examples" / "my_greedy.py").read_text(encoding="utf-8")
    write("my_greedy.py", slow_odds + source)
    call = f"tournament([{entrant}, 'random'], games=2, seed=1, timeout=0.2, jobs=1).failures"
    assert python(f"{without_c}{source}\nfrom tortues import tournament\nprint({call})") == "()"


@pytest.mark.parametrize(("idle_processors", "charged"), [(1, 0.5), (0, 0)])
def test_a_short_sleep_is_charged_where_the_system_does_not_report_it(
    monkeypatch, idle_processors, charged
):
    """As on Windows and macOS: a thread that does not run while a processor is idle is asleep."""
    now = 0.0
    monkeypatch.setattr(clocks, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(clocks, "_threads", lambda process: [clocks._Thread(1, 0.0, None)])
    monkeypatch.setattr(psutil, "cpu_times", lambda: SimpleNamespace(idle=idle_processors * now))
    used = clocks.ResourceUsage()
    for _ in range(27):
        used.sample([psutil.Process()], paused=False)
        now += 0.02
    assert used.asleep == pytest.approx(charged)
