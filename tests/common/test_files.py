"""Decoding the text files that people save with any editor."""

import codecs

import pytest

from tortues.common import files

C_SOURCE = "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n"
TEXTS = {
    "empty": "",
    "one letter": "é",
    "two accents": "éé",
    "a name": "Zoé\n",
    "a header's name": "Noël.h",
    "tiny C": "int é;",
    "tiny Python": "x = 'œ'\n",
    "colour codes": "\x1b[31mrouge é\x1b[0m",
    "a wrong declaration": "# coding: latin-1\nprix = '5 €'\n",
    "French punctuation": "// À côté du cœur : « été », 20 °C…\r\n" + C_SOURCE,
    "a saved game": '{"format": "tortues", "seats": ["human:Zoé"]}',
    "large, with one accent": C_SOURCE * 2000 + "// é\n",
}
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["utf-32", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("name", TEXTS)
def test_text_is_read_back_from_every_encoding(name):
    for encoding in ENCODINGS:
        assert files.decoded(TEXTS[name].encode(encoding)) == TEXTS[name], encoding


def test_big_endian_utf_16_loses_its_byte_order_mark():
    assert files.decoded(codecs.BOM_UTF16_BE + "// é\n".encode("utf-16-be")) == "// é\n"


def test_a_utf_8_file_edited_in_windows_1252_loses_its_byte_order_mark():
    assert files.decoded(codecs.BOM_UTF8 + b"int n; // \xe9") == "int n; // é"


def test_bytes_that_are_in_none_of_the_encodings_do_not_hide_the_rest():
    assert files.decoded(b"int n; // \x81\x8d").startswith("int n; // ")
