"""Checks Python functions in this very process, with no limit on their time or memory."""

from tortues.common.tracebacks import describe_exception, file_of
from tortues.verify.assignment import Assignment
from tortues.verify.functions import case_buffer
from tortues.verify.functions.examination import Examination
from tortues.verify.functions.python_calls import Functions, answer_all
from tortues.verify.functions.questions import (
    Accident,
    Answers,
    FunctionMissing,
    Program,
    Questions,
)
from tortues.verify.report import Report


def check_in_process(functions: Functions, assignment: Assignment) -> Report:
    examination = Examination(assignment)
    program = _PythonFunctions(functions)
    examination.begin(program)
    for part in examination.parts:
        part.run(program)
    return examination.report()


class _PythonFunctions(Program):
    def __init__(self, functions: Functions) -> None:
        self._functions = functions

    def answer(self, questions: Questions) -> Answers:
        name = questions.function
        if name not in self._functions:
            raise FunctionMissing
        buffer = case_buffer.new_buffer(questions)
        accident = None
        try:
            answer_all(name, self._functions, buffer)
        except (Exception, SystemExit) as error:
            accident = Accident(describe_exception(error, file_of(self._functions[name])))
        return Answers(case_buffer.read_answers(buffer, name), accident)
