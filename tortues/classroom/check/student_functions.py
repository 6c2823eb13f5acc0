"""A student's functions, in C or in Python, as a program that a check can question."""

import itertools
import mmap
import os
import threading
from abc import abstractmethod
from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from pathlib import Path

from tortues.classroom.check import python_harness
from tortues.classroom.check.limits import Limits, disk_limit_exceeded
from tortues.classroom.compiling.build import Build
from tortues.classroom.compiling.compiler_check import Flags, finds_memory_errors, sanitizers
from tortues.classroom.compiling.crash_reports import explain_memory_error
from tortues.classroom.compiling.rewriting import ARRAY, INT, Signature
from tortues.classroom.messages import marking, submitted
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.python_process import Ended, PythonProcess
from tortues.classroom.processes.sandbox import Sandbox
from tortues.classroom.processes.scratch import FreshCopies, WorkingCopy
from tortues.classroom.submissions.python_source import modules_used, package_of
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.common.errors import TortuesError
from tortues.common.files import decoded
from tortues.common.machine import require_disk_space
from tortues.common.messages import Text, printable
from tortues.common.remark import Remark
from tortues.race.values.rules import Rules, deck_of
from tortues.verify.assignment import Assignment
from tortues.verify.functions import questions as functions_questions
from tortues.verify.functions.questions import (
    DEAL,
    DRAW,
    FUNCTIONS,
    LAST,
    MOVE,
    WINNER,
    Accident,
    Answers,
    FunctionMissing,
    Program,
    Questions,
)

# What the programs in C and in Python share: each batch of cases runs in a child process.


class StudentFunctions(Program):
    """Answers each batch of cases in a new child process, through a case buffer in a file.

    Several threads may ask at once. Each process gets a fresh copy of the student's files.
    """

    functions: Collection[str]
    """The names of the checked functions that it has."""
    source_names: list[str]
    """The files that are judged."""
    wrong_signatures: dict[str, Text]
    """The functions that cannot be called, each with the reason."""

    is_memory_checked = False
    game: Text | None = None
    """For C: whether the student's own ``main`` builds and uses the functions, if that is known."""

    def __init__(self, files: SubmissionFiles, stop: threading.Event, sandbox: Sandbox) -> None:
        self._files = files
        self._stop = stop
        self._copies = FreshCopies(files.folder, sandbox)
        self._run_numbers = itertools.count()

    @abstractmethod
    def _run(
        self,
        function: str,
        case_file: Path,
        copy: WorkingCopy,
        limits: Limits,
        output: Path | None = None,
    ) -> Accident:
        """Run a child on a copy of the files. Returns why it ended, in case that was too soon.

        What the student's functions print goes to the file `output`, if one is given.
        """

    def answer(self, questions: Questions) -> Answers:
        return self._answer(questions, output=None)

    def output_of(self, questions: Questions) -> str:
        output = self._new_file(".txt")
        output.touch()
        self._answer(questions, output)
        return decoded(output.read_bytes())

    def _new_file(self, suffix: str) -> Path:
        """A path outside the working copies, where a program cannot remove or replace the file.

        Its name is new each time: on Windows, the last child may not have closed its file yet.
        """
        return self._files.folder.with_name(f"exchange-{next(self._run_numbers)}{suffix}")

    def _answer(self, questions: Questions, output: Path | None) -> Answers:
        if questions.function not in self.functions:
            raise FunctionMissing
        copy = self._copies.for_next_run()
        case_file = self._new_file(".cases")
        with case_file.open("wb") as new_file:
            new_file.writelines(functions_questions.buffer_parts(questions))
        with case_file.open("r+b") as file, mmap.mmap(file.fileno(), 0) as buffer:
            limits = Limits(lambda: _progress(buffer), self._stop, copy, sources=self.source_names)
            accident = self._run(questions.function, case_file, copy, limits, output)
            header = functions_questions.read_header(buffer)
            answers = functions_questions.read_answers(buffer, questions.function)
        with suppress(OSError):
            case_file.unlink()

        if header.state == functions_questions.MISSING:
            raise FunctionMissing
        if too_much_written := disk_limit_exceeded(copy):  # the watchdog may not have seen it
            return Answers(b"", too_much_written)
        memory_error = None
        if header.has_memory_error:
            memory_error = explain_memory_error(limits.errors, self.source_names)
        if header.done == questions.size:
            return Answers(answers, None, memory_error)
        require_disk_space(copy.folder)  # a full disk is not the student's fault
        if header.state == functions_questions.LOADING and not accident.may_be_external:
            raise TortuesError(marking.CANNOT_LOAD(cause=accident.cause))
        if header.state == functions_questions.OVERRUN:
            return Answers(answers, Accident(marking.OVERRUN))
        return Answers(answers, accident, memory_error)


def _progress(buffer: functions_questions.CaseBuffer) -> int:
    """0 while the program loads, and then 1 more than the number of answers."""
    header = functions_questions.read_header(buffer)
    return 0 if header.state == functions_questions.LOADING else 1 + header.done


# Builds a student's C functions with ``harness.c``, the program that calls them.


HARNESS = Path(__file__).with_name("harness.c")


def signatures(functions: Sequence[str], rules: Rules) -> list[Signature]:
    """The C signatures that a student must give to these functions."""
    array_of_hands = f"int[{rules.hand}]"
    all_signatures = [
        Signature(
            MOVE,
            "void move_turtle(int square[5], int height[5], int turtle, int steps)",
            returns=False,
            parameters=(ARRAY, ARRAY, INT, INT),
        ),
        Signature(
            LAST,
            "int last_turtle(const int square[5], const int height[5])",
            returns=True,
            parameters=(ARRAY, ARRAY),
        ),
        Signature(
            WINNER,
            "int race_winner(const int square[5], const int height[5], const int owned[], "
            "int players)",
            returns=True,
            parameters=(ARRAY, ARRAY, ARRAY, INT),
        ),
        Signature(
            DEAL,
            "int deal_game(int players, int square[5], int height[5], int owned[], "
            "int hands[][HAND], int pile[])",
            returns=True,
            parameters=(INT, ARRAY, ARRAY, ARRAY, array_of_hands, ARRAY),
        ),
        Signature(
            DRAW,
            "void draw_card(int hand[HAND], int place, int pile[], int *pile_size, "
            "int discards[], int *discards_size)",
            returns=False,
            parameters=(ARRAY, INT, ARRAY, ARRAY, ARRAY, ARRAY),
        ),
    ]
    return [signature for signature in all_signatures if signature.name in functions]


def link_with_harness(build: Build, rules: Rules, sanitizer_flags: Flags) -> Path:
    """Returns the path of the executable."""
    macros = {
        "SANITIZED": 1 if finds_memory_errors(sanitizer_flags) else 0,
        "HAND": rules.hand,
        "DECK": len(deck_of(rules)),
    }
    return build.link(HARNESS, macros, sanitizer_flags)


# A student's C functions, as a program that a check can question.


class CFunctions(StudentFunctions):
    def __init__(
        self,
        files: SubmissionFiles,
        stop: threading.Event,
        build: Build,
        assignment: Assignment,
    ) -> None:
        flags = sanitizers(build.directory.cc)
        self.is_memory_checked = finds_memory_errors(flags)
        self._executable = link_with_harness(build, assignment.rules, flags)
        super().__init__(files, stop, build.directory.cc.sandbox_for(self._executable))
        self._build = build
        self.functions = build.functions
        self.source_names = build.sources
        self.wrong_signatures = build.wrong_signatures
        self.game = build.main_status()

    def _run(
        self,
        function: str,
        case_file: Path,
        copy: WorkingCopy,
        limits: Limits,
        output: Path | None = None,
    ) -> Accident:
        project = copy.path_of(self._files.project_folder())
        function_number = str(FUNCTIONS.index(function))
        command = [str(self._executable), function_number, os.path.relpath(case_file, project)]
        if output:
            command.append("--show-output")
        sandbox = copy.sandbox.allowing(write=[case_file])
        accident = limits.run_c_harness(command, sandbox, project, output)
        if limits.is_looping:
            self._build.remark_on_unset_arrays()
        return accident


# A student's Python functions, as a program that a check can question.


class PythonFunctions(StudentFunctions):
    def __init__(
        self,
        files: SubmissionFiles,
        stop: threading.Event,
        scripts: dict[str, Path],
        confinement: Confinement,
    ) -> None:
        """`scripts` has the file that defines each function."""
        super().__init__(files, stop, confinement.python_sandbox())
        self._scripts = scripts
        self.functions = list(scripts)
        modules = {
            path for script in scripts.values() for path in modules_used(script, files.folder)
        }
        self.source_names = sorted(map(files.name_of, modules))
        self.wrong_signatures = {}

    def _run(
        self,
        function: str,
        case_file: Path,
        copy: WorkingCopy,
        limits: Limits,
        output: Path | None = None,
    ) -> Accident:
        needed = [DEAL, DRAW] if function == DRAW else [function]
        scripts = {name: copy.path_of(self._scripts[name]) for name in needed}
        script = scripts[function]
        import_folders = [script.parent, copy.path_of(self._files.project_folder())]
        package = package_of(script, script.read_bytes())
        working_folder = package.working_folder(copy.folder) if package else script.parent
        sandbox = copy.sandbox.allowing(write=[case_file, output] if output else [case_file])

        with closing(PythonProcess(sandbox, working_folder)) as child:
            child.call_own_code(
                python_harness.prepare, str(case_file), output and str(output.absolute())
            )
            try:
                reply: python_harness.HarnessReply = child.call(
                    python_harness.load_and_answer,
                    function,
                    {name: str(path) for name, path in scripts.items()},
                    [str(path) for path in import_folders],
                    limit=limits,
                )
            except Ended:
                return limits.why_it_ended(child)

        for file, cause in reply["partly_loaded"]:
            name = printable(Path(file).name)
            remark = Remark(submitted.PARTLY_LOADED(name=name), _text_from_child(cause, copy))
            self._files.remarks.append(remark)
        return Accident(_text_from_child(reply["error"] or ("", ""), copy))


def _text_from_child(versions: python_harness.PlainText, copy: WorkingCopy) -> Text:
    """Made safe to print, and without the path of the temporary copy."""
    return Text(*(printable(copy.without_own_path(version)) for version in versions))
