"""Realistic submissions are checked whenever possible, and tortues never guesses between files."""

import pytest
from helpers import archive, needs_compiler, write, write_all
from student_sources import (
    MAIN,
    ONLY_R16,
    PYTHON,
    SHORT,
    STARTER,
    WRONG,
    C,
    ExpectedFiles,
    in_move,
    remarks_of,
)

SEVERAL_FILES = {
    "copy": ExpectedFiles(
        dict.fromkeys(["a.c", "a - Copie.c"], "#include <assert.h>\n" + in_move("assert(steps);")),
        judged=["a.c"],
        remarks=["a - Copie.c is a copy of a.c, and was set aside"],
    ),
    "starter": ExpectedFiles(
        {"devoir.c": STARTER, "a.c": C},
        judged=["a.c"],
        remarks=["devoir.c is an untouched starter, and was set aside"],
    ),
    "broken menu": ExpectedFiles(
        {"a.c": C, "menu.c": "void menu() { move_turtle(0,0,0,0) }"},
        judged=["a.c"],
        remarks=["menu.c does not compile here, so the check went on without it (menu.c:1:...)"],
    ),
    "two programs": ExpectedFiles(
        {"a.c": C, "x.c": MAIN, "y.c": "int z;" + MAIN},
        judged=["a.c"],
        remarks=[
            "the game does not use the checked functions: main, at x.c:1, never leads to them",
            "not needed, so left out: y.c",
        ],
    ),
    "included by a broken main": ExpectedFiles(
        {"a.c": C, "main.c": '#include "a.c"\nint main( {'},
        judged=["a.c"],
        remarks=["the game does not build: main.c has an error (main.c:2:...)"],
    ),
    "nested archives": ExpectedFiles(
        {"a.tar.gz": archive({"b.zip": archive({"é/a.c": C})}, "tar")},
        judged=["a.tar.gz/b.zip/é/a.c"],
        remarks=[],
    ),
    "a rar beside": ExpectedFiles(
        {"a.c": C, "old.rar": "Rar!"},
        judged=["a.c"],
        remarks=["the archive old.rar was not opened: only zip and tar can be read"],
    ),
}


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize("submission", SEVERAL_FILES.values(), ids=SEVERAL_FILES)
def test_which_files_count(check, submission):
    report = check(write_all("ana", submission.files), SHORT, *ONLY_R16)
    assert report["files"] == submission.judged
    assert remarks_of(report) == submission.remarks
    assert report["missing"] == []
    assert report["status"] == 0


WITH_A_MAKEFILE = {"v1.c": WRONG, "v2.c": C, "Makefile": "# not v1.c\njeu: v2.o\n\tcc v2.o"}
CHOSEN_BY_THE_MAKEFILE = "v1.c was set aside, since Makefile builds v2.c"


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
def test_a_makefile_chooses_between_two_versions(check):
    report = check(write_all("ana", WITH_A_MAKEFILE), SHORT)
    assert report["status"] == 0
    assert len(report["rules"]) == 11
    assert CHOSEN_BY_THE_MAKEFILE in report["remarks"]


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
def test_nothing_is_taken_from_the_version_that_a_makefile_leaves_out(check):
    report = check(write_all("ana", WITH_A_MAKEFILE), SHORT, *ONLY_R16)
    assert report["files"] == ["v2.c"]
    assert not any(remark.startswith("v2.c is a copy") for remark in report["remarks"])


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"a.c": C, "b.c": WRONG}, marks=needs_compiler),
        pytest.param({"a.c": C, "b.c": WRONG + "oops("}, marks=needs_compiler),
        pytest.param({"a.c": C, "b.c": WRONG, "Makefile": "jeu:\n\tcc *.c"}, marks=needs_compiler),
        pytest.param(
            {"a.c": C, "b.c": C.replace("5 * square", "6 * square")}, marks=needs_compiler
        ),
        {"a.py": PYTHON, "b.py": PYTHON.replace("< 1", "< 2")},
    ],
)
def test_two_versions_get_no_verdict(check, files):
    report = check(write_all("ana", files), SHORT)
    assert report["status"] == 2
    assert report["result"] == "no verdict"
    assert report["rules"] == {}
    first_version, second_version, *_ = files
    assert f"{first_version}:" in report["error"]
    assert f"{second_version}:" in report["error"]


@needs_compiler
def test_a_single_file_is_checked_alone_even_if_it_names_another(check):
    write("old.c", WRONG)
    report = check(write("a.c", f'/* better than "old.c" */\n{C}'), SHORT)
    assert report["status"] == 0
    assert report["files"] == ["a.c"]


PYTHON_STARTER = "def move_turtle(square, height, turtle, steps):\n    pass\n"


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize(
    ("files", "judged", "remark"),
    [
        ({"a.c": STARTER, "b.py": PYTHON}, "b.py", "a.c is an untouched starter"),
        ({"a.c": C, "b.py": PYTHON_STARTER}, "a.c", "b.py is an untouched starter"),
        ({"a.c": C, "b.py": PYTHON, "Makefile": "jeu: a.o"}, "a.c", "b.py was set aside, since"),
        (
            {"a.c": C, "b.py": PYTHON, "Makefile": "run:\n\tpython b.py"},
            "b.py",
            "a.c was set aside",
        ),
        ({"a.c": C, "bb.c": C + "int unused;"}, "a.c", "bb.c has the same checked code as a.c"),
        ({"ana/a.c": C, "bob/a.c": STARTER}, "ana/a.c", "If ana and bob are different students"),
    ],
)
def test_a_version_that_is_set_aside_is_named(check, files, judged, remark):
    report = check(write_all("work", files), SHORT, *ONLY_R16)
    assert report["files"] == [judged]
    assert any(remark in given for given in report["remarks"])


@needs_compiler
@pytest.mark.parametrize(
    "other", [{"bob/a.c": WRONG}, {"bob/a.py": PYTHON}, {"bob/a.c": WRONG, "bob/Makefile": "a.o"}]
)
def test_two_students_in_one_folder_get_no_verdict_and_a_hint(check, other):
    report = check(write_all("class", {"ana/a.c": C, **other}), SHORT)
    assert report["result"] == "no verdict"
    assert "If ana and bob are different students, give --class" in report["error"]
    assert report["remarks"] == []


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
def test_a_part_of_a_project_points_to_the_folder(check):
    write("rules.c", C)
    report = check(write("main.c", MAIN), SHORT)
    assert "rules.c, which was not read with it" in " ".join(report["remarks"])


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
def test_a_missing_helper_points_to_the_folder(check):
    write("tools.c", "void trace(int steps) {}")
    report = check(write("rules.c", in_move("trace(steps);")), SHORT)
    assert "trace is defined in tools.c" in report["error"]


def test_another_students_file_is_not_taken_for_a_part_of_the_project(check):
    write("bob.py", PYTHON)
    report = check(
        write("ana.py", PYTHON.replace("def race_winner", "def winner")), SHORT, *ONLY_R16
    )
    assert report["remarks"] == []


def test_every_source_file_is_judged_or_named(check):
    files = {"a.py": "import sizes, tortues\n" + PYTHON, "sizes.py": "", "b.py": "", ".b.c": ""}
    report = check(write_all("ana", files), SHORT, *ONLY_R16)
    assert report["files"] == ["a.py", "sizes.py"]
    assert report["remarks"] == [
        "a.py imports tortues itself, and so may borrow its answers",
        "not needed, so left out: .b.c and b.py",
    ]


def test_equal_files_are_no_copies_if_the_modules_that_they_import_differ(check):
    for version, end in ("v1", 5), ("v2", 6):
        write_all(
            f"ana/{version}",
            {"a.py": "from sizes import END\n" + PYTHON, "sizes.py": f"END = {end}"},
        )
    assert check("ana", SHORT, *ONLY_R16)["result"] == "no verdict"
