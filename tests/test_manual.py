"""Run the examples in the README and the manual.

A `pycon` block is a doctest. A `console` block is one `$ tortues ...` command and its output, in
which `...` matches any text. The blocks of a page run in order, in a copy of docs/examples/.
"""

import doctest
import re
import shlex
import shutil
from typing import NamedTuple

import pytest
from helpers import ROOT, needs_c, needs_compiler, python

README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/*.md")) + sorted(ROOT.glob("docs/fr/*.md"))
EXAMPLES = ROOT / "docs" / "examples"

# These pages run `tortues check` on every board.
SLOW_PAGES = {"check.md", "referee.md", "teachers.md", "enseignants.md"}

# The optional dependency that each environment module needs.
OPTIONAL_DEPENDENCIES = {
    "tortues.envs.batch": "numpy",
    "tortues.envs.gymnasium": "gymnasium",
    "tortues.envs.pettingzoo": "pettingzoo",
    "tortues.envs.openspiel": "pyspiel",
}


class Block(NamedTuple):
    language: str
    text: str


def example_blocks(page):
    text = page.read_text(encoding="utf-8")
    matches = re.findall(r"^```(pycon|console)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return [Block(*match) for match in matches]


def pages_with_examples():
    parameters = []
    for page in [README, *MANUAL]:
        if example_blocks(page):
            marks = [pytest.mark.long] if page.name in SLOW_PAGES else []
            parameters.append(pytest.param(page, id=page.name, marks=marks))
    return parameters


def run_doctest(text, variables, page):
    """Run a pycon block, and return the variables for the page's next block."""
    for module, dependency in OPTIONAL_DEPENDENCIES.items():
        if module in text:
            pytest.importorskip(dependency)
    test = doctest.DocTestParser().get_doctest(text, variables, page.name, str(page), 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    assert results.failed == 0
    return test.globs


def run_command(text, tortues):
    """Run a console block, and compare the output."""
    command, expected = text.split("\n", 1)
    run = tortues(*shlex.split(command.removeprefix("$ tortues")))
    printed = run.out + run.err
    assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


@needs_c
@needs_compiler
@pytest.mark.parametrize("page", pages_with_examples())
def test_examples_print_what_the_page_shows(page, tortues, folder, monkeypatch):
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    monkeypatch.syspath_prepend(folder)  # as at Python's own prompt
    variables = {}
    for block in example_blocks(page):
        if block.language == "pycon":
            variables = run_doctest(block.text, variables, page)
        else:
            run_command(block.text, tortues)


@needs_c
def test_the_learning_example_trains_and_enters_a_tournament():
    pytest.importorskip("numpy")
    script = str(EXAMPLES / "learn.py")
    printed = python(
        f"import runpy, sys; sys.argv[1:] = [0.5]; runpy.run_path({script!r}, run_name='__main__')"
    )
    assert re.search(r"wins [\d.]+% against greedy", printed)
    standings = printed.splitlines()[-3:]
    names = {line.split()[0] for line in standings}
    assert names == {"learner", "greedy", "expert"}


@pytest.mark.long
def test_the_example_of_a_class_of_ones_own_passes_under_pytest(folder):
    shutil.copytree(EXAMPLES / "own_class", folder / "own_class")
    printed = python("import pytest; raise SystemExit(pytest.main(['own_class']))")
    assert "2 passed" in printed


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js")
def test_the_example_in_javascript_passes(tortues):
    run = tortues("check", "--command", f'node "{EXAMPLES / "race.js"}"', "--play")
    assert "Right in every game played." in run.out


def test_the_readme_links_to_every_page():
    linked = set(re.findall(r"\((docs/[-\w/]+\.md)", README.read_text(encoding="utf-8")))
    pages = {page.relative_to(ROOT).as_posix() for page in MANUAL}
    assert linked == pages - {"docs/index.md"}


@pytest.mark.long
def test_the_examples_pass_a_strict_type_checker(folder):
    """Their functions have no annotations, which beginners do not write. All else is strict."""
    api = pytest.importorskip("mypy.api")
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    for page in [README, *MANUAL]:
        blocks = [block.text for block in example_blocks(page) if block.language == "pycon"]
        examples = doctest.DocTestParser().get_examples("\n".join(blocks))
        code = "".join(example.source for example in examples if not example.exc_msg)
        (folder / f"page_{page.stem}.py").write_text(code, encoding="utf-8")
    options = ["--strict", "--allow-untyped-defs", "--allow-untyped-calls", "--allow-redefinition"]
    (folder / "mypy.ini").write_text(f"[mypy]\nmypy_path = {ROOT}\nignore_missing_imports = true")
    scripts = [str(path) for path in sorted(folder.glob("*.py"))]
    report, _, status = api.run([*options, "--follow-imports=silent", *scripts])
    assert status == 0, report
