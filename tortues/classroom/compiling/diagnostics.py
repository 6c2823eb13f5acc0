"""What the compiler and the sanitizers found, in plain words and with the student's own lines."""

import re
from collections.abc import Collection, Iterator, Sequence

from tortues.classroom.compiling.compiler import shown
from tortues.classroom.compiling.outline import Item, closing_bracket
from tortues.classroom.compiling.rewriting import MAIN
from tortues.classroom.compiling.units import Unit
from tortues.classroom.messages import c_programs
from tortues.classroom.processes.clocks import ResourceUsage
from tortues.classroom.processes.supervised import Limit, SupervisedProcess
from tortues.common.messages import Text, failures, joined, printable, problems

_WARNING = re.compile(r"^(?:\./)?(.+?):(\d+):\d+: warning: (.*) \[-W([-\w]+)=?\]\r?$", re.MULTILINE)
_REPORT = re.compile(r"ERROR: AddressSanitizer: (.*)|runtime error: (.*)")
_FRAME = re.compile(r"^ +#(\d+) \S+ in (\S+) (.+?):(\d+)(?::\d+)?$", re.MULTILINE)
_KEYBOARD = re.compile(r"^tortues: keyboard at (.*?)\r?$", re.MULTILINE)  # as support.c prints it
_FRAMES_SHOWN = 4
_REPORT_SECONDS = 10


def at(place: str, cause: Text | str) -> Text:
    return problems.IN_PLACE(place=printable(place), cause=cause)


def errors_of(unit: Unit) -> str:
    """The compiler's messages, less the warnings, which would only bury the errors."""
    messages = re.split(r"(?m)^(?=\S)", unit.messages)
    return shown(
        "".join(one for one in messages if "error" in one.partition("\n")[0]) or unit.messages
    )


def telling_warnings(unit: Unit, needed: Sequence[Item]) -> Iterator[Text]:
    """Those in the needed functions that nearly always mean a mistake."""
    for file, line, message, option in _WARNING.findall(unit.messages):
        for item in needed:
            first, last = item.tokens[0], item.tokens[-1]
            if not (
                item.body and file.endswith(first.file) and first.line <= int(line) <= last.line
            ):
                continue
            variable = re.search(r"'(\w+)", message)
            cause = {
                "return-type": c_programs.NO_RETURN(name=joined(item.defines))
                if "non-void" in message
                else None,
                "parentheses": c_programs.ASSIGNS if "assignment" in message else None,
                "sizeof-array-argument": c_programs.SIZE_OF_POINTER,
            }.get(option)
            if option.endswith("uninitialized") and variable:
                cause = c_programs.NEVER_SET(name=variable[1])
            if cause:
                yield at(f"{first.file}:{line}", cause)
    for item in needed:
        yield from _stray_semicolons(item)


def _stray_semicolons(item: Item) -> Iterator[Text]:
    """As in ``if (to > 10);``. Clang's own warning is lost in a file that has line markers."""
    words, tokens = item.words, item.tokens
    for place, word in enumerate(words[:-1]):
        if word == "else":
            header_end = place
        elif word in ("if", "for", "while") and words[place + 1] == "(":
            header_end = closing_bracket(words, place + 1)
        else:
            continue
        following = words[header_end + 1 : header_end + 3]
        if word in ("for", "while"):  # a loop may be empty on purpose, but then no block follows
            is_stray = following == [";", "{"]
        else:  # "if (x) ; else" is meant, and is what assert() expands to
            is_stray = following[:1] == [";"] and following[1:] != ["else"]
        if is_stray:
            yield at(tokens[header_end + 1].place, c_programs.EMPTY_BODY)


def link_failure(output: str) -> Text:
    if found := re.search(
        r"undefined (?:reference to .|symbol: )(?:__imp_)?(\w+)|\"_(\w+)\", ref", output
    ):
        return c_programs.UNDEFINED(name=found[1] or found[2])
    if found := re.search(r"multiple definition of .(\w+)|duplicate symbol:? '?_?(\w+)", output):
        return c_programs.DEFINED_TWICE(name=(found[1] or found[2]).replace(MAIN, "main"))
    return c_programs.NOT_LINKED(output=shown(output))


def with_time_to_report(limit: Limit, child: SupervisedProcess) -> Limit:
    """A sanitizer may take longer over its report than the program was given for its work."""
    deadline = None

    def lenient(used: ResourceUsage) -> object:
        nonlocal deadline
        if (limit_exceeded := limit(used)) and _REPORT.search(child.stderr_tail()):
            deadline = deadline or used.seconds + _REPORT_SECONDS
            return limit_exceeded if used.seconds > deadline else None
        return limit_exceeded

    return lenient


def accident_in(stderr_tail: str, sources: Collection[str]) -> Text | None:
    """What a program's standard error says of its end."""
    if found := _KEYBOARD.search(stderr_tail):
        return at(found[1], failures.WAITS_FOR_KEYBOARD)
    if not (found := _REPORT.search(stderr_tail)):
        return None
    report = stderr_tail[found.start() :]
    opening = "\n".join(report.splitlines()[:3])
    plain = (text for pattern, text in c_programs.FINDINGS.items() if re.search(pattern, opening))
    parts: list[object] = [
        next(plain, printable(re.split(" on |: ", found[1] or found[2])[0][:200]))
    ]
    for depth, (number, function, path, line) in enumerate(_FRAME.findall(report)):
        if int(number) < depth or len(parts) > _FRAMES_SHOWN:  # a later stack tells of allocation
            break
        own = [name for name in sources if f"/{path}".endswith(f"/{name}")]
        if own:
            call = c_programs.CALLED_BY if parts[1:] else c_programs.IN_CALL
            place = printable(f"{max(own, key=len)}:{line}")
            parts.append(call(name=function.replace(MAIN, "main"), place=place))
    return failures.CRASHED(how=joined(parts))
