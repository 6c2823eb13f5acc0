"""Source files and the names in archives are read correctly, whatever system wrote them."""

import io
import tarfile

import pytest
from helpers import archive

from tortues.classroom.compiling.build_directory import IncludeCorrector, _readable_by_compiler
from tortues.classroom.submissions.archives import file_paths_in
from tortues.classroom.submissions.python_source import parse_python

SHORT_NAMES = ["é.c", "à.h", "n°2.c", "Zoé/règles.c", "a.c"]


@pytest.mark.parametrize("encoding", ["cp850", "utf-8"], ids=["Windows", "macOS"])
@pytest.mark.parametrize("name", SHORT_NAMES)
def test_a_zip_need_not_declare_the_encoding_of_its_names(tmp_path, name, encoding):
    # zipfile declares the encoding of any name that is not ASCII, so patch the bytes afterwards.
    encoded = name.encode(encoding)
    placeholder = "@" * len(encoded)
    path = tmp_path / "a.zip"
    path.write_bytes(archive({placeholder: ""}).replace(placeholder.encode(), encoded))
    assert file_paths_in(path) == [tuple(name.split("/"))]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_a_tar_need_not_declare_the_encoding_of_its_names(tmp_path, encoding):
    path = tmp_path / "a.tar"
    with tarfile.open(path, "w", format=tarfile.GNU_FORMAT, encoding=encoding) as tar:
        for name in SHORT_NAMES:
            tar.addfile(tarfile.TarInfo(name), io.BytesIO())
    assert file_paths_in(path) == [tuple(name.split("/")) for name in SHORT_NAMES]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_a_python_file_need_not_declare_its_encoding(encoding):
    (assignment,) = parse_python("été = 'cœur'\n".encode(encoding), "a.py").body
    assert assignment.value.value == "cœur"


def test_a_python_file_may_declare_its_encoding():
    source = "# coding: cp850\nword = 'été'\n".encode("cp850")
    (assignment,) = parse_python(source, "a.py").body
    assert assignment.value.value == "été"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_c_saved_as_unicode_by_notepad_is_compiled_as_utf_8(encoding):
    assert _readable_by_compiler("// été\r\n".encode(encoding)) == "// été\n".encode()


def test_c_in_windows_1252_keeps_the_length_of_its_strings():
    code = 'char word[4] = "été";'.encode("cp1252")
    assert _readable_by_compiler(code) == code


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_an_include_may_name_a_header_with_an_accent(tmp_path, encoding):
    header = tmp_path / "Noël.h"
    header.touch()
    includes = IncludeCorrector([header], is_system_header=lambda name: False)
    corrected = includes.correct('#include "Noël.h"'.encode(encoding), tmp_path / "a.c")
    assert corrected == '#include "Noël.h"'.encode()
