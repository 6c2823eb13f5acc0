"""The structure of the package: its layers, what it loads, and how it works without C."""

import ast
import graphlib
import importlib
import pkgutil
import re
import string
import subprocess
import sys
from collections import Counter
from typing import NamedTuple

import pytest
from helpers import ROOT, english, python

import tortues
from tortues.common.messages import Text

# From the bottom up. A package may import only from the layers below it.
LAYERS = [
    ["common"],
    ["race", "islands"],
    ["arena"],
    ["verify"],
    ["testing", "envs"],
    ["classroom"],
    ["cli"],
    ["__main__"],
]
LAYER_OF = {package: number for number, layer in enumerate(LAYERS) for package in layer}


def module_name(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in ROOT.glob("tortues/**/*.py")}


class Import(NamedTuple):
    line: int
    name: str  # "a.b.c" for both "import a.b.c" and "from a.b import c"


def imports_in(module):
    """Every import in a module's source, including those inside functions."""
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield Import(node.lineno, alias.name)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            for alias in node.names:
                yield Import(node.lineno, f"{node.module}.{alias.name}")


@pytest.fixture(scope="module")
def imports():
    return {module: list(imports_in(module)) for module in MODULES}


def package_of(name):
    """For example, "race" for "tortues.race.game.Race"."""
    return name.split(".")[1]


def breaks_the_layers(module, imported):
    if not imported.startswith("tortues.") or imported == "tortues.__version__":
        return False
    source = package_of(module)
    target = package_of(imported)
    if target not in LAYER_OF:  # "from tortues import play" would hide the layer
        return True
    return target != source and LAYER_OF[target] >= LAYER_OF[source]


def test_each_layer_imports_only_from_those_below(imports):
    """The one exception is the statement in arena/bots.py that turns a bot's path into a bot."""
    wrong = []
    exception_lines = set()
    for module in sorted(MODULES.keys() - {"tortues"}):
        assert package_of(module) in LAYER_OF
        for line, name in imports[module]:
            if not breaks_the_layers(module, name):
                continue
            if module == "tortues.arena.bots" and package_of(name) == "classroom":
                exception_lines.add(line)
            else:
                wrong.append(f"{module} imports {name}")
    assert wrong == []
    assert len(exception_lines) == 1


CLASSROOM_LAYERS = [
    ["messages"],
    ["processes"],
    ["submissions"],
    ["report_files", "spreadsheets"],
    ["moodle", "compiling"],
    ["bots", "privacy"],
    ["tournament"],
    ["check"],
]


def test_each_row_of_the_classroom_imports_only_from_those_below(imports):
    row_of = {package: row for row, packages in enumerate(CLASSROOM_LAYERS) for package in packages}
    for module in MODULES:
        for _, name in imports[module]:
            if module.startswith("tortues.classroom.") and name.startswith("tortues.classroom."):
                source, target = module.split(".")[2], name.split(".")[2]
                assert source == target or row_of[target] < row_of[source], (module, name)


def test_no_two_public_classes_share_a_name():
    """The two systems' ProcessTree are one interface, of which only one is ever imported."""
    trees = [ast.parse(path.read_bytes()) for path in MODULES.values()]
    names = Counter(
        node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name in names if names[name] > 1 and name[0] != "_"] == ["ProcessTree"]


USES_OF_THE_LIBRARY = """
import importlib, pkgutil
import tortues.envs, tortues.testing
from tortues import Islands, Race, analyse, bot, load, odds, play, save, simulate

for module in pkgutil.iter_modules(tortues.envs.__path__):
    try:
        importlib.import_module(f"tortues.envs.{module.name}")
    except ModuleNotFoundError:  # an extra is not installed
        pass

def first_move(view, rng):
    return view.legal_moves()[0]

play(Race(3, 1), [first_move, "greedy", bot("random")])
play(Islands(2, 1), [first_move, "greedy"], max_turns=20)
simulate([first_move, "random"], games=2, seed=1)
simulate(["greedy", "random"], games=2, seed=1)
simulate(["greedy", "random"], game="islands", games=40, seed=1, jobs=2)
"""


def test_the_library_loads_nothing_of_the_classroom():
    # With PYTHONVERBOSE, Python logs each import on standard error, in worker processes too.
    command = [sys.executable, "-c", USES_OF_THE_LIBRARY]
    run = subprocess.run(command, capture_output=True, text=True, env=english(PYTHONVERBOSE="1"))
    assert run.returncode == 0, run.stderr[run.stderr.find("Traceback") :][:2000]
    loaded = set(re.findall(r"import '(tortues\.[\w.]+)'", run.stderr))
    assert "tortues.arena.simulation" in loaded
    assert {module for module in loaded if package_of(module) == "classroom"} == set()


def test_there_is_no_import_cycle(imports):
    def module_of(name):
        return name if name in MODULES else name.rpartition(".")[0]

    graph = {module: {module_of(one.name) for one in imports[module]} for module in MODULES}
    graphlib.TopologicalSorter(graph).prepare()  # raises CycleError


def test_only_the_command_line_imports_rich(imports):
    for module in MODULES:
        if any(one.name.split(".")[0] == "rich" for one in imports[module]):
            assert package_of(module) == "cli", module


def test_the_reference_imports_nothing_native(imports):
    for module in MODULES:
        if module.startswith(("tortues.race.reference", "tortues.race.values")):
            assert [one.name for one in imports[module] if ".native" in one.name] == []


def test_importing_loads_no_slow_or_optional_dependency():
    loaded = python("import sys; from tortues import *; print(*sys.modules)").split()
    for name in (
        "rich",
        "numpy",
        "hypothesis",
        "pettingzoo",
        "pyspiel",
        "dask",
    ):
        assert name not in loaded


def test_no_module_shares_a_name_with_a_public_function():
    for module in pkgutil.iter_modules(tortues.__path__):
        assert module.name not in tortues.__all__
    for name in tortues.__all__:
        assert callable(getattr(tortues, name))


def python_without(module, code):
    """What some code prints in a new interpreter, in which a module cannot be imported."""
    return python(f"import sys; sys.modules[{module!r}] = None\n{code}")


@pytest.mark.parametrize(
    ("module", "dependency", "extra"),
    [
        ("testing", "hypothesis", "hypothesis"),
        ("envs.pettingzoo", "pettingzoo", "pettingzoo"),
        ("envs.openspiel", "pyspiel", "openspiel"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(module, dependency, extra):
    code = f"try: import tortues.{module}\nexcept ImportError as error: print(error)"
    assert f'pip install ".[{extra}]"' in python_without(dependency, code)


def test_without_c_everything_works_except_the_expert_of_the_race():
    code = """
from tortues import *
from tortues.cli import main
main(["--version"])
print(Race().engine)
print(simulate(["greedy", "random"], games=3, seed=1).games)
print(play(Islands(2, 1), ["expert"] * 2).over)
for needs_c in (lambda: Race(engine="c"), lambda: play(Race(2), ["expert"] * 2)):
    try: needs_c()
    except TortuesError as error: print(error)
"""
    lines = python_without("tortues.race._core", code).splitlines()
    version, engine, games, islands_over, engine_error, expert_error = lines
    assert "Python engine" in version
    assert engine == "python"
    assert games == "3"
    assert islands_over == "True"
    assert "needs the C core" in engine_error
    assert "needs the C core" in expert_error


def texts_in(value):
    """Every Text in a value, which may be a dictionary, a list or a tuple of them."""
    if isinstance(value, Text):
        yield value
    elif isinstance(value, dict):
        yield from texts_in(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)


def fields_in(template):
    names = {name for _text, name, _format, _conversion in string.Formatter().parse(template)}
    return names - {None}


@pytest.mark.parametrize(
    "package", ["common", "race", "islands", "arena", "verify", "classroom", "cli"]
)
def test_every_message_has_the_same_fields_in_both_languages(package):
    texts = []
    for name in MODULES:
        if name.startswith(f"tortues.{package}.messages"):
            variables = vars(importlib.import_module(name))
            texts += texts_in([variables[key] for key in variables if not key.startswith("__")])
    assert texts
    for text in texts:
        assert fields_in(text.en) == fields_in(text.fr), text


def test_the_checks_need_no_import_of_their_own():
    assert (
        python("import tortues; print(tortues.testing.check_game.__name__)").strip() == "check_game"
    )
