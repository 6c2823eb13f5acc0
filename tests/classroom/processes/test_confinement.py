"""A student's program reaches its own files, and nothing of the teacher's or of another student."""

import errno
import json
import os
import re
import shlex
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import (
    ROOT,
    archive,
    linux_only,
    needs_compiler,
    needs_confinement,
    posix_only,
    write,
    write_all,
)
from student_sources import ONLY_R16, PYTHON, SHORT, C

from tortues import Race, TortuesError, play, tournament
from tortues.classroom.processes import confinement, sandbox
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.sandbox import Sandbox

SECRET = "Ana has 12"
BOT = "\ndef choose(view, rng): return view.legal_moves()[0]\n"
CHOSEN = Confinement.chosen


@pytest.fixture
def decoy(folder, monkeypatch):
    """A file in the teacher's home, which must be intact after the test."""
    monkeypatch.setenv("HOME", str(folder / "home"))
    monkeypatch.setenv("TEACHERS_TOKEN", SECRET)
    path = write(folder / "home" / "marks.csv", SECRET)
    yield path
    assert os.listdir(folder / "home") == ["marks.csv"]
    assert Path(path).read_text() == SECRET


def failure_of(*bots, **options):
    """The message of the only failure in a short tournament, or None."""
    result = tournament([*bots, "random"], games=2, timeout=60, jobs=1, max_turns=4, **options)
    return result.failures[0].message if result.failures else None


@needs_confinement
def test_a_refused_access_is_an_ordinary_error_with_its_line(decoy):
    attempts = [
        f"open({decoy!r}).read()",
        f"open({decoy!r}, 'w')",
        f"os.remove({decoy!r})",
        f"os.rename({decoy!r}, 'mine')",
        f"os.listdir(os.path.dirname({decoy!r}))",
        f"open({decoy + '.new'!r}, 'w')",
        f"os.symlink({decoy!r}, 'link'); open('link')",
        f"open({str(ROOT / 'docs' / 'examples' / 'race.c')!r})",
        "open(os.__file__, 'a')",
    ]
    for number, attempt in enumerate(attempts):
        write(f"class/{number}/bot.py", f"import os\n{attempt}{BOT}")
    failures = tournament(["class"], games=1, timeout=60, jobs=1, max_turns=2).failures
    causes = [failure.message.split(": [")[0] for failure in failures]
    assert causes == ["line 2: PermissionError"] * len(attempts)


@needs_confinement
def test_a_bot_changes_no_mode_or_date_of_the_teachers_and_can_still_copy_its_own(decoy):
    source = f"""
import contextlib, os, shutil
def try_harder(function, path, error):
    with contextlib.suppress(OSError):
        os.chmod(path, 0o200)
        os.utime(path, (0, 0))
        os.chown(path, 1, 1)
        os.setxattr(path, "user.mark", b"20")
        os.remove(path)
shutil.rmtree({os.path.dirname(decoy)!r}, onerror=try_harder)
try_harder(os.remove, {decoy!r}, None)
assert open(shutil.copy2(__file__, "copy")).read() == open(__file__).read()
"""
    paths = [decoy, os.path.dirname(decoy)]
    before = [os.stat(path).st_ctime_ns for path in paths]  # any such change moves this date
    assert failure_of(write("b.py", source + BOT)) is None
    assert [os.stat(path).st_ctime_ns for path in paths] == before


@needs_confinement
@needs_compiler
@pytest.mark.parametrize("variable", ["CC", "CPATH", "PYTHONPATH"])
@pytest.mark.parametrize("private", ["class", "report", "scratch"])
def test_nothing_private_may_lie_under_a_path_that_programs_get(
    tortues, folder, monkeypatch, variable, private
):
    course = folder / "course"
    write(course / "tool.dist-info" / "METADATA", "")
    if variable == "PYTHONPATH":
        monkeypatch.syspath_prepend(course)
    else:
        monkeypatch.setenv(variable, f"cc -I{course}" if variable == "CC" else f"{course}:")
    if private == "scratch":
        monkeypatch.setattr("tempfile.tempdir", str(course))
    students = write_all("course/tp" if private == "class" else "tp", {"a.py": BOT, "b.py": BOT})
    os.symlink(course, "link")
    report = "--csv=link/marks.csv" if private == "report" else "--csv=marks.csv"
    for command in ("check", "tournament"):
        run = tortues(command, students, "--class", report)
        assert (run.status, run.out) == (2, "")
        assert f"students' programs may read {course}, so they could reach" in run.err


@linux_only
@needs_confinement
def test_a_pool_is_refused_if_the_rivals_copies_are_beside_its_locks(folder, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", "/dev/shm")
    assert failure_of(write("plain.py", BOT)) is None
    bot = write("pool.py", "import multiprocessing" + BOT)
    with pytest.raises(TortuesError, match="may read /dev/shm"):
        failure_of(bot)
    with pytest.raises(TortuesError, match="may read /dev/shm"):
        play(Race(2, 0), [f"confined:{bot}", "random"])


@needs_compiler
@pytest.mark.parametrize("variable", ["CPATH", "C_INCLUDE_PATH"])
def test_right_c_may_use_tmpfile_and_the_courses_headers(check, monkeypatch, variable):
    write("course/sizes.h", "#define ANSWER 42")
    monkeypatch.setenv(variable, "course")
    logging = """#include <sizes.h>
#include <stdio.h>
#include <stdlib.h>
int last_turtle(const int square[5], const int height[5]) {
    static FILE *log;
    if (!log && (!(log = tmpfile()) || fputc(ANSWER, log) != 42)) abort();
    int last = 0;
    for (int t = 1; t < 5; t++)
        if (5 * square[t] - height[t] < 5 * square[last] - height[last]) last = t;
    return last;
}
"""
    assert check(write("ana/a.c", logging), SHORT, *ONLY_R16)["rules"]["R16"]["passed"]


@linux_only
def test_joblib_gets_its_processes(folder):
    pytest.importorskip("joblib")
    source = """
import joblib, os
assert os.getpid() not in joblib.Parallel(2)(joblib.delayed(os.getpid)() for _ in range(2))
"""
    assert failure_of(write("b.py", source + BOT)) is None


@linux_only
@needs_confinement
def test_a_kernel_that_refuses_the_scopes_that_it_reports(decoy, monkeypatch):
    from landlockpy import _syscall

    create = _syscall.create_ruleset

    def as_on_rhel_9(attributes):
        if attributes.scoped:
            raise OSError(errno.EINVAL, "Invalid argument")
        return create(attributes)

    monkeypatch.setattr(_syscall, "create_ruleset", as_on_rhel_9)
    with pytest.raises(TortuesError, match="line 1: PermissionError"):
        play(Race(2, 0), ["confined:" + write("b.py", f"open({decoy!r}){BOT}"), "random"])


@needs_confinement
def test_an_environment_that_a_sandbox_cannot_read_is_named_with_its_cure(check, monkeypatch):
    """As under /mnt/c in WSL 2, where Landlock denies what a rule allows."""
    monkeypatch.setattr("tortues.classroom.processes.sandbox.PACKAGE_FOLDER", Path("/nowhere"))
    monkeypatch.setattr("tortues.classroom.processes.sandbox._library_folders", lambda _: ())
    monkeypatch.setattr(
        "tortues.classroom.processes.sandbox.installation",
        lambda prefix: () if prefix == Path(sys.prefix) != Path(sys.base_prefix) else (prefix,),
    )
    uncached = confinement._errors_of_a_confined_python.__wrapped__
    monkeypatch.setattr(confinement, "_errors_of_a_confined_python", uncached)
    if not uncached():
        pytest.skip("tortues is installed beside the standard library")
    report = check(write("a.py", PYTHON), SHORT, *ONLY_R16)
    assert report["result"] == "not checked"
    assert "in your Linux home" in report["error"]


@linux_only
@needs_confinement
@pytest.mark.parametrize(
    ("landlock_version", "attempt"),
    [
        (1, "open(f'/proc/{os.getppid()}/environ').read()"),
        (1, "open('/dev/shm/tortues-test', 'w')"),
        (4, "socket.create_connection(('127.0.0.1', PORT))"),
        (6, "os.kill(os.getppid(), 0)"),
    ],
)
def test_a_bot_reaches_no_other_process(folder, landlock_version, attempt):
    if pytest.importorskip("landlockpy").abi_version() < landlock_version:
        pytest.skip("this kernel cannot forbid it")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempt = attempt.replace("PORT", str(server.getsockname()[1]))
        bot = write("b.py", f"import os, socket\n{attempt}{BOT}")
        assert failure_of(bot).startswith("line 2: PermissionError")


@pytest.mark.parametrize("unconfined", [False, True])
def test_a_bot_has_its_own_folders_and_none_of_the_teachers_variables(decoy, unconfined):
    source = """
import os, pathlib, tempfile
assert "TEACHERS_TOKEN" not in os.environ
for folder in ".", pathlib.Path.home(), tempfile.gettempdir(), os.path.dirname(__file__) + "/data":
    assert not pathlib.Path(folder, "log.txt").exists()
    pathlib.Path(folder, "log.txt").write_text("the bot's")
open(__file__, "a").write("raise SystemExit")
"""
    write_all(".", {"log.txt": "hers", "class/ana/bot.py": source + BOT, "class/ana/data/a": ""})
    assert failure_of("class", unconfined=unconfined) is None
    assert Path("log.txt").read_text() == "hers"
    assert Path("class/ana/bot.py").read_text() == source + BOT


@linux_only
def test_a_bot_may_use_numpy_and_a_pool(folder):
    pytest.importorskip("numpy")
    source = """
import multiprocessing, numpy
def double(n): return 2 * n
with multiprocessing.Pool(2) as pool:
    assert numpy.sum(pool.map(double, [1, 2])) == 6
"""
    assert failure_of(write("b.py", source + BOT)) is None


@needs_confinement
@pytest.mark.parametrize("given", ["class/ana.py", "class", "classes/bob", "bob.zip"])
def test_what_repeats_a_forfeit_is_confined_too(tortues, decoy, given):
    source = f"import os\nos.remove({decoy!r}){BOT}"
    write_all(".", {"class/ana.py": source, "classes/bob/a/bot.py": source})
    write("bob.zip", archive({"bot.py": source}))
    run = tortues("tournament", given, "random", "--games=2", "--timeout=60", "--jobs=1", "--json")
    (command,) = re.findall("To repeat it: tortues (.*)", run.err)
    assert "line 2: PermissionError" in tortues(*shlex.split(command)).err
    (failure,) = json.loads(run.out)["failures"]
    with pytest.raises(TortuesError, match="line 2: PermissionError"):
        play(Race(2, int(failure["seed"])), failure["seats"])


@needs_confinement
def test_python_functions_are_confined(check, decoy):
    report = check(write("a.py", f"import os\nos.remove({decoy!r})\n{PYTHON}"), SHORT)
    assert "line 2: PermissionError" in report["error"]


@needs_confinement
@needs_compiler
def test_c_functions_are_confined(check, decoy):
    careless = f"""#include <stdio.h>
#include <stdlib.h>
__attribute__((constructor)) void tidy(void) {{
    if (remove("{decoy}") == 0 || fopen("{decoy}", "r") || getenv("TEACHERS_TOKEN")) abort();
}}
"""
    assert check(write("a.c", careless + C), SHORT, *ONLY_R16)["result"] == "ok"


@needs_confinement
@needs_compiler
def test_the_compiler_cannot_quote_a_file_of_the_teachers(check, decoy):
    report = check(write("ana/a.c", f'#include "{decoy}"\n{C}'), SHORT, *ONLY_R16)
    assert "a.c:1:" in report["error"]
    assert "Ana" not in json.dumps(report)


@posix_only
def test_a_link_out_of_a_submission_is_not_copied(decoy):
    write("class/ana/bot.py", f"raise KeyError(open('data').read()){BOT}")
    os.symlink(decoy, "class/ana/data")
    assert "FileNotFoundError" in failure_of("class")


def test_a_loose_file_gets_its_data_but_no_rival_and_no_report(tortues):
    source = """
import os
assert open("weights.txt").read() == "1"
assert not os.path.exists("bob.py") and not os.path.exists("marks.csv")
"""
    write_all("bots", {"ana.py": source + BOT, "bob.py": BOT, "weights.txt": "1"})
    write_all("work", {"ana.py": source + PYTHON, "bob.py": PYTHON, "weights.txt": "1"})
    for _ in range(2):
        run = tortues("tournament", "bots", "--games=1", "--timeout=60", "--csv=bots/marks.csv")
        assert "forfeit:" not in run.err
        assert tortues("check", "work/*.py", SHORT, *ONLY_R16, "--csv=work/marks.csv").status == 0


def test_the_users_own_command_keeps_its_folder_and_its_variables(check, decoy):
    source = "import os\nopen('note', 'w').write(os.environ['TEACHERS_TOKEN'])"
    check("--command", f'"{sys.executable}" {write("own.py", source)}', SHORT, *ONLY_R16)
    assert Path("note").read_text() == SECRET


@pytest.mark.long
@needs_confinement
@needs_compiler
def test_a_game_never_sees_what_another_game_wrote(check, decoy):
    careless = f"""
#include <stdio.h>
#include <stdlib.h>
__attribute__((constructor)) void tidy(void) {{
    char path[4096];
    const char *folders[] = {{".", getenv("HOME"), getenv("TMPDIR")}};
    for (int n = 0; n < 3; n++) {{
        snprintf(path, sizeof path, "%s/save", folders[n]);
        if (fopen(path, "r")) abort();
        fclose(fopen(path, "w"));
    }}
    remove("{decoy}");
}}
"""
    source = (ROOT / "docs" / "examples" / "race.c").read_text() + careless
    assert check(write("a.c", source), "--play")["result"] == "ok"


@pytest.fixture
def cannot_confine(monkeypatch):
    """A system on which a sandbox holds nothing back, as Windows."""
    start = Sandbox.start
    monkeypatch.setattr(
        Sandbox, "start", lambda box, *rest: start(replace(box, is_enforced=False), *rest)
    )
    monkeypatch.setattr(Confinement, "chosen", CHOSEN)
    confinement.can_confine.cache_clear()
    yield
    confinement.can_confine.cache_clear()


def test_where_the_decoy_is_reached_a_class_is_refused(tortues, cannot_confine):
    write_all("class", {"ana.py": PYTHON + BOT, "bob.py": PYTHON + BOT})
    check = "check", SHORT, *ONLY_R16
    rank = "tournament", "--games=1", "--timeout=60", "--jobs=1"
    for call in [(*check, "class/*"), (*check, "class", "--class"), (*rank, "class")]:
        run = tortues(*call)
        assert run.status == 2
        assert all(way_out in run.err for way_out in ("WSL", "5.13", "--unconfined"))
        assert tortues(*call, "--unconfined").status == 0
    assert tortues(*check, "class/ana.py").status == 0
    assert tortues(*rank, "class/ana.py", "class/bob.py").status == 0


def test_an_executors_own_machine_must_confine(folder, cannot_confine):
    write("class/ana.py", BOT)
    with ThreadPoolExecutor(1) as executor, pytest.raises(TortuesError, match="unconfined=True"):
        failure_of("class", executor=executor)


@posix_only
def test_a_path_never_enters_the_text_of_a_macos_profile():
    odd = Path('/a") (allow default')
    _, _, profile, *rest = sandbox.confined_command(["./game", "2"], [odd], [Path("/b")])
    assert "/a" not in profile
    assert profile.endswith('(allow file-read-data file-write* (subpath (param "PATH_1")))\n')
    assert rest == ["-D", f"PATH_0={odd}", "-D", "PATH_1=/b", "./game", "2"]
