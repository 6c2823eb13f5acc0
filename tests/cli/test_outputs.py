"""A command never overwrites somebody's file, and never loses a finished result."""

import csv
import errno
import os
import signal
from contextlib import suppress

import pytest
from helpers import archive, eventually, linux_only, posix_only, running, write

SHORT_TRACK = "--rules=squares:5"
LAST_ONLY = "def last_turtle(square, height): return 0\n"
FIRST_MOVE_BOT = "def choose(view, rng):\n    return view.legal_moves()[0]\n"
TOURNAMENT = "tournament", "random", "greedy", "--games=2", "--jobs=1"


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "call", [("check", "--csv"), ("check", "--junit"), ("tournament", "--csv")]
)
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ana.zip", archive({"a.py": FIRST_MOVE_BOT})),
        ("ana", archive({"a.py": FIRST_MOVE_BOT}, "tar")),
        ("ana.csv", b"name,mark\nAna,12\n"),
        ("ana.xml", b"<project/>"),
        ("ana.c", b""),
    ],
    ids=["zip", "no suffix", "somebody's csv", "somebody's xml", "empty source"],
)
def test_a_report_never_replaces_a_submission(tortues, folder, call, name, content):
    run = tortues(
        *call,
        write(name, content),
        write("bob.py", FIRST_MOVE_BOT),
        write("eve.py", FIRST_MOVE_BOT),
    )
    assert run.status == 2
    assert f"cannot write {name}: it exists and is not a report" in run.err
    assert (folder / name).read_bytes() == content


@pytest.mark.parametrize("other", ["--feedback=x", "--feedback=x/pages", "--junit=./x"])
def test_two_outputs_in_one_place_are_refused_before_the_work(tortues, other):
    run = tortues("check", write("a.py", LAST_ONLY), "--csv=x", other)
    assert (run.status, run.out) == (2, "")
    assert "two options name this file" in run.err


@pytest.mark.parametrize("command", ["check", "tournament"])
def test_a_starter_on_a_full_disk_leaves_nothing(tortues, monkeypatch, command):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        assert "No space left" in tortues(command, "--starter", "a.c").err
    assert os.listdir() == []
    assert tortues(command, "--starter", "a.c").status == 0


def test_a_report_never_replaces_an_input(tortues, folder):
    run = tortues("check", write("ana", ""), "--csv=./ana", SHORT_TRACK)
    assert "it is also an input" in run.err
    assert (folder / "ana").read_bytes() == b""


def test_a_check_run_again_replaces_its_own_reports(tortues, folder):
    write("rendus/a.py", LAST_ONLY)
    call = (
        "check",
        "rendus/*",
        "--csv=rendus/marks",
        "--junit=report",
        "--feedback=pages",
        SHORT_TRACK,
    )
    assert tortues(*call, "--lang=fr").status == 1
    assert tortues(*call).status == 1
    assert [row["submission"] for row in rows_of("rendus/marks")] == ["a.py"]
    assert "is missing" in (folder / "report").read_text(encoding="utf-8")
    assert sorted(os.listdir("pages")) == ["a.py.1.txt", "a.py.txt"]
    assert sorted(os.listdir()) == ["pages", "rendus", "report"]  # JUnit is simply replaced
    assert "It breaks R16" in (folder / "pages" / "a.py.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace('"', "").replace(",", ";").lstrip("\ufeff").encode("cp1252"),
        lambda text: text.replace(",", "\t").lstrip("\ufeff").encode("utf-16"),
    ],
    ids=["in an editor", "in a French spreadsheet", "as Unicode text"],
)
def test_what_a_teacher_typed_is_kept(tortues, folder, save):
    write("rendus/a.py", LAST_ONLY)
    call = "check", "rendus/*", "--csv=rendus/marks.csv", "--feedback=pages", SHORT_TRACK
    tortues(*call)
    marks = save((folder / "rendus/marks.csv").read_text(encoding="utf-8") + "très bien,17")
    page = (folder / "pages/a.py.txt").read_bytes() + b"See me."
    write("rendus/marks.csv", marks)
    write("pages/a.py.txt", page)
    said = tortues(*call).err
    assert "marks.1.csv" in said
    assert "a.py.1.txt" in said
    assert (folder / "rendus/marks.1.csv").read_bytes() == marks
    assert (folder / "pages/a.py.1.txt").read_bytes() == page

    assert "kept" not in tortues(*call).err
    assert [row["submission"] for row in rows_of("rendus/marks.csv")] == ["a.py"]
    assert sorted(os.listdir("rendus")) == ["a.py", "marks.1.csv", "marks.csv"]
    assert sorted(os.listdir("pages")) == ["a.py.1.txt", "a.py.txt"]


def test_checking_one_student_again_keeps_the_marks_of_the_class(tortues):
    students = write("ana.py", LAST_ONLY), write("bob.py", LAST_ONLY)
    tortues("check", *students, "--csv=marks.csv", SHORT_TRACK)
    run = tortues("check", "bob.py", "--csv=marks.csv", SHORT_TRACK)
    assert "The earlier marks.csv is kept as marks.1.csv" in run.err
    assert [row["submission"] for row in rows_of("marks.1.csv")] == ["ana.py", "bob.py"]
    assert [row["submission"] for row in rows_of("marks.csv")] == ["bob.py"]


def test_a_tournament_replaces_its_own_csv_and_a_check_does_not(tortues):
    write("table", "")
    assert tortues(*TOURNAMENT, "--csv=table", "--lang=fr").status == 0
    assert tortues(*TOURNAMENT, "--csv=table").status == 0
    assert tortues("check", write("a.py", LAST_ONLY), "--csv=table").status == 2
    assert {row["name"] for row in rows_of("table")} == {"random", "greedy"}


def test_a_feedback_page_is_renamed_if_its_name_is_taken(tortues, folder):
    write("a.py.txt", "my notes")
    tortues("check", write("a.py", LAST_ONLY), "--feedback=.", SHORT_TRACK)
    assert (folder / "a.py.txt").read_text() == "my notes"
    assert (folder / "a.py (2).txt").read_text(encoding="utf-8").startswith("a.py, course")


@pytest.mark.parametrize("work", ["src/a.py", "Game.java", "report.pdf", "notes.txt", None])
def test_a_feedback_folder_that_could_be_a_submission_is_refused(tortues, folder, work):
    """With the folder's name forgotten, the shell expands ``--feedback rendus/*`` like this."""
    (folder / "rendus/ana").mkdir(parents=True)
    if work:
        write(f"rendus/ana/{work}", LAST_ONLY)
    write("rendus/bob/a.py", LAST_ONLY)
    before = set(folder.rglob("*"))
    run = tortues("check", "--feedback", "rendus/ana", "rendus/bob", SHORT_TRACK)
    assert run.status == 2
    assert "ana: it could be a submission" in run.err
    assert set(folder.rglob("*")) == before


@pytest.mark.parametrize("pages", [".", "rendus", "rendus/pages", "empty", "new/pages"])
def test_other_feedback_folders_are_taken_and_taken_again(tortues, folder, pages):
    write("rendus/bob/a.py", LAST_ONLY)
    (folder / "empty").mkdir()
    for _ in range(2):
        run = tortues("check", "rendus/bob", "--feedback", pages, SHORT_TRACK)
        assert (run.status, run.err) == (1, "")
        write(f"{pages}/scale.pdf", "")
    assert (folder / pages / "bob.txt").exists()


def test_an_output_that_fails_does_not_stop_the_others(tortues, folder):
    # The folder is there when the options are read, and gone when the CSV is written.
    (folder / "gone").mkdir()
    source = f"import shutil\nshutil.rmtree({str(folder / 'gone')!r}, True)\n{LAST_ONLY}"
    options = "--csv=gone/marks", "--junit=report", "--unconfined"
    run = tortues("check", write("a.py", source), *options, SHORT_TRACK)
    assert run.status == 2
    assert "marks: no such file or folder" in run.err
    assert "It breaks R16" in run.out
    assert (folder / "report").exists()


@linux_only
@pytest.mark.parametrize(
    "call", [("check", "a.py", SHORT_TRACK), TOURNAMENT], ids=lambda call: call[0]
)
def test_the_csv_is_written_when_standard_output_is_full(folder, call):
    write("a.py", LAST_ONLY)
    with open("/dev/full", "w") as full, running(*call, "--csv=table", stdout=full) as child:
        assert b"No space left" in child.communicate(timeout=60)[1]
    assert child.returncode == 2
    assert rows_of("table")


@pytest.mark.long
@posix_only
def test_the_finished_rows_are_written_when_the_terminal_closes(folder):
    import fcntl
    import pty
    import termios

    write("a.py", LAST_ONLY)
    write("b.py", f"open({str(folder / 'started')!r}, 'w').close()\nwhile True: pass")
    window, terminal = pty.openpty()
    options = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    options["start_new_session"] = True
    options["preexec_fn"] = lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    with running(
        "check", "a.py", "b.py", "--csv=table", "--jobs=1", "--unconfined", SHORT_TRACK, **options
    ) as child:
        os.close(terminal)
        os.set_blocking(window, False)

        def second_has_started():
            with suppress(BlockingIOError):
                os.read(window, 2**16)  # or the progress bar would fill the terminal
            return (folder / "started").exists()

        eventually(second_has_started)
        os.close(window)
        assert child.wait(60) == 128 + signal.SIGHUP
    assert [(row["submission"], row["result"]) for row in rows_of("table")] == [("a.py", "FAIL")]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_tournament_that_is_stopped_gives_the_standings_so_far(folder, name):
    # The first games are played at once, and the tenth never ends.
    source = f"""import os, time
loads = {str(folder / "loads")!r}
open(loads, "a").write("x")
if os.path.getsize(loads) == 10: time.sleep(999)
{FIRST_MOVE_BOT}"""
    call = "tournament", write("b.py", source), "random", "--games=20", "--jobs=1", "--seed=7"
    with running(*call, "--timeout=999", "--csv=table", "--unconfined") as child:
        eventually(lambda: os.path.exists("loads") and os.path.getsize("loads") == 10)
        child.send_signal(getattr(signal, name))
        out, err = child.communicate(timeout=60)
    assert child.returncode == 128 + getattr(signal, name)
    assert b"Seed: 7" in out
    assert b"only the games that were finished" in err
    games = [int(row["games"]) for row in rows_of("table")]
    assert games in ([8, 8], [9, 9])  # the ninth may not have been scored yet


@posix_only
@pytest.mark.parametrize("last_game", [1, 40])
def test_a_long_tournament_keeps_its_first_games_and_its_seed(folder, last_game):
    source = f"""import os, time
loads = {str(folder / "loads")!r}
open(loads, "a").write("x")
time.sleep(999 if os.path.getsize(loads) == {last_game} else 0.05)
{FIRST_MOVE_BOT}"""
    call = "tournament", write("b.py", source), "random", "--games=100000", "--jobs=1", "--seed=7"
    with running(*call, "--timeout=999", "--csv=table", "--unconfined") as child:
        eventually(lambda: os.path.exists("loads") and os.path.getsize("loads") == last_game)
        child.send_signal(signal.SIGINT)
        out, err = child.communicate(timeout=60)
    assert b"Seed: 7" in out + err
    if last_game > 1:
        assert all(int(row["games"]) >= 20 for row in rows_of("table"))
