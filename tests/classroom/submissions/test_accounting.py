"""Each entry of a download ends in exactly one submission, or is named as left out.

The names are made as in Moodle's mod/assign/classes/downloader.php, and in Canvas's
lib/content_zipper.rb.
"""

import html
import re
import tempfile
import unicodedata
import uuid
from pathlib import Path

from helpers import archive, write, write_all
from hypothesis import given
from hypothesis import strategies as st

from tortues.classroom.submissions.listing import Layout, list_submissions
from tortues.classroom.submissions.submission_files import walk

WORDS = [
    "Ana",
    "O'Neil",
    "İkinci",
    "प्रिया",
    "สมศักดิ์",
    "李",
    "Zoé",
    "TP_1",
    "7",
    "&",
    ". x",
    "-",
    "LATE",
]
NAMES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
FILES = st.lists(
    st.sampled_from(["game.c", "game.h", "my_2.py", "2026_a.c", "notes.pdf"]),
    min_size=1,
    unique=True,
)
CLASSES = st.lists(st.tuples(NAMES, FILES, st.booleans()), min_size=1, max_size=4)
FORMS = st.sampled_from(["zip", "wrapped zip", "folder"])


def moodle_prefix(name, number, is_group):
    escaped = html.escape(name, quote=False) if is_group else name
    cleaned = re.sub(r"""[&<>"`|':\\/]""", "", escaped.replace("_", " "))
    return f"{cleaned}_{number}_assignsubmission_file"


def canvas_prefix(name, number, is_late):
    parts = [re.sub(r"_(\d+)_", r"\1", name).lower(), *(["LATE"] if is_late else []), str(number)]
    return "".join(c for c in "_".join(parts) if c == "_" or unicodedata.category(c)[0] in "LMN")


def assert_accounted_for(members, expected, form, stray, layout=Layout.ONE_SUBMISSION):
    """Each member holds its owner's number. `expected` has each number's file names."""
    if stray:
        members = {**members, stray: "nobody's"}
    with tempfile.TemporaryDirectory() as scratch:
        if form == "folder":
            path = write_all(Path(scratch, "class"), members)
        else:
            wrapper = "tp/" if form == "wrapped zip" else ""
            zipped = archive({wrapper + name: text for name, text in members.items()})
            path = write(Path(scratch, "class.zip"), zipped)
        with list_submissions([Path(path)], layout) as listing:
            found = {}
            for index, submission in enumerate(listing.submissions):
                copies = list(walk(submission.copy(Path(scratch, str(index))).folder))
                assert {file.read_text() for file in copies} == {str(submission.author.number)}
                assert submission.author.number not in found
                found[submission.author.number] = {file.name for file in copies}
    assert found == expected
    assert [note.en.split()[0] for note in listing.notes] == (
        [stray.split("/")[0]] if stray else []
    )


@given(CLASSES, FORMS, st.sampled_from("/_"), st.sampled_from([None, "key.c", ".old/a.c"]))
def test_a_download_from_moodle(students, form, separator, stray):
    members = {}
    expected = {}
    for number, (name, files, is_group) in enumerate(students, start=101):
        expected[number] = set(files)
        for file in files:
            members[moodle_prefix(name, number, is_group) + separator + file] = str(number)
    assert_accounted_for(members, expected, form, stray)


@given(CLASSES, FORMS, st.booleans(), st.sampled_from([None, "marks.csv"]))
def test_a_download_from_canvas(students, form, is_ninth_upload, stray):
    members = {}
    expected = {}
    for number, (name, files, is_late) in enumerate(students, start=5101):
        expected[number] = {"main.c", *files}
        for file in expected[number]:
            if is_ninth_upload:
                file = file.replace(".", f"-{uuid.UUID(int=len(members))}.")
            upload = 880_011 + len(members)
            members[f"{canvas_prefix(name, number, is_late)}_{upload}_{file}"] = str(number)
    if len(students) > 1:
        assert_accounted_for(members, expected, form, stray)
    else:  # one student's name is no evidence of a download
        assert_accounted_for(members, expected, form, stray=None, layout=Layout.CLASS)


def test_a_stray_program_does_not_make_a_canvas_class_one_submission():
    members = {"ana_1_901_a.c": "1", "bob_2_902_a.c": "2"}
    assert_accounted_for(members, {1: {"a.c"}, 2: {"a.c"}}, "zip", stray="solution.c")
