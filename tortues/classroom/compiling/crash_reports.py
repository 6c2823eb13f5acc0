"""Turns what a C program prints as it crashes into a message for a student.

For example, forty lines from the address sanitizer become "it crashed: it went outside an array,
in standing (a.c:25), called by last_turtle (a.c:32)".
"""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from tortues.classroom.compiling.remarks import at_location
from tortues.classroom.compiling.rewriting import original_name
from tortues.classroom.messages import c_programs
from tortues.classroom.processes.clocks import ResourceUsage
from tortues.classroom.processes.supervised import Limit, SupervisedProcess
from tortues.common.messages import Text, joined, printable, problems

_SANITIZER_ERROR = re.compile(r"(?:ERROR: AddressSanitizer|runtime error): (?P<description>.*)")
_ALWAYS_A_CRASH = re.compile("stack-overflow|division by zero|FPE")
_FATAL = re.compile("stack-overflow|FPE|SEGV|BUS|ILL|allocation-size|out-of-memory")
# For example:     #1 0x401236 in last_turtle /tmp/build/a.c:32:5
_STACK_FRAME = re.compile(
    r"^ +#(?P<number>\d+) \S+ in (?P<function>\S+) (?P<path>.+?):(?P<line>\d+)(?::\d+)?$",
    re.MULTILINE,
)
# tortues_key, in support.c, prints this line.
_KEYBOARD_READ = re.compile(r"^tortues: keyboard at (?P<location>.*?)\r?$", re.MULTILINE)
# print_stack_and_exit, in harness.c, prints this line.
_INTERRUPTED = "\ntortues: interrupted\n"

_MAX_FRAMES = 4
_MAX_DESCRIPTION_LENGTH = 200
_REPORT_SECONDS = 10


def explain_memory_error(stderr_tail: str, sources: Collection[str]) -> Text | None:
    """The first error that a program might have survived. Call it if a sanitizer has reported."""
    errors = list(_SANITIZER_ERROR.finditer(stderr_tail))
    for error in errors:
        if not _ALWAYS_A_CRASH.search(error["description"]):
            return _explain_report(stderr_tail, error, sources)
    return None if errors else c_programs.REPORT_LOST


def with_time_to_report(limit: Limit, child: SupervisedProcess) -> Limit:
    """The same limit, except that a sanitizer that has begun its report has time to finish it.

    Writing a report can take longer than the program was given for its work.
    """
    deadline = None

    def extended_limit(used: ResourceUsage) -> object:
        nonlocal deadline
        limit_exceeded = limit(used)
        if limit_exceeded and _SANITIZER_ERROR.search(child.stderr_tail()):
            if deadline is None:
                deadline = used.seconds + _REPORT_SECONDS
            if used.seconds <= deadline:
                return None
        return limit_exceeded

    return extended_limit


def explain_crash(
    stderr_tail: str, sources: Collection[str], *, plays_on: bool = False
) -> Text | None:
    """Why a C program stopped, if its standard error says so. `sources` are the student's files."""
    if keyboard_read := _KEYBOARD_READ.search(stderr_tail):
        return at_location(keyboard_read["location"], problems.WAITS_FOR_KEYBOARD)
    errors = list(_SANITIZER_ERROR.finditer(stderr_tail))
    # A program that plays on after its errors is killed only by a signal, whose report is last.
    if not errors or (plays_on and not _FATAL.search(errors[-1]["description"])):
        return None
    return problems.CRASHED(how=_explain_report(stderr_tail, errors[-1], sources))


def _explain_report(stderr_tail: str, error: re.Match[str], sources: Collection[str]) -> Text:
    report = stderr_tail[error.start() :]
    cause = _explain_sanitizer_error(report, error["description"])
    frames = islice(_student_frames(report, sources), _MAX_FRAMES)
    return joined([cause, *frames])


def where_interrupted(stderr_tail: str, sources: Collection[str]) -> list[Text]:
    """The student's calls that were under way when the harness was asked for its stack."""
    _, heading, stack = stderr_tail.rpartition(_INTERRUPTED)
    if not heading:
        return []
    return list(islice(_student_frames(stack, sources), _MAX_FRAMES))


def without_reports(output: bytes, sources: Collection[str]) -> bytes:
    """What the student's code printed, before any report from a sanitizer or from tortues."""
    any_source = b"|".join(re.escape(source.encode(errors="replace")) for source in sources)
    report = re.search(
        rb"AddressSanitizer:DEADLYSIGNAL|={65}\r?\n==\d+==|==\d+==ERROR"
        rb"|(?:(?:\./)?(?:%s))?:\d+:\d+: runtime error: "
        rb"|\r?\ntortues: (?:keyboard at|interrupted)" % any_source,
        output,
    )
    return output[: report.start()] if report else output


def _explain_sanitizer_error(report: str, description: str) -> Text | str:
    """A beginner's words for the error if there are any, and otherwise the sanitizer's."""
    first_lines = "\n".join(report.splitlines()[:3])
    for pattern, explanation in c_programs.SANITIZER_ERRORS.items():
        if re.search(pattern, first_lines):
            return explanation
    without_addresses = re.split(" on |: ", description)[0]
    return printable(without_addresses[:_MAX_DESCRIPTION_LENGTH])


def _student_frames(report: str, sources: Collection[str]) -> Iterator[Text]:
    """The student's functions on the stack at the time of the error, innermost first."""
    message = c_programs.IN_CALL
    for position, frame in enumerate(_STACK_FRAME.finditer(report)):
        if int(frame["number"]) < position:
            return  # a second stack has begun, which shows where the memory was allocated
        path = "/" + frame["path"]
        files = [source for source in sources if path.endswith("/" + source)]
        # Apple's symbolizer gives a file's name without its folder.
        if files or any(source.endswith(path) for source in sources):
            file = max(files, key=len, default=frame["path"])
            location = printable(f"{file}:{frame['line']}")
            yield message(name=original_name(frame["function"]), place=location)
            message = c_programs.CALLED_BY
