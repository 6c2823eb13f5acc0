"""The layout of csrc/, and the build, which is tested on a project with one line of C."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from graphlib import TopologicalSorter
from importlib.util import find_spec

import pytest
from helpers import ROOT, english, needs_c, posix_only, python, write

pytestmark = pytest.mark.skipif(
    not all(map(find_spec, ("hatchling", "setuptools"))), reason="needs hatchling and setuptools"
)
needs_gcc = pytest.mark.skipif(not shutil.which("gcc"), reason="no gcc")
WARNING = "slower Python engine"
CSRC = ROOT / "csrc"
# A folder of csrc/ may include only itself and those before it.
C_LAYERS = [".", "binding", "bots", "lanes", "search", "batch"]


def includes_of(path):
    return [CSRC / name for name in re.findall(r'#include "(.+?)"', path.read_text("utf-8"))]


def layer_of(path):
    return C_LAYERS.index(path.parent.relative_to(CSRC).as_posix())


@needs_gcc
def test_every_header_compiles_alone():
    headers = [path.relative_to(CSRC).as_posix() for path in CSRC.rglob("*.h")]
    command = ["gcc", "-std=c11", "-I.", "-Werror", "-fsyntax-only", "-xc", *headers]
    done = subprocess.run(command, cwd=CSRC, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr


def test_a_c_folder_includes_only_earlier_folders():
    for path in CSRC.rglob("*.[ch]"):
        for header in includes_of(path):
            assert layer_of(header) <= layer_of(path), f"{path} includes {header}"


def test_no_c_files_call_one_another_in_a_circle():
    texts = {path: path.read_text("utf-8") for path in CSRC.rglob("*.c")}
    defined_in = {}
    for path, text in texts.items():
        for function in re.findall(r"^(?!static)\w.*?\b(tt_\w+)\(", text, re.MULTILINE):
            defined_in[function] = path
    assert defined_in["tt_move_turtle"] == CSRC / "board.c"

    calls = TopologicalSorter()
    for path, text in texts.items():
        for function in re.findall(r"\b(tt_\w+)\(", text):
            if function in defined_in and defined_in[function] != path:
                calls.add(path, defined_in[function])
    calls.prepare()  # raises CycleError, which names the files


def call_core(project, site):
    """What the C function ``one`` returns in the clone, or "None" if no extension is loaded."""
    code = f"""
import sys
sys.path.append({str(site)!r})
from tortues.race.native.loading import load_core
core = load_core()
print(None if core is None else core.lib.one())
"""
    return python(code, cwd=project)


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
    """Build a wheel in a new process, which first runs the code `before`."""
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
    assert done.returncode == 0, done.stdout
    assert done.stdout.count(WARNING) == 1, done.stdout
    assert done.stdout.count(cause) == 1
    with zipfile.ZipFile(project / "dist/tortues-1-py3-none-any.whl") as wheel:
        assert not any("_core" in name for name in wheel.namelist())


@posix_only
def test_no_compiler_gives_a_pure_wheel(project):
    assert_falls_back(project, "no C compiler works", CC="no-such-compiler")


@posix_only
def test_a_compiler_that_always_fails_gives_a_pure_wheel(project, tmp_path):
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
def test_a_clone_uses_an_installed_extension_only_if_the_sources_are_the_same(project, tmp_path):
    write(project / "csrc/one.c", "int one(void) { return ONE; }\n")
    done = build(project, CC=f'"{shutil.which("gcc")}" -DONE=1')
    assert done.returncode == 0, done.stdout
    assert WARNING not in done.stdout
    (wheel,) = project.glob("dist/*.whl")
    assert not wheel.name.endswith("-any.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    assert call_core(project, tmp_path / "site") == "1"
    write(project / "csrc/one.c", "int one(void) { return 2; }\n")
    assert call_core(project, tmp_path / "site") == "None"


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
    assert call_core(project, tmp_path / "site") == "1"
