import json
import re
import sys
from pathlib import Path

import pytest
from helpers import program, write


@pytest.fixture(autouse=True)
def less_patience(monkeypatch):
    """The clock leaves out waiting for a processor, so a shorter limit is as safe."""
    monkeypatch.setattr("tortues.check.limits.CASE_SECONDS", 3 if sys.platform == "win32" else 1)


@pytest.fixture
def edited(folder):
    """Write one of the right programs, with some pairs of old and new text replaced."""

    def edit(name, *pairs, to=None, encoding="utf-8"):
        source = "".join(program(part) for part in name.split("+"))
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        return write(to or name.split("+")[0], source, encoding)

    return edit


@pytest.fixture
def check(tortues):
    """The JSON report, with the exit status and the list of broken rules added."""

    def run(*arguments):
        run = tortues("check", *arguments, "--json")
        report = json.loads(run.out)
        broken = [rule for rule, verdict in report["rules"].items() if not verdict["passed"]]
        return report | {"status": run.status, "broken": broken}

    return run


@pytest.fixture
def on_six_squares(check, edited):
    """Check an edited program on a short track, where a fault shows as well and much sooner."""

    def run(name, *pairs, rules="course", as_command=False, **how):
        path = Path(edited(name, *pairs, **how))
        source = path.read_text(encoding=how.get("encoding", "utf-8"))
        shorter = {"10": "6", "50": "30", "9": "5"}
        source = re.sub(r"(?<=[ =])(10|50|9)\b(?![]:])", lambda found: shorter[found[0]], source)
        write(path, source, how.get("encoding", "utf-8"))
        given = ["--command", f'"{sys.executable}" {path}'] if as_command else [path]
        return check(*given, "--rules", f"{rules} squares:6")

    return run
