"""What real students' programs do: print, crash, loop for ever, fill the disk, or not compile."""

import csv
import json
import re
import shutil
import sys
import tempfile
from xml.etree import ElementTree

import pytest
from helpers import needs_compiler, write

pytestmark = needs_compiler

IN_MOVE, IN_LAST = "/* in move_turtle */", "/* in last_turtle */"
MAIN = 'int main(void) { int n; while (scanf("%d", &n) != 1) puts("Numéro ?"); return 0; }\n'


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
def test_a_main_printing_reading_and_any_encoding_are_allowed(on_six_squares, encoding):
    printing = 'printf("dernière\\n"); fputs("é\\n", stderr); getchar(); if (!malloc(8)) return 0;'
    edits = IN_LAST, printing, "static int standing", MAIN + "static int standing", "\n", "\r\n"
    report = on_six_squares("arrays.c", *edits, to="Zoé Müller; $(x).c", encoding=encoding)
    assert report["status"] == 0
    assert report["name"] == "Zoé Müller; $(x).c"


# The statement that causes each accident, and a pattern that its report must match.
ACCIDENTS = {
    "null pointer": ("*(volatile int *)0 = 1;", "crashed"),
    "abort": ("abort();", "crashed"),
    "overrun": ("square[5] = 0;", "overflow|outside|crashed"),
    "exit": ("exit(0);", "exited with status 0"),
    "endless loop": ("for (volatile int i = 0;; i = 0) {}", "endless loop"),
    "printing for ever": ('for (;;) fputs("again", stderr);', "endless loop"),
    "keyboard": ('{ int n; while (scanf("%d", &n) != 1) puts("?"); }', "waits for the keyboard"),
    "memory": (
        "for (;;) { volatile char *p = malloc(1 << 24);"
        " for (int i = 0; i < 1 << 24; i += 4096) p[i] = 1; }",
        "more than 1024 MB|endless loop",
    ),
}


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_fails_the_rule_of_the_case_that_caused_it(on_six_squares, accident):
    code, cause = ACCIDENTS[accident]
    report = on_six_squares("arrays.c", IN_MOVE, f"if (to < 1) {code}")
    example = report["rules"]["R12"]["example"]
    assert report["status"] == 1
    assert report["broken"] == ["R12"]
    assert example["before"]["board"] == "1:GYBRP"
    assert example["steps"] == -1
    assert example["got"] is None
    assert re.search(cause, example["accident"])


def test_a_pause_in_every_case_is_not_waited_for(on_six_squares):
    pause = "for (clock_t t = (clock)(); (clock)() - t < CLOCKS_PER_SEC / 50;) {}"
    report = on_six_squares("arrays.c", IN_LAST, pause, "<stdio.h>", "<time.h>")
    assert report["status"] == 1
    assert report["broken"] == []
    assert "over 1 ms a case" in report["not_checked"]["R16"]


@pytest.mark.usefixtures("no_sanitizers")
def test_an_overrun_is_caught_without_the_sanitizers(on_six_squares):
    report = on_six_squares("arrays.c", IN_MOVE, "if (to > 10) height[5] = 0;")
    assert report["rules"]["R13"]["example"]["accident"] == "it wrote outside an array"


@pytest.mark.usefixtures("no_sanitizers")
def test_a_folders_files_are_built_together(check, edited):
    edited(
        "arrays.c",
        "#include <stdio.h>",
        '#include "piste.h"',
        "to = 10",
        "to = fin()",
        "10",
        "5",
        to="ana/src/jeu.c",
    )
    write("ana/include/piste.h", "int fin(void);")
    write("ana/piste.c", "int fin(void) { return 5; }\nint main(void) { return 1; }")
    write("ana/menu.c", '#include "src/aide.c"\nint menu(void) { return aide(); }')
    write("ana/src/aide.c", "int aide(void) { return 0; }")
    write("ana/__MACOSX/._jeu.c", "\0\5junk")
    assert check("ana", "--rules=squares:5")["status"] == 0


def test_a_compile_error_shows_the_compilers_message(tortues):
    run = tortues("check", write("bad.c", "int f(void) {\n    return oubli;\n}\n"))
    assert run.status == 2
    assert run.out == ""
    assert "bad.c:2" in run.err
    assert "oubli" in run.err
    assert "does not compile" in run.err


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [("PATH", "", "apt install gcc"), ("CC", "nocc", "CC is 'nocc'")],
)
def test_a_missing_compiler_says_how_to_get_one(
    tortues, edited, monkeypatch, variable, value, cause
):
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setenv(variable, value)
    run = tortues("check", edited("arrays.c"))
    assert run.status == 2
    assert cause in run.err


@pytest.mark.long
def test_a_class_is_one_table_and_a_broken_file_is_a_row(tortues, edited, folder):
    paths = [
        write("rendus/=<a&b>.c" if sys.platform != "win32" else "rendus/=a&b.c", "int x("),
        edited("arrays.c", to="rendus/ana/devoir.c"),
        edited("arrays.c", "if (to > 10) to = 10;", "", to="rendus/bob/devoir.c"),
    ]
    run = tortues("check", *paths, "--csv", "notes.csv", "--junit", "report.xml")
    name = paths[0].removeprefix("rendus/")
    assert run.status == 2
    assert [" ".join(line.split()) for line in run.out.splitlines()[:4]] == [
        "submission R8 R9 R10 R11 R12 R13 R14 R15 R16 R17 result",
        f"{name} - - - - - - - - - - not built",
        "ana/devoir.c ok ok ok ok ok ok ok ok ok ok ok",
        "bob/devoir.c ok ok ok ok ok X ok ok ok ok FAIL",
    ]

    with open("notes.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(row["submission"], row["result"], row["R13"]) for row in csv.DictReader(file)]
    assert rows == [
        (f"'{name}", "not built", ""),
        ("ana/devoir.c", "ok", "ok"),
        ("bob/devoir.c", "FAIL", "FAIL"),
    ]

    root = ElementTree.parse("report.xml").getroot()
    assert root[0].get("name") == name
    assert root.get("errors") == "1"
    assert root.get("failures") == "1"
    assert "cannot go beyond" in root[2].find("testcase[@name='R13']/failure").text
    assert root[1].find("testcase[@name='R5']/skipped") is not None

    reports = json.loads(tortues("check", "absent.c", paths[0], "--json").out)
    assert [report["name"] for report in reports] == ["absent.c", name]
    assert [report["passed"] for report in reports] == [False, False]


def test_a_long_pause_is_no_endless_loop(check):
    source = "import threading\ndef last_turtle(square, height): threading.Event().wait(99)"
    report = check(write("a.py", source), "--rules=squares:5")
    assert report["broken"] == []
    assert "paused" in report["not_checked"]["R16"]


@pytest.mark.usefixtures("no_sanitizers")
def test_a_submission_finds_its_data_and_writes_only_in_a_copy(check, edited, folder):
    code = """static int seen; if (!seen++) {
        if (!fopen("data.txt", "r")) abort();
        fclose(fopen("marks.csv", "w")); }"""
    write("ana/data.txt", "")
    write("ana/marks.csv", "mine")
    program = edited("arrays.c", IN_LAST, code, "10", "5", to="ana/a.c")
    for submission in ("ana", program):
        assert check(submission, "--rules=squares:5")["status"] == 0
    assert (folder / "ana" / "marks.csv").read_text() == "mine"


def test_a_log_that_would_fill_the_disk_is_named(check, edited):
    code = """static FILE *log; static char line[500000];
        log = log ? log : fopen("log.txt", "ab"); fwrite(line, 1, sizeof line, log);"""
    report = check(edited("arrays.c", IN_LAST, code, "10", "7"), "--rules=squares:7")
    assert report["status"] == 1
    assert report["broken"] == []
    assert report["not_checked"]["R16"] == "it wrote more than 64 MB, most of it to log.txt"


def test_a_quoted_compiler_with_flags_and_a_temporary_folder_in_any_alphabet(
    check, edited, folder, monkeypatch
):
    compiler = shutil.which("gcc") or shutil.which("cc")
    monkeypatch.setenv("CC", f'"{compiler}" -DFINISH=5')
    temporary = folder / "Дмитрий 亀"
    temporary.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    for variable in ("TMPDIR", "TEMP", "TMP"):
        monkeypatch.setenv(variable, str(temporary))
    assert check(edited("arrays.c", "10", "FINISH"), "--rules=squares:5")["status"] == 0
