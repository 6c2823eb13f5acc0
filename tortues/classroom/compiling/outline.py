"""The top-level items of a C file: what each defines, and what it uses.

This is no parser. It only balances brackets, so it also reads a file that does not compile.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_MARKER = re.compile(r'^# (\d+) "(.*)"([ \d]*)\r?\n', re.MULTILINE)
_TOKEN = re.compile(
    r"""(?P<skipped>^[ \t]*\#(?:.*\\\r?\n)*.*|//.*|/\*[\s\S]*?\*/)"""
    r"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w$\\\x80-\xff]+|->|[=!<>]=|\S""",
    re.MULTILINE,
)
_KEYWORD = re.compile(
    r"__\w+|_[A-Z]\w+|asm|auto|char|const|double|enum|extern|float|inline|int|long|register"
    r"|restrict|short|signed|sizeof|static|struct|typedef|typeof|union|unsigned|void|volatile"
)


class Token(NamedTuple):
    text: str
    start: int
    file: str
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


def is_name(word: str) -> bool:
    return (word[:1].isalpha() or word[:1] == "_") and not _KEYWORD.fullmatch(word)


def closing_bracket(words: Sequence[str], opening: int) -> int:
    depth = 0
    for place in range(opening, len(words)):
        depth += (words[place] in "([{") - (words[place] in ")]}")
        if not depth:
            return place
    return len(words) - 1


@dataclass(eq=False)
class Item:
    """A function's definition, or a declaration."""

    tokens: list[Token]
    body: int = 0  # where a function's starts

    @cached_property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens]

    @cached_property
    def named_at(self) -> int | None:
        """Where the name of the function that it defines or declares is."""
        words, place = [*self.words[: self.body or None], "", ""], 0
        while words[place] not in ("", "=", "{"):
            if words[place + 1] == "(" and words[place].startswith("__"):
                place = min(closing_bracket(words, place + 1), len(words) - 3)
            elif words[place + 1] == "(" and words[place + 2] != "*" and is_name(words[place]):
                return place
            place += 1
        return None

    @cached_property
    def defines(self) -> set[str]:
        """Its function, or its variables."""
        if self.body:
            return set() if self.named_at is None else {self.words[self.named_at]}
        words, names, place, in_value = [*self.words, ""], set(), 0, False
        if "typedef" in words or ("extern" in words and "=" not in words):
            return set()
        while word := words[place]:
            in_value = word == "=" or (in_value and word != ",")
            if word in "([{" and words[place : place + 2] != ["(", "*"]:
                place = min(closing_bracket(words, place), len(words) - 2)
            elif is_name(word) and not in_value and words[place + 1] in (*",;=[)", "__attribute__"):
                names |= set() if words[place - 1] in ("struct", "enum", "union") else {word}
            place += 1
        return names

    @property
    def makes_types(self) -> bool:
        head = self.words[: self.words.index("=")] if "=" in self.words else self.words
        return not self.body and ("typedef" in head or "{" in head)

    @property
    def is_static(self) -> bool:
        return "static" in self.words[: self.body or None]

    @cached_property
    def uses(self) -> set[str]:
        pairs = zip(["", *self.words], self.words, strict=False)
        return {word for before, word in pairs if is_name(word) and before not in (".", "->")}

    def calls(self) -> Iterator[int]:
        """Where each function that it calls is named."""
        for place in range(self.body or len(self.words), len(self.words) - 1):
            before, word, after = self.words[place - 1 : place + 2]
            if after == "(" and is_name(word) and before not in (".", "->"):
                yield place

    def parameters(self) -> list[list[str]]:
        assert self.named_at is not None
        found: list[list[str]] = [[]]
        place, end = self.named_at + 2, closing_bracket(self.words, self.named_at + 1)
        while place < end:
            last = closing_bracket(self.words, place)  # itself, if it opens nothing
            if self.words[place] == ",":
                found.append([])
            else:
                found[-1] += self.words[place : last + 1]
            place = last + 1
        return [words for words in found if words not in ([], ["void"])]


def file_named(spelling: str) -> str:
    """A path as the preprocessor quotes it."""
    raw = spelling.encode("latin-1").decode("unicode_escape").encode("latin-1", "replace")
    return posixpath.normpath(raw.decode(errors="replace").replace("\\", "/"))


def files_in(text: str) -> dict[str, bool]:
    """Each file that went into a preprocessed text, and whether it is the student's own."""
    own: dict[str, bool] = {}
    for _, name, flags in _MARKER.findall(text):
        own.setdefault(name, "3" not in flags.split() and not name.startswith("<"))
    return own


def _tokens(text: str, name: str) -> Iterator[Token]:
    own, markers = files_in(text), list(_MARKER.finditer(text))
    parts = [(0, name, 1, True), *((m.end(), m[2], int(m[1]), own[m[2]]) for m in markers)]
    ends = [*(marker.start() for marker in markers), len(text)]
    for (start, spelling, line, is_own), end in zip(parts, ends, strict=True):
        file = file_named(spelling) if is_own and start else name
        for match in _TOKEN.finditer(text, start, end) if is_own else ():
            line, start = line + text.count("\n", start, match.start()), match.start()
            if not match["skipped"]:
                yield Token(match[0], start, file, line)


def outline(text: str, name: str) -> list[Item]:
    """The items of a source, or the student's own in a preprocessed one. It is read as Latin-1."""
    tokens, items, first, place = list(_tokens(text, name)), list[Item](), 0, 0
    words = [token.text for token in tokens]
    while place < len(words):
        word, last = words[place], closing_bracket(words, place) if words[place] in "([{" else place
        if word == "{" and place == first:  # as before 1989: f(a) int a; {
            while items and not items[-1].body and "(" not in words[first:place]:
                first -= len(items.pop().tokens)
        head = Item(tokens[first:place]) if word == "{" else None
        if (
            head
            and head.named_at is not None
            and words[place - 1] in ")];"
            and "=" not in head.words
        ):
            items.append(Item(tokens[first : last + 1], place - first))
            first = last + 1
        elif word == ";":
            items.append(Item(tokens[first : last + 1]))
            first = last + 1
        place = last + 1
    return items
