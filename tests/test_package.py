"""The package's shape: what it exports, what it imports, and life without C."""

import ast
import graphlib
import importlib
import pkgutil
import string

import pytest
from helpers import ROOT, python

import tortues
from tortues.common import messages

LAYERS = [
    ("race", "islands"),
    ("catalog", "supervisor"),
    ("handins",),
    ("building",),
    ("check", "arena", "records"),
    ("cli", "envs", "testing", "__main__"),
]
WITHOUT = "import sys; sys.modules[{!r}] = None\n"


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(part):
    return next((number for number, parts in enumerate(LAYERS) if part in parts), -1)


def test_imports_run_one_way():
    for path in set(ROOT.glob("tortues/**/*.py")) - {ROOT / "tortues" / "__init__.py"}:
        part = path.relative_to(ROOT).with_suffix("").parts[1]
        for top, other, *_ in (f"{name}.".split(".") for name in imports_of(path)):
            assert top != "rich" or part == "cli", path
            if top == "tortues" and other != part and part != "__main__":
                assert layer_of(other) < layer_of(part) or layer_of(other) == -1, (path, other)


def test_no_module_imports_itself_through_others():
    def module_of(path):
        return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")

    paths = {module_of(path): path for path in ROOT.glob("tortues/**/*.py")}
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports_of(path)}
        for module, path in paths.items()
    }
    assert list(graphlib.TopologicalSorter(graph).static_order())


def test_the_reference_imports_nothing_native():
    for path in [*ROOT.glob("tortues/race/reference/*.py"), *ROOT.glob("tortues/race/values/*.py")]:
        assert not any(".native" in name for name in imports_of(path))


def test_importing_loads_no_optional_partner():
    loaded = python("import sys; from tortues import *; print(*sys.modules)").split()
    assert not {"rich", "numpy", "hypothesis", "pettingzoo", "pyspiel", "dask"} & set(loaded)


def test_no_module_shares_a_name_with_a_public_function():
    assert not {module.name for module in pkgutil.iter_modules(tortues.__path__)} & set(
        tortues.__all__
    )
    assert all(callable(getattr(tortues, name)) for name in tortues.__all__)


@pytest.mark.parametrize(
    ("module", "partner", "extra"),
    [
        ("testing", "hypothesis", "hypothesis"),
        ("envs.pettingzoo", "pettingzoo", "pettingzoo"),
        ("envs.openspiel", "pyspiel", "openspiel"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(module, partner, extra):
    code = f"try: import tortues.{module}\nexcept ImportError as error: print(error)"
    assert f'pip install ".[{extra}]"' in python(WITHOUT.format(partner) + code)


def test_without_c_all_works_but_the_races_expert():
    code = """
from tortues import *
from tortues.cli import main
main(["--version"])
print(Race().engine, simulate(["greedy", "random"], games=3, seed=1).games)
print(play(Islands(2, 1), ["expert"] * 2).over)
for needs_c in (lambda: Race(engine="c"), lambda: play(Race(2), ["expert"] * 2)):
    try: needs_c()
    except TortuesError as error: print(error)
"""
    version, works, islands, *errors = python(
        WITHOUT.format("tortues.race._core") + code
    ).splitlines()
    assert ("Python engine" in version, works, islands) == (True, "python 3", "True")
    assert ["needs the C core" in error for error in errors] == [True, True]


def test_every_message_has_the_same_fields_in_both_languages():
    def fields(text):
        return {name for _, name, _, _ in string.Formatter().parse(text)} - {None}

    for module in pkgutil.iter_modules(messages.__path__):
        values = vars(importlib.import_module(f"tortues.common.messages.{module.name}")).values()
        for value in values:
            for text in value.values() if isinstance(value, dict) else [value]:
                if isinstance(text, messages.Text):
                    assert fields(text.en) == fields(text.fr), text
