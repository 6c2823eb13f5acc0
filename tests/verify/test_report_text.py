"""A report in words."""

from tortues.common.messages import english_only
from tortues.common.remark import Remark
from tortues.race.values.rules import COURSE
from tortues.verify.report import Report
from tortues.verify.report_text import one_sentence, worth_a_footnote


def test_a_summary_keeps_the_brackets_of_a_files_name_and_drops_the_detail():
    remark = Remark(english_only("devoir (final).c is broken"), detail="line 3")
    report = Report("ana", COURSE, remarks=[remark])
    assert one_sentence(report).en == "Right on every board; devoir (final).c is broken."


def test_a_routine_remark_gets_no_footnote():
    routine = Remark(english_only("menu.c was not needed"), is_routine=True)
    real = Remark(english_only("n is never set"))
    assert worth_a_footnote(Report("ana", COURSE, remarks=[routine, real])) == [real.summary]
