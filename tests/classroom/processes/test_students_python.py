"""Students' Python, as it is really written."""

import pytest
from helpers import WITHOUT_STACKS, write, write_all
from student_sources import (
    PYTHON,
    SHORT,
    ExpectedFiles,
)

ASKS_UNTIL_ANSWERED = (
    "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        pass\n"
)
RIGHT_IN_PYTHON = {
    "several files": ExpectedFiles(
        {
            "rules.py": "from track import END\n" + PYTHON.replace("steps, 5)", "steps, END)"),
            "track.py": f"{ASKS_UNTIL_ANSWERED}END = int(open('end.txt').read())",
            "end.txt": "5",
            "main.py": "import rules\nwhile True: pass",
            "env/pyvenv.cfg": "",
            "env/lib/other.py": "def move_turtle(): pass",
        },
        judged=["rules.py", "track.py"],
        remarks=[
            "track.py was loaded in part"
            " (line 3: it read standard input, and waits for the keyboard)",
            "not needed, so left out: main.py",
        ],
    ),
    "console": ExpectedFiles(
        {"a.py": f"import os, time, pygame_\nos.get_terminal_size()\ntime.sleep(99)\n{PYTHON}"},
        judged=["a.py"],
        remarks=[
            "a.py was loaded in part (line 1: ModuleNotFoundError: No module named 'pygame_')"
        ],
    ),
}


@pytest.mark.parametrize("submission", RIGHT_IN_PYTHON.values(), ids=RIGHT_IN_PYTHON)
def test_right_python_passes_whatever_surrounds_it(check, submission):
    report = check(write_all("ana", submission.files), SHORT, *WITHOUT_STACKS)
    assert report["error"] is None
    assert report["status"] == 0
    assert list(report["rules"]) == ["R1", "R8", "R12", "R13", "R14", "R16"]
    assert report["files"] == submission.judged
    assert report["remarks"] == submission.remarks


def test_a_function_is_not_blamed_for_what_could_not_be_loaded(check):
    source = "END = int(input())\n" + PYTHON.replace("steps, 5)", "steps, END)")
    report = check(write("a.py", source), SHORT)
    assert report["status"] == 2
    assert "line 1" in report["error"]
