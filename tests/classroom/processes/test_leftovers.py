"""Nothing that a student's program starts outlives its game, or outlives tortues."""

import signal
import sys
from glob import glob
from pathlib import Path

import psutil
import pytest
from helpers import alive, english, eventually, needs_compiler, pid_in, running, write

from tortues import tournament

# These programs write their process id to a file in their working folder, and then never end.
PYTHON_LOOP = "import os; open('pid', 'w').write(str(os.getpid()))\nwhile True: pass\n"
ENDLESS_PROGRAMS = {
    "b.py": PYTHON_LOOP,
    "parent.py": "import subprocess, sys\n"
    f"subprocess.run([sys.executable, '-c', '''{PYTHON_LOOP}'''], start_new_session=True)",
    "b.c": """
        #include <stdio.h>
        #include <unistd.h>
        int last_turtle(const int square[5], const int height[5]) {
            FILE *note = fopen("pid", "w");
            fprintf(note, "%d", getpid());
            for (fclose(note);;) {}
        }
    """,
}
SIGNALS = ["SIGTERM"] if sys.platform == "win32" else ["SIGINT", "SIGTERM", "SIGKILL"]


@pytest.mark.long
@pytest.mark.parametrize("signal_name", SIGNALS)
@pytest.mark.parametrize(
    "call",
    [
        ["tournament", "random", "parent.py", "--jobs=1"],
        ["check", "b.py"],
        ["check", "--command", f'"{sys.executable}" parent.py'],
        pytest.param(["check", "b.c"], marks=needs_compiler),
    ],
    ids=["bot", "python", "command", "c"],
)
def test_no_process_is_left_behind(folder, call, signal_name):
    for name, source in ENDLESS_PROGRAMS.items():
        write(name, source)
    temporary = folder / "tmp"
    temporary.mkdir()
    with running(*call, env=english(TMPDIR=str(temporary))) as child:
        pids = [pid_in(Path(eventually(lambda: glob("**/pid", recursive=True))[0]))]
        pids += [process.pid for process in psutil.Process(child.pid).children(recursive=True)]
        child.send_signal(getattr(signal, signal_name))
        _, stderr = child.communicate(timeout=60)
    assert b"Traceback" not in stderr
    assert eventually(lambda: not any(map(alive, pids)))
    if sys.platform != "win32":  # Windows has no reaper to remove scratch folders
        assert list(temporary.iterdir()) == []


def test_a_bots_threads_and_children_end_with_its_game(folder):
    source = """
import psutil, subprocess, sys, threading, time
assert threading.active_count() == 1 and not psutil.Process().children()
START
def choose(view, rng): return view.legal_moves()[0]
"""
    starts = {
        "threads.py": "threading.Thread(target=time.sleep, args=[99]).start()",
        "children.py": "subprocess.Popen([sys.executable, '-Sc', 'import time; time.sleep(99)'])",
    }
    bots = [write(name, source.replace("START", start)) for name, start in starts.items()]
    before = set(psutil.Process().children(recursive=True))
    assert not tournament(bots, games=4, jobs=1, timeout=30).failures
    assert eventually(lambda: set(psutil.Process().children(recursive=True)) <= before)
