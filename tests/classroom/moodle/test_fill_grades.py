"""`--fill-grades`: the worksheet comes back ready to upload."""

import csv
import re
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, needs_compiler, replaced, write

from tortues import TortuesError
from tortues.classroom.moodle.worksheet import Grades, read_worksheet

NAMES = ["Ana", "Ben", "Cyd", "Dan", "Eve"]


ENGLISH_DATE = "Monday, 5 January 2026, 2:03 PM"
FRENCH_DATE = "lundi 5 janvier 2026, 14:03"


def worksheet(maximum, grades=("",) * 5, before=(), workflow=(), can_change="Oui", modified="-"):
    """The grade is in the column "Note". Only Ana's row has `can_change` and `modified`."""
    rows = [["Identifiant", "Nom", *before, "Note", "Note maximale", *workflow, *"ABCDE"]]
    for number, (name, grade) in enumerate(zip(NAMES, grades, strict=True), 1):
        dates = [FRENCH_DATE, "online text", modified]
        rows.append([f"Participant {number}", name, *before, grade, maximum, *workflow])
        rows[-1] += [can_change, *dates, ""]
        can_change, modified = "Oui", "-"
    text = "".join(";".join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)
    return Path(write("sheet.csv", text.encode("cp1252")))


@pytest.mark.parametrize(
    ("maximum", "expected"),
    [("20.00", "18.89"), ("20,00", "18,89"), ("100,0", "94,44"), ("9", "8.50"), ("1.000", "0.944")],
)
def test_a_broken_rule_never_gets_full_marks(folder, maximum, expected):
    sheet = Grades(read_worksheet(worksheet(maximum))).filled({1: 17 / 18, 2: 1.0})
    assert [row[2] for row in sheet.rows] == ["Note", expected, maximum, "", "", ""]
    assert sheet.delimiter == ","  # which Moodle's importer expects


COLUMNS_BEFORE = [
    ["", "27", "Remis"],  # an empty ID number, and a department that is a number
    ["", "27", "Remis", FRENCH_DATE, FRENCH_DATE, "-"],  # with the dates of overrides
    ["Remis", "", "3"],  # with a marker
]


@pytest.mark.parametrize("before", COLUMNS_BEFORE)
@pytest.mark.parametrize("workflow", [[], ["Non évalué"]])
def test_only_the_empty_grades_change(folder, before, workflow):
    sheet = read_worksheet(worksheet("20.00", ["ABS", "", "", "", ""], before, workflow))
    expected = [list(row) for row in sheet.rows]
    expected[2][expected[0].index("Note")] = "10.00"
    assert Grades(sheet).filled({1: 1.0, 2: 0.5}).rows == expected


@pytest.mark.parametrize("before", COLUMNS_BEFORE)
@pytest.mark.parametrize(("scale", "grade"), [("Bad\nGood", ""), ("1\n2", "1"), ("Done", "")])
def test_grades_on_a_scale_are_refused(folder, before, scale, grade):
    with pytest.raises(TortuesError, match="graded on a scale"):
        Grades(read_worksheet(worksheet(scale, [grade] * 5, before)))


def test_a_worksheet_without_moodles_columns_is_refused(folder):
    sheet = write("sheet.csv", "Identifier,Name,ID,Department\nParticipant 1,Ana,,27\n")
    with pytest.raises(TortuesError, match="in Moodle's order"):
        Grades(read_worksheet(Path(sheet)))


@pytest.mark.parametrize(
    ("row", "score", "expected"),
    [
        ({}, 1.0, None),
        ({"grade": "10", "modified": ENGLISH_DATE}, 0.5, None),
        ({"grade": "12"}, None, None),
        ({}, None, "left for you to grade.*Ana"),
        ({}, 0.0, "skip a grade of 0.*Ana"),
        ({"can_change": "Non"}, 1.0, "cannot be changed.*Ana"),
        ({"can_change": "Ei"}, 1.0, "does not know: 'ei'"),
        ({"modified": FRENCH_DATE}, 1.0, "only in English.*Ana"),
        ({"modified": "Montag, 6. April 2026, 14:03"}, 1.0, "only in English.*Ana"),
        ({"grade": "20"}, 0.5, "do not fit.*Ana has '20' for 10,00"),
        ({"grade": "ABS"}, 0.5, "do not fit.*Ana has 'ABS' for 10,00"),
    ],
)
def test_each_row_that_needs_the_teacher_is_named(folder, row, score, expected):
    options = {name: cell for name, cell in row.items() if name != "grade"}
    sheet = worksheet("20,00", [row.get("grade", ""), "1", "1", "1", "1"], **options)
    notes = Grades(read_worksheet(sheet)).notes({} if score is None else {1: score})
    assert len(notes) == (1 if expected else 0)
    assert all(re.search(expected, note.en) and "Ben" not in note.en for note in notes)


def test_it_needs_a_worksheet(tortues):
    assert "add --worksheet" in tortues("check", write("a.py", ""), "--fill-grades").err


@needs_compiler
@pytest.mark.long
def test_a_class_is_graded_and_the_rest_is_named(tortues):
    race = (ROOT / "docs/examples/race.c").read_text(encoding="utf-8")
    hand_ins = {
        1: replaced(race, "to = FINISH;", "return;"),
        2: race,
        3: replaced(race, "@hand", "hand"),
        4: replaced(race, "return EXIT_SUCCESS;", "char *p = malloc(1); free(p); free(p);"),
    }
    with zipfile.ZipFile("class.zip", "w") as archive:
        for number, source in hand_ins.items():
            archive.writestr(f"{NAMES[number - 1]}_{number}_assignsubmission_file/race.c", source)
    sheet = worksheet("20,00", ["", "12,50", "", "", ""])
    run = tortues(
        "check", "class.zip", "--play", "--worksheet", sheet, "--csv=out.csv", "--fill-grades"
    )
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    unless_found = "" if rows[0]["memory"] else "20,00"  # with no sanitizers
    assert [row["Note"] for row in rows] == ["18,89", "12,50", "", unless_found, ""]
    assert "Ben has '12,50' for 20,00" in run.err
    left = run.err.partition("left for you")[2]
    assert [name for name in NAMES if name in left and name != "Dan"] == ["Cyd", "Eve"]
