"""Which ``#include <...>`` lines need a question to the compiler."""

from tortues.classroom.compiling.build_directory import IncludeCorrector


def test_the_compiler_is_asked_only_about_a_header_that_the_student_has_too(tmp_path):
    asked = []

    def is_system_header(name):
        asked.append(name)
        return name != "game.h"

    headers = [tmp_path / "game.h", tmp_path / "time.h"]
    for header in headers:
        header.touch()
    corrector = IncludeCorrector(headers, is_system_header)
    code = b"#include <stdio.h>\n#include <time.h>\n#include <game.h>\n"
    corrected = corrector.correct(code, tmp_path / "main.c")
    assert corrected == b'#include <stdio.h>\n#include <time.h>\n#include "game.h"\n'
    assert asked == ["time.h", "game.h"]
