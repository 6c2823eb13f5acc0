"""Makes the name of a file from another system usable on this one."""

import re
import unicodedata
import zlib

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
