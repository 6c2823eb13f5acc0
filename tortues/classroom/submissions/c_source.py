"""Cuts a C file into top-level items, and finds the names that each one defines and uses.

An *item* is a function definition, or a declaration up to its semicolon:

>>> for item in outline("int end = 10; void stop(int at) { end = at; }", "game.c"):
...     print(item.is_function, item.defines, sorted(item.uses))
False {'end'} ['end']
True {'stop'} ['end', 'stop']

This is not a full parser. It only balances brackets, so it also reads a file that does not compile.
A *word* is the text of one token.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tortues.classroom.submissions.c.scopes import declared_names, free_names
from tortues.classroom.submissions.c.tokens import (
    OPENING_BRACKETS,
    TAG_KEYWORDS,
    Token,
    closing_bracket,
    end_of_group,
    is_name,
    tokenize,
    word_at,
)

_BLOCK_KEYWORDS = ("if", "for", "while", "switch", "return")
_MEMBER_OPERATORS = (".", "->")
_AFTER_A_VARIABLE_NAME = (",", ";", "=", "[", ")", "__attribute__")
_BEFORE_A_FUNCTION_BODY = (")", "]", ";")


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
class Item:
    """A function definition or a declaration, at the top level of a file."""

    tokens: list[Token]
    body_start: int | None = None
    """For a function definition, the index of the ``{`` that opens its body."""

    @cached_property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens]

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

    @cached_property
    def defines_types(self) -> bool:
        """Whether it is a typedef, or defines a struct, a union or an enum."""
        if self.is_function:
            return False
        words = self.words
        if self.has_initializer:
            words = words[: words.index("=")]
        return "typedef" in words or "{" in words

    @cached_property
    def name_index(self) -> int | None:
        """The index of the function's name, if the item is a function or a prototype."""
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
    def function_name(self) -> str | None:
        """The function's name, if the item is a function or a prototype."""
        if self.name_index is None:
            return None
        return self.words[self.name_index]

    @cached_property
    def defines(self) -> set[str]:
        """The name of the function, or the names of the variables, that it defines."""
        if self.is_function and self.function_name:
            return {self.function_name}
        if "typedef" in self.words:
            return set()
        if "extern" in self.words and not self.has_initializer:
            return set()
        return set(self._variable_names())

    def _variable_names(self) -> Iterator[str]:
        """In ``int a[N] = {x}, (*f)(int y);`` these are ``a`` and ``f``."""
        words = self.words
        in_initializer = False
        index = 0
        while index < len(words):
            word = words[index]
            following = word_at(words, index + 1)
            opens_pointer_name = word == "(" and following == "*"
            if word == "=":
                in_initializer = True
            elif word == ",":
                in_initializer = False
            elif word in OPENING_BRACKETS and not opens_pointer_name:
                index = closing_bracket(words, index)
            elif is_name(word) and not in_initializer:
                is_tag = word_at(words, index - 1) in TAG_KEYWORDS
                if following in _AFTER_A_VARIABLE_NAME and not is_tag:
                    yield word
            index += 1

    @cached_property
    def declares(self) -> set[str]:
        """What it defines, and also the names of its prototypes, types and enum constants."""
        if self.is_function and "{" not in self.head:
            return self.defines
        names = self.defines | declared_names(self.head)
        if self.function_name:
            names.add(self.function_name)
        return names

    @cached_property
    def uses(self) -> set[str]:
        """The names in it that belong to the whole file, and not to one of its blocks."""
        return free_names(self.words)

    @property
    def fingerprint(self) -> tuple[str, ...]:
        """Equal for two copies of an item."""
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


def outline(text: str, name: str) -> list[Item]:
    """The student's items in the C file `name`. Its `text` may be preprocessed or not."""
    tokens = list(tokenize(text, name))
    words = [token.text for token in tokens]
    items: list[Item] = []
    start = 0  # of the item that is being read
    index = 0
    while index < len(words):
        last = end_of_group(words, index)
        if words[index] == ";":
            items.append(Item(tokens[start : last + 1]))
            start = last + 1
        elif words[index] == "{":
            if index == start:
                start -= _pop_old_style_head(items)
            if _is_function_head(Item(tokens[start:index])):
                items.append(Item(tokens[start : last + 1], body_start=index - start))
                start = last + 1
        index = last + 1
    return items


def functions_in(text: str) -> dict[str, int]:
    """The line of each function that it defines, even where a missing brace spoils the outline."""
    tokens = list(tokenize(text, ""))
    words = [token.text for token in tokens]
    found = {
        item.function_name: item.tokens[0].line
        for item in outline(text, "")
        if item.is_function and item.function_name
    }
    for index, word in enumerate(words):
        if not is_name(word) or word in _BLOCK_KEYWORDS or word_at(words, index + 1) != "(":
            continue
        closing = closing_bracket(words, index + 1)
        if word_at(words, closing + 1) == "{" or words[closing] != ")":  # or is never closed
            found.setdefault(word, tokens[index].line)
    return found


def by_declared_name(items: Iterable[Item]) -> dict[str, list[Item]]:
    """For each name, the items that declare or define it."""
    declarations: dict[str, list[Item]] = {}
    for item in items:
        for name in item.declares:
            declarations.setdefault(name, []).append(item)
    return declarations


def _pop_old_style_head(items: list[Item]) -> int:
    """Remove the last items, which are really a function's head. Returns their number of tokens.

    Before 1989 a function began ``add(a, b) int a; int b; {``. Its head has been read as two
    declarations by the time that the ``{`` shows what it is.
    """
    token_count = 0
    while items and not items[-1].is_function:
        declaration = items.pop()
        token_count += len(declaration.tokens)
        if "(" in declaration.words:
            break
    return token_count


def _is_function_head(head: Item) -> bool:
    """Whether a ``{`` after these tokens opens a function, and not a struct or an initializer."""
    if head.function_name is None or head.has_initializer:
        return False
    return head.words[-1] in _BEFORE_A_FUNCTION_BODY
