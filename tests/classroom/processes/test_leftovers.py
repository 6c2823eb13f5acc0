"""Nothing that a guest starts outlives its game, or tortues."""

import signal
import sys

import psutil
import pytest
from helpers import alive, english, eventually, needs_compiler, pid_in, running, write

from tortues import tournament

NOTING = "import os; open(NOTE, 'w').write(str(os.getpid()))\nwhile True: pass\n"
HANGERS = {
    "b.py": NOTING,
    "parent.py": "import subprocess, sys\n"
    f"subprocess.run([sys.executable, '-c', '''{NOTING}'''], start_new_session=True)",
    "b.c": """
        #include <stdio.h>
        #include <unistd.h>
        int last_turtle(const int square[5], const int height[5]) {
            FILE *note = fopen(NOTE, "w");
            fprintf(note, "%d", getpid());
            for (fclose(note);;) {}
        }
    """,
}
ENDINGS = ["SIGTERM"] if sys.platform == "win32" else ["SIGINT", "SIGTERM", "SIGKILL"]


@pytest.mark.long
@pytest.mark.parametrize("ending", ENDINGS)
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
def test_no_process_is_left_behind(folder, call, ending):
    for name, source in HANGERS.items():
        write(name, source.replace("NOTE", f'"{folder.as_posix()}/pid"'))
    (temporary := folder / "tmp").mkdir()
    with running(*call, env=english(TMPDIR=str(temporary))) as child:
        guest = pid_in(folder / "pid")
        family = psutil.Process(child.pid).children(recursive=True)
        child.send_signal(getattr(signal, ending))
        assert b"Traceback" not in child.communicate(timeout=60)[1]
    assert eventually(lambda: not any(map(alive, [guest, *(member.pid for member in family)])))
    assert sys.platform == "win32" or not list(temporary.iterdir())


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
