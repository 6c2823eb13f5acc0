"""What a user of the library meets: help, type checkers, and values that behave."""

import doctest
import inspect
import pickle
import re
import subprocess
import sys
from contextlib import suppress
from enum import Enum
from importlib import import_module

import pytest
from helpers import ROOT, needs_c, played, state_of, write
from hypothesis import find

import tortues
from tortues import Animal, Card, Color, Islands, Move, Race, TortuesError, testing


def public():
    modules = [tortues, testing]
    for name in ("batch", "pettingzoo"):
        with suppress(ImportError):
            modules.append(import_module(f"tortues.envs.{name}"))
    for module in modules:
        for name in module.__all__:
            yield name, (thing := getattr(module, name))
            if inspect.isclass(thing) and not issubclass(thing, Exception):
                for member in (member for member in dir(thing) if not member.startswith("_")):
                    if callable(method := getattr(thing, member)):
                        yield f"{name}.{member}", method


def test_help_gives_every_parameter_and_field():
    for name, thing in public():
        text = inspect.getdoc(thing)
        is_enum = inspect.isclass(thing) and issubclass(thing, Enum)
        for parameter in () if is_enum else inspect.signature(thing).parameters:
            documented = re.search(rf":(param|ivar) {parameter}:", text)
            assert documented or parameter == "self" or parameter.startswith("_"), (name, parameter)
        assert text, name


@needs_c
def test_the_docstrings_examples():
    runner = doctest.DocTestRunner()
    for name, thing in public():
        names = {name: getattr(tortues, name) for name in tortues.__all__}
        names |= vars(inspect.getmodule(thing))
        runner.run(doctest.DocTestParser().get_doctest(inspect.getdoc(thing), names, name, None, 0))
    assert (runner.failures, runner.tries > 20) == (0, True)


MISTAKES = """
from random import Random
from tortues import Rcae  # wrong
from tortues import Islands, Move, Race, RaceView, play, simulate, tournament
def right(view: RaceView, rng: Random) -> Move: return view.legal_moves()[0]
def counting(view: RaceView, rng: Random) -> int: return 0
def lonely(view: RaceView) -> Move: return view.legal_moves()[0]
play(Race(2), [right, "random"]).board
play(Race(2), [counting, "random"])  # wrong
play(Islands(2), [right, "random"])  # wrong
simulate([lonely, "random"], games=1)  # wrong
tournament([counting, "random"], games=1)  # wrong
"""


@pytest.mark.long
@pytest.mark.parametrize("checker", ["mypy", "pyright"])
def test_type_checkers_catch_mistakes_and_accept_the_manual(checker, folder):
    for module in (checker, "gymnasium", "pettingzoo", "dask"):
        pytest.importorskip(module)
    write("mistakes.py", MISTAKES)
    for example in ROOT.glob("docs/examples/*.py"):
        write(example.name, example.read_text(encoding="utf-8"))
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        text = page.read_text(encoding="utf-8")
        lines = [one.source for one in doctest.DocTestParser().get_examples(text)]
        lines += re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
        write(f"page_{page.stem.replace('-', '_')}.py", "".join(lines))
    options = {
        "mypy": [
            "--ignore-missing-imports",
            "--allow-redefinition",
            f"--cache-dir={ROOT}/.mypy_cache/manual",
        ],
        "pyright": ["--pythonpath", sys.executable],
    }
    command = [sys.executable, "-m", checker, *options[checker], "."]
    printed = subprocess.run(command, capture_output=True, text=True).stdout
    errors = set(re.findall(r"(\w+)\.py:(\d+):[\d ]*-? ?error", printed))
    wrong = [n for n, line in enumerate(MISTAKES.splitlines(), 1) if "# wrong" in line]
    assert errors == {("mistakes", str(line)) for line in wrong}, printed


def test_a_text_is_taken_for_its_object():
    assert Card("color", "rouge", 2) == Card.parse("red+2")
    assert find(testing.moves("1:GYBRP"), lambda move: True) == Move.parse("green+1")


@pytest.mark.parametrize("new", [Race, Islands])
def test_a_sample_needs_a_generator(new):
    with pytest.raises(TortuesError, match=r"a random\.Random, not None"):
        new().view().sample(None)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("new", [Race, Islands])
def test_every_pickle_protocol(new, protocol):
    game = played(new(2, 1), 5)
    twin, view = pickle.loads(pickle.dumps((game, game.view()), protocol))
    assert (view, state_of(played(twin))) == (game.view(), state_of(played(game)))


@pytest.mark.parametrize("kind", [Color, Animal])
def test_colours_and_animals_sort(kind):
    first, *others = kind
    assert sorted([*others, first]) == [first, *others]
