"""The manual, the messages and these tests speak of the same rules."""

import re

import pytest
from helpers import ROOT

from tortues.common.messages import translate
from tortues.islands import messages as islands_messages
from tortues.race.statements import RULES, statements
from tortues.race.values.rules import COURSE

PAGES = {"en": "docs/rules.md", "fr": "docs/fr/regles.md"}


def rules_in_manual(language):
    page = (ROOT / PAGES[language]).read_text(encoding="utf-8")
    return dict(re.findall(r"^\| ([A-Z]\d+) \| (.*?) \|", page, re.MULTILINE))


@pytest.mark.parametrize("language", PAGES)
def test_every_rule_in_the_manual_has_a_test(language):
    sources = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/spec/*.py"))
    assert set(rules_in_manual(language)) == set(re.findall(r"def test_([A-Z]\d+)_", sources))


@pytest.mark.parametrize("language", PAGES)
def test_the_manual_and_the_checker_word_each_rule_alike(language):
    assert rules_in_manual(language) == {
        rule: translate(text, language)
        for rule, text in (RULES | islands_messages.RULES | statements(COURSE)).items()
    }
