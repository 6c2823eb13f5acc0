"""The README's and the manual's examples: each pycon and console block is run, in order."""

import doctest
import re
import shlex
import shutil

import pytest
from helpers import ROOT, needs_c, needs_compiler, python

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("docs/fr/*.md"))]
FULL_CHECKS = {"check.md", "teachers.md", "enseignants.md"}
PARTNERS = {"research.md": ["pettingzoo", "pyspiel"], "learning.md": ["gymnasium"]}


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(pycon|console)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@needs_c
@needs_compiler
@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.long] * (page.name in FULL_CHECKS))
        for page in filter(blocks_of, PAGES)
    ],
)
def test_a_pages_examples_give_what_it_shows(page, tortues, folder):
    for partner in PARTNERS.get(page.name, []):
        pytest.importorskip(partner)
    shutil.copytree(ROOT / "docs" / "examples", folder, dirs_exist_ok=True)
    names = {}
    for kind, block in blocks_of(page):
        if kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
        else:
            command, shown = block.split("\n", 1)
            run = tortues(*shlex.split(command.removeprefix("$ tortues")))
            printed = run.out + run.err
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@needs_c
def test_the_learning_example_trains_and_enters_a_tournament():
    pytest.importorskip("numpy")
    script = str(ROOT / "docs" / "examples" / "learn.py")
    printed = python(
        f"import runpy, sys; sys.argv[1:] = [0.5]; runpy.run_path({script!r}, run_name='__main__')"
    )
    assert re.search(r"wins [\d.]+% against greedy", printed)
    assert {line.split()[0] for line in printed.splitlines()[-3:]} == {
        "learner",
        "greedy",
        "expert",
    }


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\((docs/[-\w/]+\.md)", PAGES[0].read_text(encoding="utf-8")))
    assert listed == {page.relative_to(ROOT).as_posix() for page in PAGES[1:]} - {"docs/index.md"}
