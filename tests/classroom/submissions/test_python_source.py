"""Parsing students' Python files."""

import gc
import time
from concurrent.futures import ThreadPoolExecutor

from tortues.classroom.submissions.python_source import parse_python

SOURCE = b"def f(x):\n    return [(x + 1) * 2]\n" * 300


def test_threads_may_parse_at_once():
    """CPython 3.11.7 raises SystemError if a garbage collection lets another thread parse."""

    def let_other_threads_run(phase, info):
        time.sleep(0.001)

    thresholds = gc.get_threshold()
    gc.set_threshold(500)
    gc.callbacks.append(let_other_threads_run)
    try:
        with ThreadPoolExecutor(4) as pool:
            trees = list(pool.map(parse_python, [SOURCE] * 8, ["game.py"] * 8))
    finally:
        gc.callbacks.remove(let_other_threads_run)
        gc.set_threshold(*thresholds)
    assert [len(tree.body) for tree in trees] == [300] * 8
