"""Cuts C into tokens, and then into top-level pieces at its braces and semicolons.

>>> [piece.name for piece in pieces_of("int end = 10; void stop(int at) { end = at; }", "game.c")]
[None, 'stop']

This only balances brackets, so it also reads a file that does not compile. What the code means is
a question for the compiler. A *word* is the text of one token.

The preprocessor writes a *line marker* wherever the file changes. ``# 12 "game.h" 2`` means that
the next line is line 12 of game.h. The numbers after the name are flags: 3 marks a system header.

The text is always bytes decoded as Latin-1. Each character then stands for one byte, so the text
can be written back unchanged, whatever its real encoding.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

OPENING_BRACKETS = ("(", "[", "{")
CLOSING_BRACKETS = (")", "]", "}")

_LINE_MARKER = re.compile(r'^# (?P<line>\d+) "(?P<file>.*)"(?P<flags>[ \d]*)\r?\n', re.MULTILINE)
_SYSTEM_HEADER_FLAG = "3"
_UNIVERSAL_CHARACTER = re.compile(r"\\U([0-9a-fA-F]{8})")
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
_BLOCK_KEYWORDS = ("if", "for", "while", "switch", "return")
_MEMBER_OPERATORS = (".", "->")
_BEFORE_A_FUNCTION_BODY = (")", "]", ";")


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
    return starts_like_a_name and not _KEYWORD.fullmatch(word)


def _as_a_symbol(word: str) -> str:
    """A name as the compiler's assembly has it, in UTF-8."""
    if "\\U" not in word or not is_name(word):
        return word
    return _UNIVERSAL_CHARACTER.sub(
        lambda code: chr(int(code[1], 16)).encode().decode("latin-1"), word
    )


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


class Call(NamedTuple):
    """A function call, such as ``move(t, 2)``."""

    name: Token
    opening: Token
    closing: Token
    argument_words: list[str]
    """The words between the two brackets."""
    is_statement: bool
    """Whether its result is unused, as in ``getch();``."""


@dataclass(eq=False)
class Piece:
    """A function definition or a declaration, at the top level of a file."""

    tokens: list[Token]
    body_start: int | None = None
    """For a function definition, the index of the ``{`` that opens its body."""

    @cached_property
    def words(self) -> list[str]:
        return [_as_a_symbol(token.text) for token in self.tokens]

    @cached_property
    def head(self) -> list[str]:
        """The words before a function's body, or all the words of a declaration."""
        return self.words[: self.body_start]

    @cached_property
    def body(self) -> list[str]:
        """The words of a function's body, with its braces. A declaration has none."""
        return self.words[len(self.head) :]

    @property
    def file(self) -> str:
        return self.tokens[0].file

    @property
    def location(self) -> str:
        return self.tokens[0].location

    def has_line(self, file: str, line: int) -> bool:
        """Whether a message of the compiler's about this line may be about this piece."""
        return file.endswith(self.file) and self.tokens[0].line <= line <= self.tokens[-1].line

    @property
    def is_function(self) -> bool:
        """Whether it defines a function. A prototype does not."""
        return self.body_start is not None

    @property
    def is_static(self) -> bool:
        return "static" in self.head

    @property
    def is_constructor(self) -> bool:
        """Whether it runs before ``main``, though nothing calls it."""
        return "__attribute__" in self.head and "constructor" in self.head

    @property
    def has_initializer(self) -> bool:
        index = 0
        while index < len(self.head) and self.head[index] != "=":  # an enum has "=" in its braces
            index = end_of_group(self.head, index) + 1
        return index < len(self.head)

    @property
    def defines_a_type(self) -> bool:
        """Whether its head has the braces of a struct, a union or an enum."""
        return "{" in self.declarators

    @property
    def declarators(self) -> list[str]:
        """The words before its body, or before its first value."""
        return self.head[: self.head.index("=")] if self.has_initializer else self.head

    @cached_property
    def name_index(self) -> int | None:
        """The index of the function's name, if the piece is a function or a prototype."""
        head = self.head
        index = 0
        while index < len(head) and head[index] != "=":
            word, *following = head[index : index + 4]
            if word in ("__attribute__", "__declspec"):  # as in: __attribute__((unused))
                index = closing_bracket(head, index + 1)
            elif word == "{":  # as in: struct pair { int a, b; } best(void)
                index = closing_bracket(head, index)
            elif word == "(" and following[1:] == [")", "("]:  # as in: int (rank)(void)
                return index + 1
            elif is_name(word) and following[:1] == ["("] and not self._wraps_a_name(index + 1):
                return index
            index += 1
        return None

    def _wraps_a_name(self, opening: int) -> bool:
        """Whether a bracket opens no parameters, as in ``Card (*f)(void)`` or ``Card (f)()``."""
        inside = self.head[opening + 1 : opening + 4]
        return inside[:1] == ["*"] or inside[1:] == [")", "("]

    @property
    def declared_function(self) -> str | None:
        """The function's name, if the piece is a function or a prototype."""
        return None if self.name_index is None else self.words[self.name_index]

    @property
    def name(self) -> str | None:
        """The name of the function that it defines, if any."""
        return self.declared_function if self.is_function else None

    @property
    def fingerprint(self) -> tuple[str, ...]:
        """Equal for two copies of an piece."""
        # assert() expands to the file's name, which differs between two copies of a file.
        file_name = f'"{self.file}"'
        return tuple(word for word in self.words if word != file_name)

    def calls(self) -> Iterator[Call]:
        """The calls in a function's body."""
        for index in range(len(self.head), len(self.words) - 1):
            if self.words[index + 1] == "(" and self._is_plain_name(index):
                closing = closing_bracket(self.words, index + 1)
                starts_statement = self.words[index - 1] in (";", "{", "}", ")", ":", "else")
                yield Call(
                    name=self.tokens[index],
                    opening=self.tokens[index + 1],
                    closing=self.tokens[closing],
                    argument_words=self.words[index + 2 : closing],
                    is_statement=starts_statement and word_at(self.words, closing + 1) == ";",
                )

    @cached_property
    def called_names(self) -> set[str]:
        return {call.name.text for call in self.calls()}

    def _is_plain_name(self, index: int) -> bool:
        is_member = word_at(self.words, index - 1) in _MEMBER_OPERATORS
        return is_name(self.words[index]) and not is_member

    def parameters(self) -> list[list[str]]:
        """The words of each parameter: ``f(int a, int *b)`` gives ``int a`` and ``int * b``."""
        assert self.name_index is not None
        opening = self.words.index("(", self.name_index)
        closing = closing_bracket(self.words, opening)
        parameters: list[list[str]] = [[]]
        index = opening + 1
        while index < closing:
            last = end_of_group(self.words, index)
            if self.words[index] == ",":
                parameters.append([])
            else:
                parameters[-1] += self.words[index : last + 1]
            index = last + 1
        return [words for words in parameters if words not in ([], ["void"])]


def pieces_of(text: str, name: str) -> list[Piece]:
    """The student's pieces in the C file `name`. Its `text` may be preprocessed or not."""
    tokens = list(tokenize(text, name))
    words = [token.text for token in tokens]
    pieces: list[Piece] = []
    start = 0  # of the piece that is being read
    index = 0
    while index < len(words):
        last = end_of_group(words, index)
        if words[index] == ";":
            pieces.append(Piece(tokens[start : last + 1]))
            start = last + 1
        elif words[index] == "{":
            if index == start:
                start -= _pop_old_style_head(pieces)
            if _is_function_head(Piece(tokens[start:index])):
                pieces.append(Piece(tokens[start : last + 1], body_start=index - start))
                start = last + 1
        index = last + 1
    if start < len(tokens):  # the file ends in the middle of a piece
        pieces.append(Piece(tokens[start:]))
    return pieces


def functions_in(text: str) -> dict[str, int]:
    """The line of each function that it defines, even where a missing brace spoils its pieces."""
    tokens = list(tokenize(text, ""))
    words = [token.text for token in tokens]
    found = {piece.name: piece.tokens[0].line for piece in pieces_of(text, "") if piece.name}
    for index, word in enumerate(words):
        if not is_name(word) or word in _BLOCK_KEYWORDS or word_at(words, index + 1) != "(":
            continue
        closing = closing_bracket(words, index + 1)
        if word_at(words, closing + 1) == "{" or words[closing] != ")":  # or is never closed
            found.setdefault(word, tokens[index].line)
    return found


def _pop_old_style_head(pieces: list[Piece]) -> int:
    """Remove the last pieces, which are really a function's head. Returns their number of tokens.

    Before 1989 a function began ``add(a, b) int a; int b; {``. Its head has been read as two
    declarations by the time that the ``{`` shows what it is.
    """
    token_count = 0
    while pieces and not pieces[-1].is_function:
        declaration = pieces.pop()
        token_count += len(declaration.tokens)
        if "(" in declaration.words:
            break
    return token_count


def _is_function_head(head: Piece) -> bool:
    """Whether a ``{`` after these tokens opens a function, and not a struct or an initializer."""
    if head.declared_function is None or head.has_initializer:
        return False
    return head.words[-1] in _BEFORE_A_FUNCTION_BODY


def without_line_markers(text: str) -> str:
    return _LINE_MARKER.sub("", text)
