"""What a student's program may read and write, and the environment that it gets.

    sandbox = python_sandbox(is_enforced=True).inside(scratch)
    child = SupervisedProcess(command, sandbox=sandbox, cwd=scratch)

The child gets its own home, temporary folder and variables on every system. If the sandbox is
enforced, `landlock` or ``sandbox-exec`` also refuses it every other file, and the network.
"""

import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tortues.classroom.messages import running
from tortues.common.machine import MachineFault
from tortues.common.messages import printable

PACKAGE_FOLDER = Path(__file__).parents[2]

# The variables that any program may need in order to start, or to read text as tortues does.
_SYSTEM_VARIABLES = re.compile(
    r"LANG|LC_\w+|TZ|(DY)?LD_LIBRARY_PATH"
    r"|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|NUMBER_OF_PROCESSORS|PROCESSOR_ARCHITECTURE"
)
_PYTHON_VARIABLES = re.compile(r"PYTHONHOME|PYTHONUTF8|OMP_NUM_THREADS|OPENBLAS_\w+")
# A prefix such as ~/.local, or a project made with "python -m venv .", holds personal files too.
_PARTS_OF_AN_INSTALLATION = re.compile(
    r"s?bin|lib(32|64|exec)?|include|pyvenv\.cfg|Python|Resources"
    r"|\w+-(\w+-)?(linux|darwin)[-\w.]*"  # a toolchain's own folder, as in x86_64-conda-linux-gnu
)
_SYSTEM_PATHS = (
    *("/etc", "/usr/share", "/usr/local/share", "/proc", "/sys", "/dev/random", "/dev/urandom"),
    *("/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew"),
    *("/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot", "/Library"),  # macOS
    *("/Applications", "/private/var/db", "/private/var/select"),
    *("/opt/homebrew", "/opt/local", "/usr/local/Cellar"),
)
_HARMLESS_DEVICES = (Path("/dev/null"), Path("/dev/zero"))


@dataclass(frozen=True)
class Sandbox:
    """Each path stands for a file, or for a folder with all that is in it. It may not exist."""

    is_enforced: bool
    readable: tuple[Path, ...] = ()
    writable: tuple[Path, ...] = ()
    env: Mapping[str, str] = field(default_factory=dict)
    may_chmod: bool = False  # a linker must, to make a program

    def allowing(self, *, read: Iterable[Path] = (), write: Iterable[Path] = ()) -> "Sandbox":
        return replace(self, readable=(*self.readable, *read), writable=(*self.writable, *write))

    def require_hidden(self, private: Iterable[Path]) -> None:
        """Raise MachineFault if one of these lies under a path that the program is given."""
        if not self.is_enforced:
            return
        given = {_real(path): path for path in (*_system_paths(), *self.readable, *self.writable)}
        for path in private:
            real = Path(os.path.realpath(path))
            for holder in (real, *real.parents):
                if holder in given:
                    names = {"path": printable(path), "given": printable(given[holder])}
                    raise MachineFault(running.EXPOSED(**names))

    def inside(self, folder: Path) -> "Sandbox":
        """Let it write in a folder, and make its home and its temporary folder there."""
        self.require_hidden([Path(tempfile.gettempdir())])  # which has the others' folders too
        home = folder / "home"
        temporary = folder / "tmp"
        home.mkdir(exist_ok=True)
        temporary.mkdir(exist_ok=True)
        env = {
            **self.env,
            **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home)),
            **dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(temporary)),
        }
        return replace(self.allowing(write=[folder]), env=env)

    def start(
        self, command: Sequence[str], env: Mapping[str, str], options: Mapping[str, Any]
    ) -> subprocess.Popen[bytes]:
        """Like `subprocess.Popen`. `env` is added to the sandbox's own variables."""
        readable = (*_system_paths(), *self.readable)
        writable = (*_HARMLESS_DEVICES, *self.writable)
        environment = {
            "PATH": _search_path(readable),
            **inherited(_SYSTEM_VARIABLES),
            **self.env,
            **env,
        }
        if self.is_enforced and sys.platform == "linux":
            from tortues.classroom.processes import landlock  # its binding is for Linux only

            def start_child() -> subprocess.Popen[bytes]:
                if not self.may_chmod:
                    landlock.freeze_metadata()
                return subprocess.Popen(command, env=environment, **options)

            return landlock.call_confined(start_child, readable, writable)
        if self.is_enforced and sys.platform == "darwin":
            command = confined_command(command, readable, writable)
        return subprocess.Popen(command, env=environment, **options)


def python_sandbox(*, is_enforced: bool) -> Sandbox:
    """For this Python, with tortues and the other installed packages."""
    libraries = _library_folders(tuple(sys.path))
    env = {
        **inherited(_PYTHON_VARIABLES),
        # With another home, Python would not find the packages of "pip install --user".
        "PYTHONPATH": os.pathsep.join(map(str, libraries)),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    readable = (
        Path(sys.executable),
        *installation(Path(sys.prefix)),
        *installation(Path(sys.base_prefix)),
        *libraries,
        PACKAGE_FOLDER,
    )
    return Sandbox(is_enforced, readable, env=env)


def inherited(names: re.Pattern[str]) -> dict[str, str]:
    """Those of this process's environment variables whose names match."""
    return {name: value for name, value in os.environ.items() if names.fullmatch(name)}


@cache
def installation(prefix: Path) -> tuple[Path, ...]:
    """The programs, libraries and headers under a prefix such as ``/usr``."""
    return tuple(
        path for path in prefix.glob("*") if _PARTS_OF_AN_INSTALLATION.fullmatch(path.name)
    )


@lru_cache(256)
def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


@cache
def _system_paths() -> tuple[Path, ...]:
    paths = [Path(path) for path in _SYSTEM_PATHS if os.path.exists(path)]
    for prefix in ("/", "/usr", "/usr/local"):  # not all of /usr: CI jobs work in /usr/src
        paths += installation(Path(prefix))
    return tuple(paths)


@cache
def _library_folders(import_path: tuple[str, ...]) -> tuple[Path, ...]:
    """The standard library and the folders of installed packages, but not the user's own."""
    standard = Path(sysconfig.get_path("stdlib"))
    folders = [Path(entry) for entry in import_path if os.path.isabs(entry)]
    return tuple(
        folder
        for folder in dict.fromkeys(folders)
        if folder.is_relative_to(standard)
        or folder.name in ("site-packages", "dist-packages")
        or any(folder.glob("*.dist-info"))
    )


def _search_path(readable: Sequence[Path]) -> str:
    """``PATH``, without the user's own folders. Windows needs them all, to find DLLs."""
    folders = os.get_exec_path()
    if os.name != "nt":
        allowed = set(map(str, readable))
        folders = [folder for folder in folders if folder in allowed] or [os.defpath]
    return os.pathsep.join(folders)


# Enforces a sandbox on macOS, with ``sandbox-exec``.
#
# This has never run on a Mac. The self-test in `confinement` decides whether it is used.


# Where two rules apply, the later one wins. The dynamic loader reads the root folder.
_BASE_PROFILE = """\
(version 1)
(allow default)
(deny network* signal process-info* file-read-data file-write*)
(allow signal process-info* (target same-sandbox))
(allow file-read-data (literal "/"))
(allow file-read-data file-write-data (subpath "/dev/fd"))
"""


def confined_command(
    command: Sequence[str], readable: Sequence[Path], writable: Sequence[Path]
) -> list[str]:
    """The paths are parameters of the profile, so that no character in them needs an escape."""
    rules = [("file-read-data", path) for path in readable]
    rules += [("file-read-data file-write*", path) for path in writable]
    profile = _BASE_PROFILE
    parameters = []
    for number, (rights, path) in enumerate(rules):
        profile += f'(allow {rights} (subpath (param "PATH_{number}")))\n'
        parameters += ["-D", f"PATH_{number}={os.path.realpath(path)}"]
    return ["/usr/bin/sandbox-exec", "-p", profile, *parameters, *command]
