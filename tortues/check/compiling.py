"""Build a student's C files with the harness."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tortues import files
from tortues.check.questions import FUNCTIONS
from tortues.errors import TortuesError
from tortues.supervisor import child as processes
from tortues.words import checking, printable

HARNESS = Path(__file__).with_name("harness.c")
SANITIZER_OPTIONS = {
    # A leak breaks no rule, and the rest keeps a chatty or greedy program fast.
    "ASAN_OPTIONS": "detect_leaks=0:check_printf=0:quarantine_size_mb=16:malloc_context_size=0"
}
_SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_SECONDS = 60


def find_compiler() -> tuple[str, ...]:
    if chosen := os.environ.get("CC", "").strip():
        command = [chosen] if shutil.which(chosen) else shlex.split(chosen, posix=os.name != "nt")
        if not (found := shutil.which(command[0])):
            raise TortuesError(checking.BAD_CC(command=printable(chosen)))
        return (os.path.abspath(found), *command[1:])
    for name in ("cc", "gcc", "clang"):
        if found := shutil.which(name):
            return (found,)
    raise TortuesError(checking.NO_COMPILER)


def _errors_of(command: Sequence[object], folder: Path) -> str | None:
    """Run a command. Returns None if it succeeds, and otherwise what it printed."""
    child = processes.start(
        list(map(str, command)),
        SANITIZER_OPTIONS,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    try:
        output = child.communicate(timeout=_SECONDS)[0]
    except subprocess.TimeoutExpired:
        raise TortuesError(checking.SLOW_COMPILER(seconds=_SECONDS)) from None
    finally:
        processes.kill(child)
    if child.returncode == 0:
        return None
    lines = output.decode(errors="replace").expandtabs().splitlines()
    return "\n".join(printable(line[:500]) for line in lines[:60])


@cache
def _sanitizers(compiler: tuple[str, ...]) -> tuple[str, ...]:
    """The sanitizers' flags, if a program built with them runs here."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "probe.c").write_text("int main(void) { return 0; }\n")
        steps = [*compiler, *_SANITIZE, "probe.c", "-o", "probe.exe"], [folder / "probe.exe"]
        return _SANITIZE if all(_errors_of(step, folder) is None for step in steps) else ()


def build(sources: Sequence[Path], submission: Path, scratch: Path) -> Path:
    """Compile the sources of a file or a folder, and return the program."""
    compiler = find_compiler()
    sanitizers = _sanitizers(compiler)
    cc = [*compiler, "-g", *sanitizers]
    root = submission if submission.is_dir() else submission.parent
    headers = files.sources_in(submission, ".h")
    includes = [f"-iquote{folder}" for folder in sorted({root, *(h.parent for h in headers)})]

    objects = []
    for number, source in enumerate(_not_included(sources)):
        objects.append(scratch / f"{number}.o")
        # The student's own main gets out of the way. Warnings would only bury the errors.
        flags = ["-w", f"-Dmain=student_main_{number}", *includes, "-x", "c", "-c"]
        errors = _errors_of(
            [*cc, *flags, _readable(source, root, scratch), "-o", objects[-1]], root
        )
        if errors is not None:
            raise TortuesError(checking.DOES_NOT_COMPILE(output=errors))

    program = scratch / "program.exe"

    def link(functions: Sequence[str]) -> str | None:
        has = [f"-DHAS_{n}={int(name in functions)}" for n, name in enumerate(FUNCTIONS)]
        flags = ["-O1", f"-DSANITIZED={int(bool(sanitizers))}", *has]
        return _errors_of([*cc, *flags, HARNESS, *objects, "-lm", "-o", program], scratch)

    # Only the linker knows for sure which functions exist.
    if link(FUNCTIONS) is not None:
        errors = link([name for name in FUNCTIONS if link([name]) is None])
        if errors is not None:
            raise TortuesError(checking.DOES_NOT_COMPILE(output=errors))
    return program


def _not_included(sources: Sequence[Path]) -> list[Path]:
    """Beginners ``#include`` C files, which must then not be compiled a second time."""
    text = "\n".join(files.decoded(files.read_bytes(source)) for source in sources)
    included = re.findall(r'^\s*#\s*include\s*"(?:.*[/\\])?(.*?)"', text, re.MULTILINE)
    return [source for source in sources if source.name not in included] or list(sources)


def _readable(source: Path, root: Path, scratch: Path) -> str:
    """A short path to the source, or to a UTF-8 copy of one that Notepad saved as UTF-16."""
    data = files.read_bytes(source)
    if b"\0" not in data[:4]:
        return os.path.join(os.curdir, source.relative_to(root))
    copy = scratch / source.name
    copy.write_text(files.decoded(data), encoding="utf-8")
    return str(copy)
