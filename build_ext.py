"""Compiles csrc/ into the extension ``tortues.race._core``, with cffi.

It first compiles a tiny test extension. If no compiler can, it warns, and tortues is installed with
its Python engine alone. If one can, any error in csrc/ fails the build.

Hatchling runs this file as its build hook. Run directly, it builds the extension in place.
``CC`` chooses the compiler and ``CFLAGS`` adds to its flags.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout
from graphlib import TopologicalSorter
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import IO, Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

ROOT = Path(__file__).resolve().parent
SOURCES = ROOT / "csrc"
PACKAGE = Path("tortues", "race")
MODULE = "tortues.race._core"
WRAPPER = "_core.c"  # the file that cffi writes
PYTHON_HEADERS = Path(sysconfig.get_path("include"))
WINDOWS = sysconfig.get_platform().startswith("win")
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
CFFI = "cffi>=1.17"  # as in pyproject.toml
CFFI_UNSUPPORTED = FREE_THREADED and sys.version_info < (3, 14)
ABI3 = sys.implementation.name == "cpython" and not FREE_THREADED
ABI3_SUFFIX = ".pyd" if os.name == "nt" else ".abi3.so"
EXTENSION = "_core" + (ABI3_SUFFIX if ABI3 else EXTENSION_SUFFIXES[0])
MACROS = [("Py_LIMITED_API", "0x030A0000")] if ABI3 else []
GCC_FLAGS = [  # Clang takes them too
    "-std=c11",
    "-O3",  # at -O2 the lanes are not vectorised, and play ten times slower
    "-ffp-contract=off",  # a fused multiply-add changes the last bits of the odds that bots compare
    "-fno-wrapv",  # Python's own -fwrapv slows down the loops that index arrays
    # Python's own -g makes the lanes slow to compile. CFLAGS=-g keeps the line numbers.
    "-g1" if "-g" in os.environ.get("CFLAGS", "").split() else "-g0",
]
if not WINDOWS:  # a Windows DLL hides its symbols by default
    GCC_FLAGS.append("-fvisibility=hidden")
MSVC_FLAGS = ["/std:c11", "/O2"]
DEFAULT_COMPILER = ""  # the compiler that setuptools picks: on Windows, Visual Studio
CFFI_PART = re.compile(r"/\* cffi: begin \*/(.*?)/\* cffi: end \*/", re.DOTALL)
PROBE = '_Static_assert(1, "C11");\nint probe(void) { return 0; }'

WARNING = (
    "tortues will run on its slower Python engine: {}.\n"
    "tortues utilisera son moteur Python, plus lent : {}."
)
NO_HEADERS = WARNING.format(
    "Python.h is not in {0} (install python3-dev or python3-devel)",
    "Python.h n'est pas dans {0} (installez python3-dev ou python3-devel)",
)
NO_CFFI = WARNING.format(
    "cffi does not support free-threaded Python before 3.14",
    "cffi ne prend pas en charge Python sans GIL avant la version 3.14",
)
NO_COMPILER = WARNING.format("no C compiler works", "aucun compilateur C ne fonctionne")


class CannotBuild(Exception):
    """This machine cannot build any extension."""


def core_sources() -> list[Path]:
    """The C files and headers at any depth, relative to `SOURCES`."""
    return sorted(path.relative_to(SOURCES) for path in SOURCES.rglob("*.[ch]"))


def headers_for_cffi() -> dict[str, str]:
    """The part of each header that Python may use, between ``cffi: begin`` and ``cffi: end``.

    cffi does not follow ``#include``, so each header comes after those that it includes.
    """
    headers = [path for path in core_sources() if path.suffix == ".h"]
    texts = {path.as_posix(): (SOURCES / path).read_text(encoding="utf-8") for path in headers}
    includes = {name: re.findall(r'#include "(.+?)"', text) for name, text in texts.items()}
    declarations = {}
    for name in TopologicalSorter(includes).static_order():
        parts = CFFI_PART.findall(texts[name])
        if parts:
            declarations[name] = "".join(parts)
    return declarations


def compile_in_parallel(compile_one: Callable[[str], str], files: list[str]) -> list[str]:
    """The object file of each C file, with one compiler running on each core."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, files))


def build_with_setuptools(compiler: str, files: list[str], folder: Path) -> Path:
    """Compile and link the C files in `folder`, and return the path of the extension."""
    # Imported late: pip also loads this file just to read the metadata.
    from setuptools import Distribution, Extension
    from setuptools.command.build_ext import build_ext

    class ParallelBuild(build_ext):
        """Setuptools' own --parallel compiles the files of one extension one after the other."""

        def build_extension(self, extension: Extension) -> None:
            def compile_one(file: str) -> str:
                objects: list[str] = self.compiler.compile(
                    [file],
                    output_dir=self.build_temp,
                    macros=list(extension.define_macros),
                    include_dirs=extension.include_dirs,
                    extra_postargs=extension.extra_compile_args,
                )
                return objects[0]

            if not WINDOWS:  # the driver of Visual Studio is not safe in threads
                extension.extra_objects = compile_in_parallel(compile_one, files)
                extension.sources = [WRAPPER]
            super().build_extension(extension)

    if compiler:
        os.environ["CC"] = compiler
    extension = Extension(
        MODULE,
        sources=[WRAPPER, *files],
        include_dirs=["."],
        define_macros=list(MACROS),
        py_limited_api=ABI3,
        extra_compile_args=MSVC_FLAGS if WINDOWS else GCC_FLAGS,
    )
    command = ParallelBuild(Distribution({"ext_modules": [extension]}))
    command.build_lib = "."
    command.build_temp = "."
    previous_folder = Path.cwd()
    os.chdir(folder)  # so that the paths of the object files are short and stay inside it
    try:
        command.ensure_finalized()
        command.run()
        return folder / command.get_ext_fullpath(MODULE)
    finally:
        os.chdir(previous_folder)


def build_with_mingw(compiler: str, files: list[str], folder: Path) -> Path:
    """As `build_with_setuptools`, but running gcc directly, for Windows.

    Setuptools would tie the extension to one version of Python, and misread a quoted ``CC``.
    """
    version = "3" if ABI3 else sysconfig.get_config_var("py_version_nodot")
    flags = [*GCC_FLAGS, "-DNDEBUG", "-I.", f"-I{PYTHON_HEADERS}"]
    flags += [f"-D{name}={value}" for name, value in MACROS]
    # Python's headers may leave these two macros to Visual Studio and to setuptools.
    if sys.maxsize > 2**32:
        flags.append("-DMS_WIN64=")
    if FREE_THREADED:
        flags.append("-DPy_GIL_DISABLED=1")
        version += "t"
    program = Path(shlex.split(compiler, posix=False)[0].strip('"'))
    # gcc needs the DLLs that are beside it.
    env = os.environ | {"PATH": f"{program.parent};{os.environ.get('PATH', '')}"}
    if not str(folder).isascii():  # gcc could not name its temporary files there
        env["TMP"] = os.environ.get("PUBLIC", "")

    def run_compiler(*arguments: str) -> None:
        quoted = subprocess.list2cmdline([*flags, *arguments])
        command = f"{compiler} {os.environ.get('CFLAGS', '')} {quoted}"
        subprocess.run(command, cwd=folder, env=env, check=True)

    def compile_one(file: str) -> str:
        run_compiler("-c", file, "-o", f"{file}.o")
        return f"{file}.o"

    objects = compile_in_parallel(compile_one, [WRAPPER, *files])
    python_library = f"{sys.base_prefix}/python{version}.dll"
    # Static, because Python does not look for MinGW's own DLLs on the PATH.
    run_compiler(*objects, python_library, "-shared", "-static", "-o", EXTENSION)
    return folder / EXTENSION


@contextmanager
def compiled(compiler: str, declarations: str, preamble: str, *sources: Path) -> Iterator[Path]:
    """Build an extension in a temporary folder, and yield its path.

    :param declarations: the C declarations that Python may use.
    :param preamble: the C code at the top of cffi's wrapper.
    :param sources: the other C files and headers, relative to `SOURCES`.
    """
    from cffi import FFI

    ffi = FFI()
    ffi.cdef(declarations)
    ffi.set_source(MODULE, preamble)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with redirect_stdout(None):  # cffi prints the path, which the code page may not have
            ffi.emit_c_code(str(folder / WRAPPER))
        for source in sources:  # MinGW cannot open a path with letters outside the code page
            (folder / source).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(SOURCES / source, folder / source)
        files = [source.as_posix() for source in sources if source.suffix == ".c"]
        compile_with = build_with_mingw if WINDOWS and compiler else build_with_setuptools
        yield compile_with(compiler, files, folder)


@contextmanager
def stderr_redirected(file: IO[str]) -> Iterator[None]:
    """Send the standard error of this process, and of the compilers that it starts, to a file."""
    original = os.dup(2)
    os.dup2(file.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)


def summarise_failure(compiler_output: str, error: Exception) -> str:
    """The most useful line of what the compiler printed, or else of the exception."""
    lines = compiler_output.strip().splitlines()
    if not lines:
        message = str(error) or repr(error)
        # Drop the name of the exception and the long command line.
        lines = re.sub(r"^\w+Error: |Command '.*' (?=returned)", "", message).splitlines()
    for line in lines:
        if "error" in line.lower():
            return line
    return lines[0]


def why_unusable(compiler: str) -> str | None:
    """In one line, why this compiler cannot build an extension. None if it can."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            with stderr_redirected(log), compiled(compiler, "int probe(void);", PROBE):
                return None
        except Exception as error:  # each version of setuptools raises different classes
            log.seek(0)
            return summarise_failure(log.read(), error)


def candidate_compilers() -> list[str]:
    """The compilers to try, in order of preference."""
    chosen = os.environ.get("CC")
    if chosen:
        return [chosen, DEFAULT_COMPILER] if WINDOWS else [chosen]
    others = ["gcc"] if WINDOWS else ["cc", "clang"]
    return [DEFAULT_COMPILER, *(name for name in others if shutil.which(name))]


def find_compiler() -> str:
    """The first compiler that works. Raises `CannotBuild`, with the reasons, if none does."""
    if CFFI_UNSUPPORTED:
        raise CannotBuild(NO_CFFI)
    if not (PYTHON_HEADERS / "Python.h").exists():
        raise CannotBuild(NO_HEADERS.format(PYTHON_HEADERS))
    report = [NO_COMPILER]
    for compiler in candidate_compilers():
        reason = why_unusable(compiler)
        if reason is None:
            return compiler
        name = compiler or sysconfig.get_config_var("CC") or "cl"
        report.append(f"  {name}: {reason}")
    raise CannotBuild("\n".join(report))


def build(directory: Path) -> Path:
    """Compile the extension, put it in `directory` and return its path."""
    target = directory / EXTENSION
    # A running program may have the old one mapped, and a stale one is worse than none.
    target.unlink(missing_ok=True)
    compiler = find_compiler()
    headers = headers_for_cffi()
    declarations = "".join(headers.values())
    preamble = "".join(f'#include "{name}"\n' for name in headers)
    with compiled(compiler, declarations, preamble, *core_sources()) as extension:
        shutil.copy(extension, target)
    return target


class MetadataHook(MetadataHookInterface):
    """Drops the dependency on cffi where cffi cannot be installed."""

    def update(self, metadata: dict[str, Any]) -> None:
        if CFFI_UNSUPPORTED:  # no environment marker can express this condition
            metadata["dependencies"].remove(CFFI)


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    """Adds the extension to a wheel, or builds it in place for an editable install."""

    def dependencies(self) -> list[str]:
        return [] if CFFI_UNSUPPORTED else [CFFI]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        editable = version == "editable"
        try:
            extension = build(ROOT / PACKAGE if editable else Path(self.scratch.name))
        except CannotBuild as warning:
            self.app.display_warning(str(warning))
            return
        if editable:
            return
        build_data["force_include"][str(extension)] = (PACKAGE / EXTENSION).as_posix()
        # A clone may use the installed extension if it has these same sources: see loading.py.
        for source in core_sources():
            copy = PACKAGE / "_csrc" / source
            build_data["force_include"][str(SOURCES / source)] = copy.as_posix()
        tag = self.build_config.builder.get_best_matching_tag()
        if ABI3:
            platform = tag.split("-")[-1]
            tag = f"cp310-abi3-{platform}"
        build_data["tag"] = tag
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


if __name__ == "__main__":
    try:
        print(build(ROOT / PACKAGE))
    except CannotBuild as warning:
        sys.exit(str(warning))
