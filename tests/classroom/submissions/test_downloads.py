"""Classes as Moodle and Canvas give them: each student gets one row, on their own files."""

import json
import tempfile
import unicodedata
import zipfile
from pathlib import Path

import pytest
from helpers import WITHOUT_STACKS, archive, program, write, write_all

from tortues.classroom.submissions.listing import list_submissions
from tortues.classroom.submissions.submission_files import sources_in, walk

ANA = "Ana_1_assignsubmission_file"
BOB = "Bob_2_assignsubmission_file"


def listing(folder):
    return [path.relative_to(folder).as_posix() for path in walk(folder)]


def files_by_student(*paths):
    """What each student's program finds in its working folder, or why there is nothing."""
    found = {}
    with list_submissions([Path(path) for path in paths]) as listed:
        for submission in listed.submissions:
            if submission.problem:
                found[submission.author.title] = str(submission.problem)
            else:
                copy = submission.copy(Path(tempfile.mkdtemp(dir=".")).absolute() / "files")
                found[submission.author.title] = listing(copy.project_folder())
    return found


DOWNLOADS = {
    "Moodle without folders": (
        [f"{ANA}_a.c", f"{ANA}_my_sizes.h", f"{BOB}_b.py"],
        {"Ana (1)": ["a.c", "my_sizes.h"], "Bob (2)": ["b.py"]},
    ),
    "online text": (
        [f"{ANA}/a.c", "Ana_1_assignsubmission_onlinetext/onlinetext.html"],
        {"Ana (1)": ["a.c"]},
    ),
    "the default group": (
        ["Les 3_7_assignsubmission_file/a.c", "Default group_assignsubmission_file/b.c"],
        {"Les 3 (7)": ["a.c"], "Default group": ["b.c"]},
    ),
    "Canvas": (
        ["diazana_11_901_a.c", "diazana_11_902_a.h", "éb_LATE_12_903_1_2_b.c", "li_13_text.html"],
        {"diazana (11)": ["a.c", "a.h"], "éb (12)": ["1_2_b.c"], "li (13)": ["li_13_text.html"]},
    ),
    "anonymous Canvas": (
        ["anon_aB3dE_901_a.c", "LATE_anon_Zz9Zz_902_b.c"],
        {"anon_aB3dE": ["a.c"], "anon_Zz9Zz": ["b.c"]},
    ),
}


@pytest.mark.parametrize("form", ["zip", "zip of a folder", "folder", "wildcard"])
@pytest.mark.parametrize("kind", DOWNLOADS)
def test_each_student_has_their_files_under_their_own_names(folder, kind, form):
    names, expected = DOWNLOADS[kind]
    write_all("class", dict.fromkeys(names, ""))
    given = {
        "zip": [write("a.zip", archive(dict.fromkeys(names, "")))],
        "zip of a folder": [write("b.zip", archive({f"tp/{name}": "" for name in names}))],
        "folder": ["class"],
        "wildcard": sorted(Path("class").iterdir()),
    }
    assert files_by_student(*given[form]) == expected


def test_a_file_that_was_sent_to_canvas_twice_is_found(folder):
    files = {"li_1_901_a-1.c": '#include "a.h"', "li_1_902_a-1.h": "", "li_1_903_map-2.txt": ""}
    found = files_by_student(write_all("class", {**files, "wu_2_904_a.c": ""}))
    assert found["li (1)"] == ["a-1.c", "a.h", "map-2.txt"]


@pytest.mark.parametrize("given", ["tp", "tp/tp_2026_2027_tortues.c", "tp.zip"])
def test_one_name_like_canvas_is_not_a_class(folder, given):
    files = {"tp_2026_2027_tortues.c": '#include "tortues.h"', "tortues.h": ""}
    write_all("tp", files)
    write("tp.zip", archive(files))
    assert list(files_by_student(given).values()) == [sorted(files)]
    with list_submissions([Path(given)]) as listing:
        assert not listing.is_a_class


def test_a_project_with_numbered_files_is_not_a_class(folder):
    project = write_all("project", {"game.c": "", "test_1_100_moves.c": ""})
    assert list(files_by_student(project)) == ["project"]


def test_a_long_name_costs_nobody(folder):
    files = {f"{ANA}_{'ж' * 200}.c": "", f"{BOB}_b.c": ""}
    found = files_by_student(write("a.zip", archive(files)))
    assert found["Bob (2)"] == ["b.c"]
    [shortened] = found["Ana (1)"]
    assert shortened.endswith("ж.c")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("CRC", 1, "a.c cannot be extracted: the data is damaged"),
        ("flag_bits", 1, "a.c is encrypted"),
        ("compress_type", 9, "compression method is not supported"),
        ("file_size", 3 * 2**30, "more than 200 MB"),
    ],
)
def test_a_bad_member_costs_only_its_student(folder, field, value, cause):
    with zipfile.ZipFile("a.zip", "w") as download:
        download.writestr(f"{ANA}/a.c", "int a;")
        download.writestr(f"{BOB}/b.c", "int b;")
        setattr(download.getinfo(f"{ANA}/a.c"), field, value)
    found = files_by_student("a.zip", write("eve.c", ""))
    assert cause in found["Ana (1)"]
    assert found["Bob (2)"] == ["b.c"]
    assert found["eve.c"] == ["eve.c"]


def test_what_is_left_out_does_not_count_towards_the_limits(folder):
    files = {f"env/lib/{number}.py": "" for number in range(10_001)}
    files |= {"env/pyvenv.cfg": "", ".DS_Store": "", "report.pdf": "", "game/a.py": ""}
    assert files_by_student(write("a.zip", archive(files))) == {"a.zip": ["a.py"]}


def test_names_with_two_underscores_are_the_students(folder):
    write_all("work", {"__TP1__/__main__.py": "", "__pycache__/a.py": "", "__MACOSX/a.py": ""})
    assert sources_in(Path("work"), ".py") == [Path("work/__TP1__/__main__.py")]


@pytest.mark.parametrize("packed", [False, True])
def test_decomposed_accents_are_composed(folder, packed):
    files = {unicodedata.normalize("NFD", "données.txt"): ""}
    given = write("work.zip", archive(files)) if packed else write_all("work", files)
    assert list(files_by_student(given).values()) == [["données.txt"]]


@pytest.mark.parametrize("wrapper", ["", "class/"])
def test_with_the_class_option_each_entry_is_a_student(tortues, wrapper):
    files = {f"{wrapper}ana/a.py": program("stacks.py", 5), f"{wrapper}bob/notes.txt": ""}
    options = "--class", "--json", "--rules=squares:5", *WITHOUT_STACKS
    run = tortues("check", write("a.zip", archive(files)), *options)
    results = {row["name"]: row["result"] for row in json.loads(run.out)}
    assert results == {"ana": "ok", "bob": "nothing to check"}


@pytest.mark.parametrize("paths", [["a.c"], ["a.c", "."], ["--command=true"]])
def test_the_class_option_needs_one_folder(tortues, paths):
    write("a.c", "")
    assert "--class needs one folder" in tortues("check", "--class", *paths).err
