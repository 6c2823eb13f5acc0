"""The C that is really compiled: what is needed of a file, and a way in for tortues."""

import re
from collections.abc import Collection, Iterator
from enum import IntEnum
from typing import NamedTuple

from tortues.classroom.compiling.needs import Needs
from tortues.classroom.compiling.outline import Item, closing_bracket, is_name
from tortues.classroom.compiling.units import Unit

DOING_NOTHING = {
    *("system", "sleep", "usleep", "nanosleep", "Sleep", "_sleep", "delay", "Beep", "MessageBeep"),
    *("MessageBoxA", "srand", "srandom", "srand48"),
    *("clrscr", "gotoxy", "textcolor", "textbackground"),
}
_KEYS = {"getch", "_getch", "getche", "_getche", "kbhit", "_kbhit"}
_READING = {"getchar", "scanf", "scanf_s", "gets", *_KEYS}
_READING_A_STREAM = {"fgets", "fgetc", "getc", "fscanf", "getline", "fread"}
_STDIN = {"stdin", "__stdinp", "__iob_func", "__acrt_iob_func"}
_CLOCKS = {"time": "tortues_time", "clock": "tortues_clock"}
_SUPPORT = (
    "int tortues_nothing(int, ...); void tortues_key(const char *);"
    " long long tortues_time(void *), tortues_clock(void);"
)
MAIN = "tortues_students_main"


class ParameterKind(IntEnum):
    """What tortues passes for one parameter of a student's function."""

    INT = 0
    ARRAY = 1
    """An array of ints."""


INT = ParameterKind.INT
ARRAY = ParameterKind.ARRAY


class Signature(NamedTuple):
    """A function that tortues calls."""

    name: str
    text: str
    returns: bool
    parameters: tuple[int | str, ...]
    """Each is INT, ARRAY, or the name of the C type that the parameter points to."""


def keyboard_calls(item: Item) -> Iterator[tuple[int, int]]:
    """Where each starts and ends."""
    for place in item.calls():
        word, end = item.words[place], closing_bracket(item.words, place + 1)
        if word in _READING or (word in _READING_A_STREAM and _STDIN & set(item.words[place:end])):
            yield place, end


def rewritten(unit: Unit, needs: Needs, own_names: Collection[str]) -> str:
    """Lines keep their numbers."""
    edits: list[tuple[int, int, str]] = []

    def blank(start: int, end: int, instead: str = "") -> None:
        kept = re.sub(r"(?m)^(?!#).+", "", "x" + unit.text[start:end])  # the line markers
        edits.append((start, end, instead + kept))

    for item in unit.items:
        tokens, words = item.tokens, item.words
        needed = item in needs.items[unit] or "constructor" in words[: item.body]
        needed |= "constexpr" in words and not item.body  # it may be an unneeded array's size
        homes = [needs.homes[name][1] for name in item.defines if name in needs.homes]
        if not needed and item.defines and not item.makes_types and (item.body or "=" in words):
            blank(tokens[0].start, tokens[-1].end)
        elif item.body and not item.is_static and homes and item not in homes:
            blank(tokens[item.body].start, tokens[-1].end, ";")  # another file has the same
        else:
            edits += [(token.start, token.end, MAIN) for token in tokens if token.text == "main"]
            for place in item.calls():
                name, bracket = tokens[place], tokens[place + 1]
                if name.text in own_names:
                    continue
                if name.text in _CLOCKS:
                    edits.append((name.start, name.end, _CLOCKS[name.text]))
                elif name.text in DOING_NOTHING or name.text in _KEYS:
                    first_argument = "0" if words[place + 2 : place + 3] == [")"] else "0, "
                    edits.append((name.start, name.end, "tortues_nothing"))
                    edits.append((bracket.end, bracket.end, first_argument))
            for first, last in keyboard_calls(item):
                where = "".join(f"\\{byte:03o}" for byte in tokens[first].place.encode())
                edits.append((tokens[first].start,) * 2 + (f'(tortues_key("{where}"), ',))
                edits.append((tokens[last].end,) * 2 + (")",))
    parts, done = list[str](), 0
    for start, end, text in sorted(edits):
        parts += unit.text[done:start], text
        done = end
    first_line, _, rest = "".join([*parts, unit.text[done:]]).partition("\n")
    return f"{first_line}\n{_SUPPORT}\n{rest}"


def way_in(item: Item, signature: Signature) -> str:
    """A function that calls the student's, and compiles only if theirs can take its arguments."""
    name, given, kinds = signature.name, item.parameters(), signature.parameters
    own = ", ".join(f"{'void *' if kind else 'int '}tortues_{n}" for n, kind in enumerate(kinds))
    call = f"{name}({', '.join(f'tortues_{n}' for n in range(len(kinds)))})"
    demands = [_is_whole(call)] * signature.returns
    in_old_style = item.words[item.body - 1] == ";"
    for words, kind in () if in_old_style else zip(given, kinds, strict=False):
        head = words[: words.index("[")] if "[" in words else words
        value = [*filter(is_name, ["unnamed", *head])][-1]
        if kind == INT:
            demands.append(_is_whole(value))
        elif kind == ARRAY:
            demands.append(f"{_is_whole(f'*{value}')} && sizeof *{value} == sizeof(int)")
        else:
            demands.append(f"__builtin_types_compatible_p(__typeof__(*{value}), {kind})")
    if len(given) != len(kinds):
        demands.append("0")
    theirs = ", ".join(" ".join(words) for words in given if not in_old_style)
    asserted = "".join(f'_Static_assert({demand}, "");' for demand in demands)
    return (
        f'\n# 1 "signature of {name}"\n'
        f"static void tortues_asks_{name}({theirs}) {{ {own.replace(', ', '; ')}; {asserted} }}\n"
        f"int tortues_{name}({own}) {{ return {call}{'' if signature.returns else ', 0'}; }}\n"
    )


def _is_whole(expression: str) -> str:
    return f"__builtin_classify_type(+{expression}) == 1"
