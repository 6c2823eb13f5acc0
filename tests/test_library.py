"""The library as a user meets it: help texts, type checking, pickling and sorting."""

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
from faulty_races import OWN_CLASS
from helpers import ROOT, needs_c, played, state_of, write
from hypothesis import find

import tortues
from tortues import Animal, Card, Color, Islands, Move, Race, TortuesError, testing


def public_modules():
    modules = [tortues, testing]
    for name in ("batch", "pettingzoo"):
        with suppress(ImportError):
            modules.append(import_module(f"tortues.envs.{name}"))
    return modules


def public_callables():
    """Yield the name and the value of every public function, class and method."""
    for module in public_modules():
        for name in module.__all__:
            value = getattr(module, name)
            yield name, value
            if inspect.isclass(value) and not issubclass(value, Exception):
                for method_name, method in inspect.getmembers(value, callable):
                    if not method_name.startswith("_") and not hasattr(str, method_name):
                        yield f"{name}.{method_name}", method


def public_parameters(value):
    if inspect.isclass(value) and issubclass(value, Enum | Warning):
        return []
    names = inspect.signature(value).parameters
    return [name for name in names if name != "self" and not name.startswith("_")]


def test_help_gives_every_parameter_and_field():
    for name, value in public_callables():
        docstring = inspect.getdoc(value)
        assert docstring, name
        for parameter in public_parameters(value):
            assert re.search(rf":(param|ivar) {parameter}:", docstring), (name, parameter)


@needs_c
def test_the_examples_in_docstrings_run():
    parser = doctest.DocTestParser()
    runner = doctest.DocTestRunner()
    exported = {name: getattr(tortues, name) for name in tortues.__all__}
    for name, value in public_callables():
        variables = exported | vars(inspect.getmodule(value))
        docstring = inspect.getdoc(value)
        runner.run(parser.get_doctest(docstring, variables, name, filename=None, lineno=0))
    assert runner.failures == 0
    assert runner.tries > 20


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
    for example in [*ROOT.glob("docs/examples/*.py"), OWN_CLASS / "my_race.py"]:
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


def test_a_string_is_accepted_in_place_of_an_object():
    assert Card("color", "rouge", 2) == Card.parse("red+2")
    assert find(testing.moves("1:GYBRP"), lambda move: True) == Move.parse("green+1")


@pytest.mark.parametrize("game_class", [Race, Islands])
def test_sample_needs_a_random_generator(game_class):
    with pytest.raises(TortuesError, match=r"a random\.Random, not None"):
        game_class().view().sample(None)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("game_class", [Race, Islands])
def test_games_and_views_survive_every_pickle_protocol(game_class, protocol):
    game = played(game_class(2, 1), 5)
    restored, view = pickle.loads(pickle.dumps((game, game.view()), protocol))
    assert view == game.view()
    assert state_of(played(restored)) == state_of(played(game))


@pytest.mark.parametrize("kind", [Color, Animal])
def test_colours_and_animals_sort(kind):
    first, *others = kind
    assert sorted([*others, first]) == [first, *others]
