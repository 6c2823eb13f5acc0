"""From Moodle's download to a spreadsheet of results and a page for each student."""

import csv
from xml.etree import ElementTree

import pytest
from helpers import WITHOUT_STACKS, archive, needs_compiler, program, write
from student_sources import STARTER

from tortues.classroom.check.runner import check_submission
from tortues.classroom.submissions.submission_files import SubmissionFiles

RIGHT = program("stacks.py", 5)
LONG_NAME = "Anne-Sophie DE LA TOUR D'AUVERGNE"


def moodle_download():
    return {
        f"{LONG_NAME}_7_assignsubmission_file/devoir.py": RIGHT,
        f"{LONG_NAME}_8_assignsubmission_file_/p.zip": archive(
            {"p/a.py": RIGHT.replace("min(square[turtle] + steps, 5)", "square[turtle] + steps")}
        ),
        "Zoé_9_assignsubmission_file/projet.7z": "7z",
        "Zoé_10_assignsubmission_file_rapport.pdf": "",
        "Léo_11_assignsubmission_file/a.py": "def move_turtle(:",
        "lisez-moi.txt": "",
    }


def test_a_download_is_a_class(tortues, folder):
    reports = "--csv=marks.csv", "--junit=report.xml", "--feedback=pages", "--rules=squares:5"
    run = tortues(
        "check", write("download.zip", archive(moodle_download())), *reports, *WITHOUT_STACKS
    )
    assert run.status == 2
    assert "lisez-moi.txt was passed over" in run.err
    assert f"{LONG_NAME} (7)" in run.out
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[0][-6:] == ["name", "number", "rules passed", "rules asked", "program", "memory"]
    assert [(row[1], *row[-6:-2]) for row in rows[1:]] == [
        ("ok", LONG_NAME, "7", "6", "6"),
        ("FAIL", LONG_NAME, "8", "5", "6"),
        ("not built", "Léo", "11", "", "6"),
        ("nothing to check", "Zoé", "10", "", "6"),
        ("archive not opened", "Zoé", "9", "", "6"),
    ]
    page = (folder / "pages" / f"{LONG_NAME} (8).txt").read_text(encoding="utf-8")
    assert page.splitlines()[2].startswith("R13")
    assert "Files judged: p.zip/p/a.py" in page
    assert "projet.7z was not opened" in (folder / "pages" / "Zoé (9).txt").read_text("utf-8")
    explained = ElementTree.parse("report.xml").getroot().iterfind(".//*[@message]")
    for element in explained:
        assert element.get("message") in element.text


@needs_compiler
def test_an_unfinished_check_has_no_count_that_could_become_a_mark(tortues):
    unusable = "int last_turtle(double board) { return board > 2; }\n"
    paths = write("ana.c", unusable), write("ben.c", STARTER)
    tortues("check", *paths, "--csv=marks.csv", "--rules=squares:5")
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(row["result"], row["rules passed"]) for row in csv.DictReader(file)]
    assert rows == [("not checked", ""), ("untouched starter", "0")]


def test_ctrl_c_keeps_the_finished_rows(tortues, folder, monkeypatch):
    def interrupted(submissions, assignment, confinement, jobs, progress, finished):
        finished[1] = check_submission(submissions[1], assignment, confinement)
        raise KeyboardInterrupt

    monkeypatch.setattr("tortues.cli.checks.check_submissions", interrupted)
    options = "--csv=marks.csv", "--rules=squares:5", *WITHOUT_STACKS
    run = tortues("check", "a.py", write("b.py", RIGHT), *options)
    assert run.status == 130
    assert "Only 1 of the 2" in run.err
    assert '"b.py","ok"' in (folder / "marks.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", ["zip", "tar"])
def test_unpacking_stays_in_its_folder(folder, kind):
    names = ["../../up.c", f"{folder.as_posix()}/absolute.c", "..\\back.c", "C:drive.c", "nul.c"]
    write(f"a.{kind}", archive(dict.fromkeys(names, ""), kind))
    (folder / "scratch").mkdir()
    copied = SubmissionFiles({f"a.{kind}": folder / f"a.{kind}"}, folder / "scratch" / "files")
    unpacked = list(folder.rglob("*.c"))
    assert len(unpacked) == len(names)
    for path in unpacked:
        assert copied.folder in path.parents


def nested_archive(depth):
    return archive({"inner.zip": nested_archive(depth - 1)} if depth else {"a.c": ""})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: archive({"zeros": bytes(201 * 2**20)}), "more than 200 MB"),
        (lambda: archive(dict.fromkeys(map("{}/".format, range(10_001)), "")), "10,000 files"),
        (lambda: nested_archive(4), "nested more than 4 deep"),
        (lambda: archive({"a.c": RIGHT})[:-30], "damaged"),
    ],
)
def test_an_archive_beyond_the_limits_is_not_opened(check, make, cause):
    report = check(write("a.zip", make()), "--rules=squares:5")
    assert report["result"] == "archive not opened"
    assert cause in report["error"]
