"""What a build says of a student's files, before it links them."""

from helpers import needs_compiler, the_compiler, write
from student_sources import STARTER

from tortues.classroom.check.functions.c_harness import signatures
from tortues.classroom.compiling.build import Build
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.race.values.rules import Rules

pytestmark = needs_compiler


def build_of(source, folder):
    files = SubmissionFiles([folder / write("a.c", source)], folder / "files")
    return Build(files, signatures(["move_turtle", "last_turtle"], Rules()), the_compiler())


def test_the_starter_is_recognised(folder):
    assert build_of(STARTER, folder).is_untouched_starter


def test_a_function_that_was_begun_is_not_the_starter(folder):
    build = build_of("\nint last_turtle(int *square, int *height) { return *square; }", folder)
    assert not build.is_untouched_starter
    assert build.locations == {"last_turtle": "a.c:2"}


def test_a_file_without_the_functions_is_not_the_starter(folder):
    assert not build_of("int main(void) { return 0; }", folder).is_untouched_starter
