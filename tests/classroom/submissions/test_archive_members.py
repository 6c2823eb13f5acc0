"""What newer versions of Python read in a zip. .ci/pythons runs this on the newest."""

import io
import struct
import zipfile
import zlib
from pathlib import Path

import pytest
from helpers import write

from tortues.classroom.submissions.archive_members import BadArchive, open_members


def test_a_name_with_winrars_unicode_field_keeps_its_accents(folder):
    legacy = "RÈGLES.h".encode("cp850")
    field = struct.pack("<BL", 1, zlib.crc32(legacy)) + "RÈGLES.h".encode()
    entry = zipfile.ZipInfo("R?GLES.h")
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(entry, "")
    path = Path(write("a.zip", data.getvalue().replace(b"R?GLES.h", legacy)))
    with open_members(path) as members:
        assert [member.parts for member in members] == [("RÈGLES.h",)]


@pytest.mark.parametrize("method", ["DEFLATED", "BZIP2", "LZMA", "ZSTANDARD"])
def test_a_damaged_member_is_named_whatever_its_compression(folder, method):
    if not hasattr(zipfile, f"ZIP_{method}"):
        pytest.skip("this Python lacks that compression")
    with zipfile.ZipFile("a.zip", "w", getattr(zipfile, f"ZIP_{method}")) as archive:
        archive.writestr("game.c", "".join(map(str, range(999))))
    data = bytearray(Path("a.zip").read_bytes())
    data[36:60] = b"\xff" * 24  # the first bytes after the header
    with open_members(Path(write("a.zip", bytes(data)))) as members:
        (member,) = members
        with pytest.raises(BadArchive, match=r"game\.c.*damaged"):
            member.extract(folder)
