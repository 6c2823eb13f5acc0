"""Finds the names that a piece of C declares, and those that it takes from outside itself.

In this function, ``main`` and ``n`` are local, so only ``total`` and ``SIZE`` come from outside:

>>> from tortues.classroom.submissions.c.tokens import tokenize
>>> code = "int total(int n) { int main[SIZE] = {n}; return main[0]; }"
>>> sorted(free_names([token.text for token in tokenize(code, "game.c")]))
['SIZE', 'total']

When in doubt, a name is taken to come from outside. Tags have their own names in C, so the tag of
``struct card`` is written ``struct card``, which differs from a variable ``card``.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tortues.classroom.submissions.c.tokens import (
    CLOSING_BRACKETS,
    OPENING_BRACKETS,
    TAG_KEYWORDS,
    closing_bracket,
    end_of_group,
    is_keyword,
    is_name,
    word_at,
)

Words = Sequence[str]

_TYPE_KEYWORDS = {"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned"}
_TYPE_KEYWORDS |= {"_Bool", "__auto_type"}
_TYPEOF_KEYWORDS = {"typeof", "__typeof", "__typeof__"}
_KEYWORDS_WITH_ARGUMENTS = {"__attribute__", "__declspec", "_Alignas", *_TYPEOF_KEYWORDS}
_STATEMENT_KEYWORDS = {"case", "do", "else", "for", "goto", "if", "return", "switch", "while"}
_BEFORE_A_STATEMENT = (";", "{", "}")
_AFTER_A_VARIABLE = (",", ";", "=", "[", ")")


class _Local(NamedTuple):
    """A name that hides any other of the same spelling, between two indexes."""

    name: str
    first: int
    last: int


def free_names(words: Words) -> set[str]:
    """The names in a top-level item, except its parameters, locals, labels and members."""
    hidden: dict[str, list[_Local]] = {}
    for local in _locals(words):
        hidden.setdefault(local.name, []).append(local)

    names = set()
    for index, word in enumerate(words):
        if not is_name(word) or word in _STATEMENT_KEYWORDS or _is_member_or_label(words, index):
            continue
        if word_at(words, index - 1) in TAG_KEYWORDS:
            names.add(f"{words[index - 1]} {word}")
        elif not any(local.first <= index <= local.last for local in hidden.get(word, [])):
            names.add(word)
    return names


def declared_names(words: Words) -> set[str]:
    """The variables, functions, types, tags and enum constants of a top-level declaration."""
    names = {words[index] for index in _declarators(words, _after_type(words, 0))}
    for index, word in enumerate(words):
        if word not in TAG_KEYWORDS:
            continue
        after_tag = _after_tag(words, index)
        if is_name(words[after_tag - 1]) and word_at(words, after_tag) in ("{", ";"):
            names.add(f"{word} {words[after_tag - 1]}")
        if word == "enum" and word_at(words, after_tag) == "{":
            names |= {words[constant] for constant in _declarators(words, after_tag + 1)}
    return names


def _is_member_or_label(words: Words, index: int) -> bool:
    before = word_at(words, index - 1)
    if before in (".", "->", "goto"):
        return True
    return before in _BEFORE_A_STATEMENT and word_at(words, index + 1) == ":"


def _locals(words: Words) -> Iterator[_Local]:
    block_ends: list[int] = []  # of the braces that are open
    for index, word in enumerate(words):
        if word == "{":
            block_ends.append(closing_bracket(words, index))
        elif word == "}" and block_ends:
            block_ends.pop()

        if word in _BEFORE_A_STATEMENT and block_ends:
            yield from _variables(words, index + 1, block_ends[-1])
        elif word == "(" and word_at(words, index - 1) == "for":
            body = closing_bracket(words, index) + 1
            yield from _variables(words, index + 1, _end_of_statement(words, body))
        elif word == "(" and not block_ends and _opens_parameters(words, index):
            yield from _parameters(words, index)


def _opens_parameters(words: Words, opening: int) -> bool:
    """It does in ``int f(Card *c)``, and does not in ``int a[(ROWS * COLUMNS)]`` or in a value."""
    before = word_at(words, opening - 1)
    follows_a_name = is_name(before) or before == ")"
    return follows_a_name and "=" not in words[:opening]


def _variables(words: Words, start: int, last: int) -> Iterator[_Local]:
    """The variables that the statement at `start` declares, if it is a declaration."""
    after_type = _after_type(words, start)
    type_words = words[start:after_type]
    # A keyword need not be a type: on macOS, "memset(...);" expands to "__builtin_...(...);".
    if not any(map(_is_a_type, type_words)) or "extern" in type_words or "sizeof" in type_words:
        return
    indexes = list(_declarators(words, after_type))
    if not indexes:
        return
    if len(type_words) == 1 and is_name(type_words[0]) and indexes[0] != after_type:
        # "Card *top = 0;" is a declaration, but "f(x);" and "{width * height, 0}" are not.
        only_stars = set(words[after_type : indexes[0]]) <= {"*", "const"}
        if not only_stars or word_at(words, indexes[0] + 1) not in ("=", ";"):
            return
    for index in indexes:
        if word_at(words, index + 1) in _AFTER_A_VARIABLE:  # and so not a function's prototype
            yield _Local(words[index], index, last)


def _is_a_type(word: str) -> bool:
    return is_name(word) or word in (*_TYPE_KEYWORDS, *_TYPEOF_KEYWORDS, *TAG_KEYWORDS)


def _parameters(words: Words, opening: int) -> Iterator[_Local]:
    closing = closing_bracket(words, opening)
    last = len(words) if word_at(words, closing + 1) == "{" else closing
    for start in _list_entries(words, opening + 1):
        after_type = _after_type(words, start)
        index = _declarator_name(words, after_type)
        if after_type > start and index is not None:
            yield _Local(words[index], index, last)


def _after_type(words: Words, index: int) -> int:
    """The index after the type that starts at `index`, such as ``static const struct card``."""
    has_type = False
    while index < len(words):
        word = words[index]
        if word in TAG_KEYWORDS:
            has_type = True
            index = _after_tag(words, index)
            if word_at(words, index) == "{":
                index = closing_bracket(words, index) + 1
        elif is_keyword(word):
            has_type = has_type or word in _TYPE_KEYWORDS or word in _TYPEOF_KEYWORDS
            index = _after_keyword(words, index)
        elif is_name(word) and not has_type and word not in _STATEMENT_KEYWORDS:
            has_type = True
            index += 1
        else:
            break
    return index


def _after_keyword(words: Words, index: int) -> int:
    if words[index] in _KEYWORDS_WITH_ARGUMENTS and word_at(words, index + 1) == "(":
        return closing_bracket(words, index + 1) + 1
    return index + 1


def _after_tag(words: Words, keyword: int) -> int:
    """The index after ``struct card``, or after ``struct`` if it has no tag."""
    index = keyword + 1
    while word_at(words, index) in _KEYWORDS_WITH_ARGUMENTS:
        index = _after_keyword(words, index)
    return index + 1 if is_name(word_at(words, index)) else index


def _declarators(words: Words, start: int) -> Iterator[int]:
    """In ``a[N] = {x}, (*f)(int y);`` the indexes of ``a`` and ``f``."""
    for entry in _list_entries(words, start):
        index = _declarator_name(words, entry)
        if index is None:
            return
        yield index


def _declarator_name(words: Words, index: int) -> int | None:
    while word_at(words, index) in ("*", "(") or is_keyword(word_at(words, index)):
        index = _after_keyword(words, index)
    return index if is_name(word_at(words, index)) else None


def _list_entries(words: Words, index: int) -> Iterator[int]:
    """Where each entry starts, in a list with commas that ends at a ``;`` or a closing bracket."""
    yield index
    while index < len(words) and words[index] not in (";", *CLOSING_BRACKETS):
        if words[index] == ",":
            yield index + 1
        index = end_of_group(words, index) + 1


def _end_of_statement(words: Words, index: int) -> int:
    """The index of the next ``;``, or of the end of the next block if that comes first."""
    while index < len(words) and words[index] not in (";", "{"):
        if words[index] in OPENING_BRACKETS:
            index = closing_bracket(words, index)
        index += 1
    return end_of_group(words, index) if index < len(words) else index
