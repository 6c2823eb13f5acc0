"""Splits C text into tokens, each with the file and line that it came from.

The preprocessor pastes headers into its output, and writes a *line marker* wherever the file
changes. ``# 12 "game.h" 2`` means that the next line is line 12 of game.h. The numbers after the
name are flags, and flag 3 marks a system header.

The text is always bytes decoded as Latin-1. Each character then stands for one byte, so the text
can be written back unchanged, whatever its real encoding.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

OPENING_BRACKETS = ("(", "[", "{")
CLOSING_BRACKETS = (")", "]", "}")
TAG_KEYWORDS = ("struct", "enum", "union")

_LINE_MARKER = re.compile(r'^# (?P<line>\d+) "(?P<file>.*)"(?P<flags>[ \d]*)\r?\n', re.MULTILINE)
_SYSTEM_HEADER_FLAG = "3"
_TOKEN = re.compile(
    r"""
      (?P<ignored>
          ^[ \t]*\#(?:.*\\\r?\n)*.*   # a directive, with its continuation lines
        | //.*                        # a line comment
        | /\*[\s\S]*?\*/              # a block comment
      )
    | "(?:\\.|[^"\\\n])*"             # a string
    | '(?:\\.|[^'\\\n])*'             # a character constant
    | [\w$\\\x80-\xff]+               # an identifier, a keyword or a number
    | -> | [=!<>]=                    # the only operators that must stay in one piece
    | \S
    """,
    re.MULTILINE | re.VERBOSE,
)
_KEYWORD = re.compile(
    r"asm|auto|char|const|constexpr|double|enum|extern|float|inline|int|long|register|restrict"
    r"|short|signed|sizeof|static|struct|typedef|typeof|union|unsigned|void|volatile"
    r"|_(Alignas|Alignof|Atomic|Bool|Complex|Generic|Noreturn|Static_assert|Thread_local)"
    r"|__(\w+__|asm|auto_type|builtin_\w+|cdecl|declspec|inline|restrict|stdcall|thread|typeof)"
)


class Token(NamedTuple):
    text: str
    start: int
    """Its offset in the whole text."""
    file: str
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def location(self) -> str:
        """For example ``game.c:12``."""
        return f"{self.file}:{self.line}"


class _Section(NamedTuple):
    """The text between two line markers."""

    start: int
    end: int
    file: str
    first_line: int


def tokenize(text: str, file_name: str) -> Iterator[Token]:
    """The tokens of the student's code. Comments, directives and system headers are skipped."""
    for section in _student_sections(text, file_name):
        line = section.first_line
        counted_to = section.start
        for match in _TOKEN.finditer(text, section.start, section.end):
            line += text.count("\n", counted_to, match.start())
            counted_to = match.start()
            if not match["ignored"]:
                yield Token(match.group(), match.start(), section.file, line)


def student_code_size(text: str) -> int:
    """The length of a preprocessed text, without what came from system headers."""
    return sum(section.end - section.start for section in _student_sections(text, ""))


def _student_sections(text: str, file_name: str) -> Iterator[_Section]:
    """The sections that come from the student's files. Text with no marker is one section."""
    markers = list(_LINE_MARKER.finditer(text))
    ends = [marker.start() for marker in markers] + [len(text)]
    yield _Section(start=0, end=ends[0], file=file_name, first_line=1)

    is_student_file: dict[str, bool] = {}
    for marker, end in zip(markers, ends[1:], strict=True):
        file = marker["file"]
        # Only a file's first marker counts. GCC also sets the flag around a system macro, such as
        # NULL, that is expanded in a student's file.
        if file not in is_student_file:
            is_student_file[file] = not _is_system_marker(marker)
        if is_student_file[file]:
            yield _Section(marker.end(), end, unescape_path(file), int(marker["line"]))


def _is_system_marker(marker: re.Match[str]) -> bool:
    is_built_in = marker["file"].startswith("<")  # such as <command-line>
    return is_built_in or _SYSTEM_HEADER_FLAG in marker["flags"].split()


def included_files(text: str) -> set[str]:
    """The path of every file that went into a preprocessed text, system headers included."""
    escaped_paths = {marker["file"] for marker in _LINE_MARKER.finditer(text)}
    return {unescape_path(path) for path in escaped_paths}


def unescape_path(escaped: str) -> str:
    r"""The path that a line marker names: ``./r\303\250gles.c`` gives ``règles.c``."""
    unescaped = escaped.encode("latin-1").decode("unicode_escape")
    path = unescaped.encode("latin-1", "replace").decode("utf-8", "replace")
    return posixpath.normpath(path.replace("\\", "/"))


def quote_path(path: str) -> str:
    """A path as a C string for a line marker.

    It has no octal escape, because Clang 23 refuses those there, even in its own output.
    """
    without_controls = re.sub(r"[\0-\x1f]", "?", path)
    escaped = without_controls.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'.encode("utf-8", "replace").decode("latin-1")


def is_name(word: str) -> bool:
    """Whether a token's text could name a function, a variable or a type.

    The keywords of statements, such as ``if``, pass too. That is harmless: nothing defines them.
    """
    # GCC's preprocessor writes an accented letter as an escape, which starts with a backslash.
    starts_like_a_name = word[:1].isalpha() or word.startswith(("_", "\\"))
    return starts_like_a_name and not is_keyword(word)


def is_keyword(word: str) -> bool:
    """Whether it is a keyword, other than those of statements."""
    return bool(_KEYWORD.fullmatch(word))


def closing_bracket(words: Sequence[str], opening: int) -> int:
    """The index of the bracket that closes ``words[opening]``, or the last index if none does."""
    depth = 0
    for index in range(opening, len(words)):
        if words[index] in OPENING_BRACKETS:
            depth += 1
        elif words[index] in CLOSING_BRACKETS:
            depth -= 1
        if depth == 0:
            return index
    return len(words) - 1


def end_of_group(words: Sequence[str], index: int) -> int:
    """The index of the matching bracket if a bracket opens at `index`, and otherwise `index`."""
    if words[index] in OPENING_BRACKETS:
        return closing_bracket(words, index)
    return index


def brackets_match(text: str) -> bool:
    """Whether each bracket in the student's code is closed, by one of its own kind."""
    expected = []
    for token in tokenize(text, ""):
        if token.text in OPENING_BRACKETS:
            expected.append(CLOSING_BRACKETS[OPENING_BRACKETS.index(token.text)])
        elif token.text in CLOSING_BRACKETS and (not expected or expected.pop() != token.text):
            return False
    return not expected


def word_at(words: Sequence[str], index: int) -> str:
    """``words[index]``, or an empty string if the index is before the start or after the end."""
    if 0 <= index < len(words):
        return words[index]
    return ""
