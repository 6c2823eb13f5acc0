"""Build a student's C files with the harness."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

from tortues import files
from tortues.check.questions import FUNCTIONS
from tortues.errors import TortuesError
from tortues.supervisor.child import Child
from tortues.supervisor.machine import MachineFault, fault, machine_faults, require_room
from tortues.supervisor.scratch import scratch_folder
from tortues.words import checking, printable

HARNESS = Path(__file__).with_name("harness.c")
SANITIZER_OPTIONS = {
    # A leak breaks no rule, and the rest keeps a chatty or greedy program fast.
    "ASAN_OPTIONS": "detect_leaks=0:check_printf=0:quarantine_size_mb=16:malloc_context_size=0"
}
# With wide address randomisation, Linux may put a PIE where the sanitizer keeps its own memory.
_NO_PIE = ("-fno-pie", "-no-pie") if sys.platform == "linux" else ()
_SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", *_NO_PIE)
_COMPILERS_FAULT = re.compile(
    "No space left|Too many open files|Killed signal|internal compiler error|out of memory"
)
_SECONDS = 60


def find_compiler() -> tuple[str, ...]:
    if chosen := os.environ.get("CC", "").strip():
        command = [chosen] if shutil.which(chosen) else _words_of(chosen)
        if not (found := shutil.which(command[0])):
            raise MachineFault(checking.BAD_CC(command=printable(chosen)))
        return (os.path.abspath(found), *command[1:])
    for name in ("cc", "gcc", "clang"):
        if found := shutil.which(name):
            return (found,)
    raise MachineFault(checking.NO_COMPILER)


def _words_of(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if os.name == "nt" else words.escape  # where a backslash is part of a path
    try:
        return list(words)
    except ValueError:
        return [command]


def _errors_of(command: Sequence[object], folder: Path) -> str | None:
    """Run a command. Returns None if it succeeds, and otherwise what it printed.

    Paths are relative, since on Windows GCC cannot spell letters outside the code page.
    """
    env = SANITIZER_OPTIONS | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), os.curdir)
    if os.name == "nt":
        env["PATH"] = f"{os.path.dirname(str(command[0]))};{os.environ.get('PATH', '')}"  # its DLLs
        if not str(folder).isascii():  # it makes TMP absolute
            env["TMP"] = os.environ.get("PUBLIC", os.curdir)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with (
        machine_faults(),
        closing(Child(list(map(str, command)), env, cwd=folder, **streams)) as child,
    ):
        child.watch(lambda used: used.seconds > _SECONDS)
        output = child.process.communicate()[0].decode(errors="replace")
    if child.objection:
        raise TortuesError(checking.SLOW_COMPILER(seconds=_SECONDS))
    if child.process.returncode == 0:
        return None
    if child.was_killed:
        raise fault(checking.BROKEN_COMPILER(output=child.ending()))
    return "\n".join(printable(line[:500]) for line in output.expandtabs().splitlines()[:60])


def _probe(compiler: Sequence[str]) -> str | None:
    """What goes wrong when a program that is surely right is built and run."""
    with scratch_folder() as folder:
        (folder / "probe.c").write_text("#include <stdio.h>\nint main(void) { return 0; }\n")
        errors = _errors_of([*compiler, "probe.c", "-o", "probe.exe"], folder)
        return _errors_of([folder / "probe.exe"], folder) if errors is None else errors


@cache
def _sanitizers(compiler: tuple[str, ...]) -> tuple[str, ...]:
    """The sanitizers' flags, if a program built with them runs here."""
    return _SANITIZE if _probe([*compiler, *_SANITIZE]) is None else ()


def _refusal(compiler: Sequence[str], errors: str, folder: Path) -> TortuesError:
    """A student is blamed only if the compiler can build something else."""
    require_room(folder)
    own_errors = errors if _COMPILERS_FAULT.search(errors) else _probe(compiler)
    if own_errors is not None:
        return fault(checking.BROKEN_COMPILER(output=own_errors))
    return TortuesError(checking.DOES_NOT_COMPILE(output=errors))


def build(sources: Sequence[Path], root: Path, original: Path) -> Path:
    """Compile sources in a scratch copy, and return the program, which is put beside it."""
    compiler = find_compiler()
    sanitizers = _sanitizers(compiler)
    cc = [*compiler, "-g", *sanitizers]
    folders = {root, *(header.parent for header in files.sources_in(root, ".h"))}
    includes = [f"-iquote{folder.relative_to(root)}" for folder in sorted(folders)]

    objects = []
    for number, source in enumerate(_not_included(sources)):
        objects.append(f"../{number}.o")
        if b"\0" in (data := source.read_bytes())[:4]:  # Notepad saved it as UTF-16
            source.write_text(files.decoded(data), encoding="utf-8")
        # The student's own main gets out of the way. Warnings would only bury the errors.
        flags = [
            "-w",
            f"-Dmain=student_main_{number}",
            *includes,
            f"-iquote{original}",
            "-xc",
            "-c",
        ]
        name = os.path.join(os.curdir, source.relative_to(root))
        if (errors := _errors_of([*cc, *flags, name, "-o", objects[-1]], root)) is not None:
            raise _refusal(compiler, errors, root)

    shutil.copy(HARNESS, root.parent)

    def link(functions: Sequence[str]) -> str | None:
        has = [f"-DHAS_{n}={int(name in functions)}" for n, name in enumerate(FUNCTIONS)]
        flags = ["-O1", f"-DSANITIZED={int(bool(sanitizers))}", *has]
        return _errors_of([*cc, *flags, "../harness.c", *objects, "-lm", "-o../program.exe"], root)

    # Only the linker knows for sure which functions exist.
    if link(FUNCTIONS) is not None:
        errors = link([name for name in FUNCTIONS if link([name]) is None])
        if errors is not None:
            raise _refusal(compiler, errors, root)
    return root.parent / "program.exe"


def _not_included(sources: Sequence[Path]) -> list[Path]:
    """Beginners ``#include`` C files, which must then not be compiled a second time."""
    text = "\n".join(files.decoded(files.read_bytes(source)) for source in sources)
    included = re.findall(r'^\s*#\s*include\s*"(?:.*[/\\])?(.*?)"', text, re.MULTILINE)
    return [source for source in sources if source.name not in included] or list(sources)
