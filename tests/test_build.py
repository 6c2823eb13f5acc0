"""The build, on a project whose core is one line of C."""

import os
import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec

import pytest
from helpers import ROOT, english, needs_c, posix_only, python, write

pytestmark = pytest.mark.skipif(
    not all(map(find_spec, ("hatchling", "setuptools"))), reason="needs hatchling and setuptools"
)
needs_gcc = pytest.mark.skipif(not shutil.which("gcc"), reason="no gcc")
WARNING = "slower Python engine"
ASK = (
    "import tortues.race.native.loading as m; core = m.load_core(); print(core and core.lib.one())"
)


@pytest.fixture
def project(tmp_path):
    clone = tmp_path / "clone"
    for name in ("build_ext.py", "pyproject.toml", "README.md", "tortues/race/native/loading.py"):
        write(clone / name, (ROOT / name).read_text(encoding="utf-8"))
    write(clone / "tortues/__init__.py", '__version__ = "1"')
    write(clone / "csrc/tortues.h", "/* cffi: begin */ int one(void); /* cffi: end */\n")
    write(clone / "csrc/one.c", "int one(void) { return 1; }\n")
    return clone


def build(project, before="", **environment):
    code = f"{before}\nimport hatchling.build; hatchling.build.build_wheel('dist')"
    return subprocess.run(
        [sys.executable, "-c", code],
        cwd=project,
        env=english(**environment),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def assert_falls_back(project, cause, before="", **environment):
    write(project / "tortues/race/_core.abi3.so", "stale")
    write(project / "tortues/race/_core.pyd", "stale")
    done = build(project, before, **environment)
    assert (done.returncode, done.stdout.count(WARNING)) == (0, 1), done.stdout
    assert done.stdout.count(cause) == 1
    with zipfile.ZipFile(project / "dist/tortues-1-py3-none-any.whl") as wheel:
        assert not any("_core" in name for name in wheel.namelist())


@posix_only
def test_no_compiler_gives_a_pure_wheel(project):
    assert_falls_back(project, "no C compiler works", CC="no-such-compiler")


@posix_only
def test_a_stub_is_no_compiler(project, tmp_path):
    stub = write(tmp_path / "cc", "#!/bin/sh\necho No developer tools were found >&2\nexit 1\n")
    os.chmod(stub, 0o755)
    assert_falls_back(project, "No developer tools", CC=stub)


def test_missing_headers_are_named(project):
    elsewhere = "import sysconfig; sysconfig.get_path = lambda *_, **__: 'nowhere'"
    assert_falls_back(project, "Python.h is not in nowhere", elsewhere)


@needs_c
def test_an_error_in_our_own_c_fails_the_build(project):
    write(project / "csrc/one.c", "#error our own\n")
    done = build(project)
    if WARNING in done.stdout:
        pytest.skip("the core was built on another machine")
    assert done.returncode != 0
    assert "our own" in done.stdout


@needs_c
@needs_gcc
def test_a_clone_borrows_only_an_extension_built_from_its_own_sources(project, tmp_path):
    write(project / "csrc/one.c", "int one(void) { return ONE; }\n")
    done = build(project, CC=f'"{shutil.which("gcc")}" -DONE=1')
    assert (done.returncode, WARNING in done.stdout) == (0, False), done.stdout
    (wheel,) = project.glob("dist/*.whl")
    assert not wheel.name.endswith("-any.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    ask = f"import sys; sys.path.append({str(tmp_path / 'site')!r}); {ASK}"
    assert python(ask, cwd=project) == "1"
    write(project / "csrc/one.c", "int one(void) { return 2; }\n")
    assert python(ask, cwd=project) == "None"


@needs_c
@needs_gcc
def test_sources_in_folders_are_compiled_and_kept_under_their_own_paths(project, tmp_path):
    """Two files may have the same name, and an include is found from csrc/."""
    write(project / "csrc/parts/parts.h", "int three(void);\nint two(void);\n")
    write(project / "csrc/parts/part.c", "int three(void) { return 3; }\n")
    write(project / "csrc/other/part.c", '#include "parts/parts.h"\nint two(void) { return 2; }\n')
    one = '#include "parts/parts.h"\nint one(void) { return three() - two(); }\n'
    write(project / "csrc/one.c", one)
    done = build(project, CC=f'"{shutil.which("gcc")}"')
    assert done.returncode == 0, done.stdout
    (wheel,) = project.glob("dist/*.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    assert (tmp_path / "site/tortues/race/_csrc/parts/parts.h").exists()
    assert (tmp_path / "site/tortues/race/_csrc/other/part.c").exists()
    ask = f"import sys; sys.path.append({str(tmp_path / 'site')!r}); {ASK}"
    assert python(ask, cwd=project) == "1"
