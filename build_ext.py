"""Compile the C core with cffi.

Hatchling runs this as its build hook. Run directly, it builds the extension in place.
``CC`` chooses the compiler and ``CFLAGS`` adds to its flags.
"""

import os
import shlex
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from cffi import FFI
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parent
SOURCES = ROOT / "csrc"
PACKAGE = Path("tortues", "race")
MSVC = sysconfig.get_platform().startswith("win")
NO_COMPILER = "no C compiler found: tortues will run on its slower Python engine"


def find_compiler() -> bool:
    """Whether there is a compiler. If it is not the one that built Python, this sets ``CC``."""
    if not MSVC:
        chosen = os.environ.get("CC")
        if shutil.which(shlex.split(chosen or sysconfig.get_config_var("CC") or "cc")[0]):
            return True
        other = None if chosen else shutil.which("cc") or shutil.which("clang")
        if other:
            os.environ["CC"] = shlex.quote(other)
        return other is not None
    # Visual Studio is not on the PATH, and only setuptools knows where to look for it.
    from setuptools._distutils.ccompiler import new_compiler
    from setuptools.errors import PlatformError

    try:
        new_compiler().initialize()
    except PlatformError:
        return False
    return True


def declarations() -> str:
    """The part of the header that Python may call."""
    header = (SOURCES / "tortues.h").read_text(encoding="utf-8")
    return header.split("/* cffi: begin */")[1].split("/* cffi: end */")[0]


def build(directory: Path) -> Path:
    """Compile the extension, put it in `directory` and return its path."""
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").exists():
        sys.exit(f"Python.h is not in {headers}: install python3-dev or python3-devel")
    ffi = FFI()
    ffi.cdef(declarations())
    ffi.set_source(
        "tortues.race._core",
        '#include "tortues.h"',
        sources=sorted(str(source) for source in SOURCES.glob("*.c")),
        include_dirs=[str(SOURCES)],
        define_macros=[("Py_LIMITED_API", "0x030A0000")],
        py_limited_api=True,
        # The lanes need -O3 to be vectorised.
        extra_compile_args=["/std:c11", "/O2"] if MSVC else ["-std=c11", "-O3"],
    )
    target = directory / ("_core.pyd" if MSVC else "_core.abi3.so")
    with tempfile.TemporaryDirectory() as scratch:
        built = ffi.compile(tmpdir=scratch)
        target.unlink(missing_ok=True)  # a running program may have the old one mapped
        shutil.copy(built, target)
    return target


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    scratch: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not find_compiler():
            self.app.display_warning(NO_COMPILER)
        elif version == "editable":
            build(ROOT / PACKAGE)
        else:
            self.scratch = tempfile.TemporaryDirectory()
            extension = build(Path(self.scratch.name))
            platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
            build_data["force_include"][str(extension)] = (PACKAGE / extension.name).as_posix()
            build_data["pure_python"] = False
            build_data["tag"] = f"cp310-abi3-{platform}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.scratch:
            self.scratch.cleanup()


if __name__ == "__main__":
    if not find_compiler():
        sys.exit(NO_COMPILER)
    print(build(ROOT / PACKAGE))
