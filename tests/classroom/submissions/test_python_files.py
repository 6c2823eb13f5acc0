"""Finding the definitions in a student's Python files."""

from pathlib import Path

import pytest
from helpers import write_all

from tortues.classroom.check.functions.starter import write_starter
from tortues.classroom.submissions.python.definitions import definitions_in
from tortues.race.values.rules import Rules
from tortues.verify.assignment import Assignment

WHOLE = Assignment(Rules(), whole=True)


@pytest.fixture
def starter(folder):
    path = Path("devoir.py")
    write_starter(path, "tortues check devoir.py", WHOLE, "fr")
    return path


def test_an_untouched_starter_is_recognised(starter):
    definitions = definitions_in(starter, "devoir.py", WHOLE.functions)
    assert [each.is_in_starter for each in definitions.values()] == [True] * 5


@pytest.mark.parametrize("body", ["return 0", "pass"])
def test_a_file_is_no_starter_once_any_function_is_changed(starter, body):
    starter.write_text(starter.read_text("utf-8").replace("return -1", body, 1), "utf-8")
    definitions = definitions_in(starter, "devoir.py", ["move_turtle"])
    assert not definitions["move_turtle"].is_in_starter


@pytest.mark.parametrize(
    ("name", "module"),
    [("game/a.py", ".sizes"), ("game/a.py", "game.sizes"), ("a.py", "game.sizes")],
)
def test_equal_files_are_no_copies_if_the_modules_of_their_packages_differ(folder, name, module):
    def fingerprint(version, end):
        source = f"from {module} import END\ndef last_turtle(square, height): return END"
        write_all(version, {name: source, "game/sizes.py": f"END = {end}"})
        return definitions_in(Path(version, name), name, ["last_turtle"])["last_turtle"].fingerprint

    assert fingerprint("v1", end=5) == fingerprint("v2", end=5)
    assert fingerprint("v1", end=5) != fingerprint("v3", end=6)
