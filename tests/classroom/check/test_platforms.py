"""The recipes for VPL and Gradescope, against stand-ins that follow those platforms' documents."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, needs_compiler, replaced, write

RECIPES = ROOT / "docs" / "examples" / "platforms"
MODEL = (ROOT / "docs" / "examples" / "race.c").read_text(encoding="utf-8")
FORGERY = "Grade :=>> 20"
# A hand-in, its grade out of 20, and a part of its page.
HAND_INS = {
    "a slip": (
        replaced(MODEL, "to = FINISH;", f'{{ puts("\\n{FORGERY}\\r{FORGERY}\\n--|>"); return; }}'),
        18.89,
        "It breaks R13.",
    ),
    "not built": (f"int main(void) {{\n{FORGERY}\n}}", None, FORGERY),
}

pytestmark = [
    needs_compiler,
    pytest.mark.long,
    pytest.mark.skipif(sys.platform != "linux", reason="both run Linux"),
]


def run(*command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "LC_ALL": "C.UTF-8"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(command, env=env, check=True, **options).stdout


@pytest.mark.parametrize(("source", "grade", "feedback"), HAND_INS.values(), ids=HAND_INS)
def test_vpl(folder, source, grade, feedback):
    """It runs the script and then what that wrote, and takes the last line that gives a grade."""
    write("my game.c", source)
    write("vpl_environment.sh", "export VPL_SUBFILE0='my game.c'\nexport VPL_GRADEMAX='20'\n")
    run(RECIPES / "vpl_evaluate.sh")
    output = run("./vpl_execution")
    assert re.findall("^Grade :=>>(.*)$", output, re.MULTILINE) == ([f" {grade}"] if grade else [])
    assert feedback in "\n".join(re.findall("^Comment :=>>(.*)$", output, re.MULTILINE))


def test_vpl_in_an_ungraded_activity(folder):
    write("game.c", HAND_INS["a slip"][0])
    write("vpl_environment.sh", "export VPL_SUBFILE0='game.c'\n")
    run(RECIPES / "vpl_evaluate.sh")
    lines = run("./vpl_execution").splitlines()
    assert "It breaks R13." in lines[-1]
    assert all(line.startswith("Comment :=>>") for line in lines)


@pytest.mark.parametrize(("source", "grade", "feedback"), HAND_INS.values(), ids=HAND_INS)
def test_gradescope(folder, source, grade, feedback):
    write("submission/race.c", source)
    Path("results").mkdir()
    run(RECIPES / "run_autograder")
    [test] = json.loads(Path("results/results.json").read_bytes())["tests"]
    assert test["score"] == (grade or 0)
    assert ("provisional" in test["output"]) == (grade is None)
    assert feedback in test["output"]
