"""The short forms of a report's sentences."""

from tortues.common.messages import Text
from tortues.verify.report_text import without_details


def test_a_short_remark_keeps_a_whole_file_name():
    remark = "devoir (1).c was left out (line 3: expected ')')\nint f("
    assert without_details(Text(remark, remark)).en == "devoir (1).c was left out"
