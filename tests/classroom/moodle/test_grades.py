"""`--fill-grades`: the worksheet comes back ready to upload."""

import csv
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, needs_compiler, replaced, write

from tortues import TortuesError
from tortues.classroom.moodle.grades import Grades
from tortues.classroom.moodle.worksheet import read_worksheet

NAMES = ["Ana", "Ben", "Cyd", "Dan", "Eve"]


def worksheet(maximum, grades=("",) * 5, separator=",", encoding="utf-8"):
    rows = [["Identifiant", "Nom", "Numéro", "Statut", "Note", "Note maximale", "Modifiable"]]
    for number, (name, grade) in enumerate(zip(NAMES, grades, strict=True), 1):
        rows.append([f"Participant {number}", name, f"2{number}", "Remis", grade, maximum, "Oui"])
    text = "".join(separator.join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)
    return Path(write("sheet.csv", text.encode(encoding)))


@pytest.mark.parametrize(
    ("maximum", "expected"),
    [("20.00", "18.89"), ("20,00", "18,89"), ("100,0", "94,4"), ("9", "9"), ("20", "19")],
)
def test_a_grade_is_written_as_the_maximum_is(folder, maximum, expected):
    sheet = Grades(read_worksheet(worksheet(maximum, separator=";", encoding="cp1252"))).filled(
        {1: 17 / 18}
    )
    assert sheet.rows[1][4] == expected
    assert sheet.delimiter == ","  # which Moodle's importer expects


def test_grades_on_a_scale_are_refused(folder):
    with pytest.raises(TortuesError, match="grades in points"):
        Grades(read_worksheet(worksheet("Bad\nGood")))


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
    left = run.err.partition("left for you")[2]
    assert [name for name in NAMES if name in left and name != "Dan"] == ["Cyd", "Eve"]
