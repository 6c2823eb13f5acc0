"""A student's Python functions, as a program that a check can question."""

import threading
from contextlib import closing
from pathlib import Path

from tortues.classroom.check.functions import python_harness
from tortues.classroom.check.functions.student_functions import StudentFunctions
from tortues.classroom.check.limits import Limits
from tortues.classroom.messages import submitted
from tortues.classroom.processes.confinement import Confinement
from tortues.classroom.processes.python_process import Ended, PythonProcess
from tortues.classroom.processes.scratch import WorkingCopy
from tortues.classroom.submissions.python.imports import modules_used, package_of
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.common.messages import Text, printable
from tortues.common.remark import Remark
from tortues.verify.functions.questions import DEAL, DRAW, Accident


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
