"""Reading a sanitizer's report."""

from tortues.classroom.compiling.crash_reports import explain_crash

FROM_A_MAC = """==1==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x1
    #0 0x10a09b5d1 in rank rules.c:6
    #1 0x10a09b574 in main harness.c:250
"""


def test_a_frame_may_name_a_file_without_its_folder():
    explained = explain_crash(FROM_A_MAC, ["src/rules.c", "src/my_harness.c"])
    assert explained.en == "it crashed: it went outside an array, in rank (rules.c:6)"
