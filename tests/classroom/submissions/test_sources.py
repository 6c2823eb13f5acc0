"""Reading a student's C or Python without running it."""

from pathlib import Path

import pytest
from helpers import write, write_all

from tortues.classroom.check.starter import write_starter
from tortues.classroom.submissions.c_source import pieces_of
from tortues.classroom.submissions.python_source import modules_used
from tortues.classroom.submissions.sources import is_starter, names_defined_in, strings_in
from tortues.race.values.rules import Rules
from tortues.verify.assignment import Assignment

WHOLE = Assignment(Rules(), whole=True)


@pytest.mark.parametrize("name", ["devoir.c", "devoir.py"])
def test_a_starter_is_untouched_until_any_function_is_changed(folder, name):
    path = Path(name)
    write_starter(path, "tortues check", WHOLE, "fr")
    assert [is_starter(path, function) for function in WHOLE.functions] == [True] * 5
    assert not is_starter(path, "main")
    write(path, path.read_text("utf-8").replace("return -1", "return 0", 1))
    assert not is_starter(path, "move_turtle")


@pytest.mark.parametrize(
    "head",
    [
        "struct pair { int a, b; } best(int n)",
        "enum side { LEFT = 1, RIGHT } best(int n)",
        "static int (best)(int n)",
        "Score (best)(int n)",
        "__attribute__((unused)) static int best(int n)",
        "int (*best(int n))(void)",
    ],
)
def test_a_function_is_found_and_so_is_the_one_after_it(head):
    first, second = pieces_of(f"{head} {{ return 0; }} int after(void) {{ return 1; }}", "a.c")
    assert (first.name, second.name) == ("best", "after")
    assert first.parameters() == [["int", "n"]]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "a.c",
            "int one(void) { if (1) {\n/* int two(void) {} */\nint choose(int n) { return n; }",
        ),
        ("a.py", "def one(:\n# def two():\ndef choose(n): return n"),
    ],
)
def test_a_syntax_error_hides_no_function(folder, name, source):
    assert names_defined_in(Path(write(name, source))) == {"one": 1, "choose": 3}


def test_comments_and_docstrings_neither_import_nor_print(folder):
    source = '"""Called\nfrom main.py, for @board."""\n# import main\nimport game.sizes\nprint("a")'
    files = {
        "rules.py": source,
        "main.py": "",
        "game/sizes.py": "from . import end",
        "game/end.py": "",
    }
    write_all(".", files)
    used = modules_used(folder / "rules.py", folder)
    assert used == [folder / name for name in ("rules.py", "game/sizes.py", "game/end.py")]
    assert strings_in(folder / "rules.py") == ["a"]
