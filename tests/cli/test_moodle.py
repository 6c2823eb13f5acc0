"""From Moodle's download to the files that go back to it, for a check and for a tournament."""

import csv
import json
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import WITHOUT_STACKS, archive, program, write, write_all

from tortues.common.workers import TaskQueue

BOT = "def choose(view, rng):\n    return view.legal_moves()[0]\n"
SHEET = """\
Identifier,Full name,Group,Grade
Participant 3,Eve,Reds,
Participant 2,Bob,Reds,
Participant 1,Ana,Blues,
"""
ANA = "Ana_1_assignsubmission_file"
BOB = "Bob_2_assignsubmission_file"
CHECK = ("check", "--rules=squares:5", "--jobs=1", *WITHOUT_STACKS)
TOURNAMENT = ("tournament", "random", "--games=2", "--timeout=30", "--jobs=1")
WAY_BACK = ("--csv=out.csv", "--worksheet=sheet.csv", "--feedback-zip=back.zip")


@pytest.fixture(autouse=True)
def worksheet(folder):
    write("sheet.csv", SHEET)


def download(files):
    return write("download.zip", archive(files))


def csv_rows():
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def pages_by_number():
    """Read the feedback as Moodle does: the number is the second piece of the folder's name."""
    pages = {}
    with zipfile.ZipFile("back.zip") as feedback:
        for path in feedback.namelist():
            _name, number, subtype, plugin, _rest = path.split("_", 4)
            assert (subtype, plugin) == ("assignsubmission", "file")
            pages[int(number)] = feedback.read(path).decode("utf-8-sig")
    return pages


def test_a_check_goes_back_to_moodle(tortues):
    given = download({f"{ANA}/a.py": program("stacks.py", 5), f"{BOB}/notes.txt": ""})
    tortues(*CHECK, given, *WAY_BACK, "--junit=report.xml")
    assert [(row["Full name"], row["result"], row["rules passed"]) for row in csv_rows()] == [
        ("Eve", "", ""),
        ("Bob", "nothing to check", ""),
        ("Ana", "ok", "6"),
    ]
    pages = pages_by_number()
    assert pages.keys() == {1, 2}
    assert pages[1].startswith("Ana (1)")
    assert "only notes.txt" in pages[2]
    root = ElementTree.parse("report.xml").getroot()
    assert "skipped" not in root.attrib
    assert float(root.get("time")) > 0
    assert all("time" in test.attrib for test in root.iter("testcase"))


def test_a_second_run_replaces_its_own_files_and_does_not_mark_them(tortues, monkeypatch):
    write_all("class", {f"{ANA}/notes.txt": "", "sheet.csv": SHEET})
    monkeypatch.chdir("class")
    for language in ("fr", "en"):
        run = tortues(
            *CHECK, ".", "--class", *WAY_BACK, "--feedback=pages", "--json", "--lang", language
        )
        assert [report["name"] for report in json.loads(run.out)] == ["Ana (1)"]
    assert csv_rows()[2]["result"] == "nothing to check"


def test_an_underscore_in_a_name_does_not_change_the_number(tortues):
    tortues(*CHECK, download({"Ana_2_x_1_assignsubmission_file/a": ""}), *WAY_BACK)
    assert pages_by_number().keys() == {1}


def test_a_group_is_marked_on_its_members_rows(tortues):
    tortues(*CHECK, download({"Reds_1_assignsubmission_file/a": ""}), *WAY_BACK[:2])
    assert [row["submission"] for row in csv_rows()] == ["Reds (1)", "Reds (1)", ""]


@pytest.mark.parametrize("command", [CHECK, TOURNAMENT], ids=["check", "tournament"])
@pytest.mark.parametrize(
    ("entry", "options", "cause"),
    [
        ("Reds_1_assignsubmission_file/a.py", WAY_BACK, "by groups"),
        ("Blues_assignsubmission_file/a.py", WAY_BACK, "by groups"),
        (f"{ANA}/a.py", ["--feedback-zip=back.zip"], "needs --worksheet"),
        ("ana_1_900_a.py", WAY_BACK, "need Moodle's download"),
        (f"{ANA}/a.py", ["--worksheet=sheet.csv"], "needs --csv"),
        (f"{ANA}/a.py", ["--worksheet=sheet.csv", "--csv=./sheet.csv"], "also an input"),
        (
            f"{ANA}/a.py",
            [*WAY_BACK[:2], "--feedback-zip=download.zip"],
            "not a report of this kind",
        ),
        (f"{ANA}/a.py", [*WAY_BACK[:2], "--feedback-zip=out.csv"], "two options"),
    ],
)
def test_what_could_go_wrong_is_refused_before_any_work(tortues, command, entry, options, cause):
    given = download({entry: BOT})
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = tortues(*command, given, *options)
    assert run.status == 2
    assert cause in run.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_tournament_has_one_row_for_each_student(tortues):
    drafts = {f"{ANA}/bot.py": BOT, f"{ANA}/old/bot (1).py": BOT.replace("\n", "\r\n")}
    run = tortues(*TOURNAMENT, download({**drafts, f"{BOB}/Bot.java": ""}), "--csv=out.csv")
    assert "Ana (1)" in run.out
    assert "assignsubmission" not in run.out
    rows = sorted((row["student"], row["number"], row["games"]) for row in csv_rows())
    assert rows == [("", "", "2"), ("Ana", "1", "2"), ("Bob", "2", "")]


def test_a_tournament_goes_back_to_moodle(tortues):
    files = {
        f"{ANA}_bot.py": "import helper\n" + BOT,
        f"{ANA}_helper.py": "",
        f"{BOB}_first.py": BOT,
        f"{BOB}_second.py": BOT.replace("[0]", "[99]"),
    }
    tortues(*TOURNAMENT, write_all("class", files), *WAY_BACK)
    eve, bob, ana = csv_rows()
    assert eve["rank"] == ""
    assert bob["rank"] == ""
    assert "several different bots" in bob["remark"]
    assert ana["forfeits"] == "0"
    pages = pages_by_number()
    assert "IndexError" in pages[2]
    assert "Ana" not in pages[2]
    assert "of 4" in pages[1]
    assert tortues("race", f"class/{ANA}_bot.py", "random").status == 0


def test_a_tournament_takes_each_entry_for_a_student(tortues):
    given = download({"tp/ana/bot.py": BOT, "tp/bob/bot.py": BOT, "tp/eve/a.txt": ""})
    tortues(*TOURNAMENT, given, "--class", "--csv=out.csv")
    assert sorted(row["student"] for row in csv_rows()) == ["", "ana", "bob", "eve"]
    assert tortues("race", "download.zip/ana/bot.py", "random").status == 0


@pytest.mark.parametrize("command", [CHECK, TOURNAMENT], ids=["check", "tournament"])
def test_an_interrupted_run_leaves_the_complete_files_alone(tortues, monkeypatch, command):
    given = download({f"{ANA}/a.py": BOT, f"{BOB}/a.py": BOT})
    tortues(*command, given, *WAY_BACK)
    complete = {name: Path(name).read_bytes() for name in ("out.csv", "back.zip")}

    tasks_of = TaskQueue.__iter__

    def one_task_then_ctrl_c(queue):
        yield next(tasks_of(queue))
        raise KeyboardInterrupt

    monkeypatch.setattr(TaskQueue, "__iter__", one_task_then_ctrl_c)
    monkeypatch.setattr(TaskQueue, "finished_early", lambda queue: [])
    run = tortues(*command, given, *WAY_BACK)
    assert run.status == 130
    assert {name: Path(name).read_bytes() for name in complete} == complete
    for name in ("out.partial.csv", "back.partial.zip"):
        assert name in run.err
        assert Path(name).stat().st_size > 0
