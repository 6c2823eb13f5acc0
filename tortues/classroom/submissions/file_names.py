"""The names of files from another system: which are a tool's, and how to make one usable."""

import re
import unicodedata
import zlib
from collections.abc import Sequence

# Makes the name of a file from another system usable on this one.


_FORBIDDEN_ON_WINDOWS = re.compile(
    r"""
      [\0-\x1f<>:"|?*]                            # these characters
    | [. ]$                                       # a final dot or space
    | ^(?=(con|nul|aux|prn|com\d|lpt\d)(\.|$))    # the name of a device
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MAX_NAME_BYTES = 240  # file systems allow 255
_KEPT_END_BYTES = 40


def composed(name: str) -> str:
    """A name as it is typed in source code. macOS stores "é" as "e" and then an accent."""
    return unicodedata.normalize("NFC", name)


def safe_parts(path: str) -> tuple[str, ...]:
    names = [name for name in re.split(r"[/\\]", composed(path)) if name not in ("", ".", "..")]
    if not names:
        return ("_",)
    return tuple(_shortened(_FORBIDDEN_ON_WINDOWS.sub("_", name)) for name in names)


def _shortened(name: str) -> str:
    """Cut out the middle of a long name. Its start may name a student, and its end is its type."""
    encoded = name.encode(errors="replace")
    if len(encoded) <= _MAX_NAME_BYTES:
        return name
    checksum = f"~{zlib.crc32(encoded):08x}~".encode()  # so that different names stay different
    start = encoded[: _MAX_NAME_BYTES - len(checksum) - _KEPT_END_BYTES]
    return (start + checksum + encoded[-_KEPT_END_BYTES:]).decode(errors="ignore")


# Tells a student's files from those that tools leave in a project, such as ``.git``.


_TOOL_FOLDER = re.compile(
    r"\.[^.].*|__MACOSX|__pycache__|__pypackages__|site-packages|node_modules|CMakeFiles", re.DOTALL
)
_TOOL_FILE = re.compile(r"\._.*|\.DS_Store|Thumbs\.db|desktop\.ini", re.DOTALL)
VENV_MARKER = "pyvenv.cfg"
# A student's files may be beside these, after "python -m venv ." in the project's own folder.
_VENV_ENTRIES = {VENV_MARKER, ".gitignore", "bin", "scripts", "lib", "lib64", "include", "share"}


def is_tool_folder(name: str) -> bool:
    """A student's name may start with a dot too."""
    return bool(_TOOL_FOLDER.fullmatch(name)) and "_assignsubmission_" not in name


def is_tool_file(name: str) -> bool:
    return bool(_TOOL_FILE.fullmatch(name))


def is_part_of_venv(name: str) -> bool:
    """Whether an entry beside a `VENV_MARKER` belongs to the virtual environment."""
    return name.lower() in _VENV_ENTRIES


class ToolPaths:
    """Says which of an archive's paths were made by tools. Each path is a tuple of names.

    >>> tools = ToolPaths([("env", "pyvenv.cfg"), ("env", "bin", "pip"), ("bin", "game.py")])
    >>> ("env", "bin", "pip") in tools, ("bin", "game.py") in tools
    (True, False)
    """

    def __init__(self, paths: Sequence[tuple[str, ...]]) -> None:
        self._venvs = {path[:-1] for path in paths if path[-1] == VENV_MARKER}

    def __contains__(self, path: tuple[str, ...]) -> bool:
        *folders, name = path
        if is_tool_file(name) or any(map(is_tool_folder, folders)):
            return True
        return any(
            path[:depth] in self._venvs and is_part_of_venv(path[depth])
            for depth in range(1, len(path))
        )
