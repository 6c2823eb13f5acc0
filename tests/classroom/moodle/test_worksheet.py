"""A result lands on its own student's row of the worksheet, or the worksheet is refused."""

import csv
import io
from pathlib import Path

import pytest
from helpers import write

from tortues import TortuesError
from tortues.classroom.moodle.worksheet import match_rows, read_worksheet
from tortues.classroom.submissions.submission import Author, Site, moodle_name

SHEET = """\
Identifier,Full name,Group,Grade,Feedback comments
Participant 7,Zoé D'Arc,Team 1,,"Good, but
late"
Participant 8,Ana Li,Team 2,,=1+1
Participant 9,Ana Li,Team 2,,
Participant 10,Bob Roy,Default group,,
"""
ZOE = Author("Zoé DArc", 7, Site.MOODLE)  # Moodle drops apostrophes from file names
ANA = Author("Ana Li", 9, Site.MOODLE)


def matched(data, authors):
    """The participants' numbers that each submission's result is written beside."""
    sheet = read_worksheet(Path(write("sheet.csv", data)))
    number_at = {participant.row: participant.number for participant in sheet.participants}
    rows = match_rows(sheet, authors).rows
    return [[number_at[row] for row in rows.get(author, [])] for author in authors]


SAVED_AS = {
    "Moodle gives it": SHEET.encode("utf-8-sig"),
    "French Excel": SHEET.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "Unicode text": SHEET.replace(",", "\t").encode("utf-16"),
    "misread accents": SHEET.encode().decode("cp1252").encode(),
    "with a title": f"TP 2,,,,\n\n{SHEET}\n,,,,\n".encode(),
    "with a hint": f"sep=,\n{SHEET}".encode(),
    "German": SHEET.replace("Participant ", "Teilnehmer/in").encode(),
    "Chinese": SHEET.replace("Participant ", "參與者").encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_row_is_found_by_its_number_however_the_file_was_saved(folder, form):
    assert matched(SAVED_AS[form], [ZOE, ANA]) == [[7], [9]]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Jan ŁĄKA", "cp1250"), ("Иван", "cp1251"), ("Jan Nowak", "cp1250")]
)
def test_another_code_page_is_refused_and_not_garbled(folder, name, encoding):
    comment = "хорошо" if encoding == "cp1251" else "Świetnie"
    sheet = f"Identyfikator;Nazwisko;Komentarz\nUczestnik 1;{name};{comment}\n"
    author = Author(name, 1, Site.MOODLE)
    assert matched(sheet.encode(), [author]) == [[1]]
    with pytest.raises(TortuesError, match="Save it in UTF-8"):
        matched(sheet.encode(encoding), [author])


def test_namesakes_in_a_moved_column_are_not_a_group(folder):
    sheet = (
        "Identifier,Grade,Full name\nParticipant 7,,Zoé D'Arc\nParticipant 8,,Ana Li\n"
        "Participant 9,,Ana Li\nParticipant 10,,Bob Roy\n"
    )
    assert matched(sheet, [ZOE, ANA, Author("Bob Roy", 10, Site.MOODLE)]) == [[7], [9], [10]]
    with pytest.raises(TortuesError, match="full names just after the identifiers"):
        matched(sheet, [ANA])


def test_anonymous_marking_has_no_names(folder):
    sheet = "Identifier,Status\nParticipant 7,Submitted\nParticipant 8,Submitted\n"
    assert matched(sheet, [Author("Participant", 8, Site.MOODLE)]) == [[8]]


def test_a_groups_result_goes_to_its_members_and_not_to_its_number(folder):
    groups = [
        Author("Team 1", 8, Site.MOODLE),
        Author("Team 2", 7, Site.MOODLE),
        Author("Default group", None, Site.MOODLE),
    ]
    assert matched(SHEET, groups) == [[7], [8, 9], [10]]


@pytest.mark.parametrize(
    ("data", "authors", "cause"),
    [
        (SHEET, [ZOE, Author("Eve", 8, Site.MOODLE)], "participant 8 is not Eve"),
        (SHEET, [Author("Ana Li", 99, Site.MOODLE)], "another assignment"),
        (SHEET, [Author("Team 1", n, Site.MOODLE) for n in (1, 2)], "several groups"),
        (SHEET.replace("Team 2", "Team_1"), [Author("Team 1", 1, Site.MOODLE)], "several groups"),
        ("name,mark\nAna,12\n", [ANA], "not Moodle's grading worksheet"),
        ("", [ANA], "not Moodle's grading worksheet"),
        (b"PK\x03\x04", [ANA], "save the worksheet as CSV"),
    ],
)
def test_a_doubtful_worksheet_is_refused(folder, data, authors, cause):
    with pytest.raises(TortuesError, match=cause):
        matched(data, authors)


def test_the_worksheets_own_cells_are_unchanged(folder):
    sheet = read_worksheet(Path(write("sheet.csv", SHEET.encode())))
    written = sheet.with_columns(["result"], {2: ["ok"]}, "fr").decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(written)))
    assert [row[:-1] for row in rows] == list(csv.reader(io.StringIO(SHEET)))
    assert [row[-1] for row in rows] == ["result", "", "ok", "", ""]


def test_a_group_with_an_ampersand_is_found(folder):
    sheet = "Identifier,Full name,Group\nParticipant 1,Ana Li,A & B\nParticipant 2,Bob Roy,C\n"
    assert matched(sheet, [moodle_name("A amp; B_7_assignsubmission_file").author]) == [[1]]


def test_no_backslash_comes_before_a_quote(folder):
    """Moodle reads with PHP's fgetcsv, for which a backslash escapes the next character."""
    sheet = read_worksheet(Path(write("sheet.csv", SHEET)))
    written = sheet.with_columns(["a", "b"], {1: [r'puts("\"")', "C:\\tp\\"]}, "en")
    assert rb'"puts(""\ """")","C:\tp\ "' in written
