"""Finds the parts of a student's C files that some functions depend on.

It works as a linker does, but on items instead of whole files. Suppose that tortues calls
``last_turtle``::

    rules.c:  int last_turtle(...) { return rank(0); }
              int main(void) { menu(); }
    util.c:   int end = 10;
              int rank(int t) { return end - t; }
    menu.c:   void menu(void) { ... }

``last_turtle`` needs ``rank``, which needs ``end``. Nothing needs ``main`` or menu.c, so an error
in menu.c does not stop the check.
"""

import re
from collections import deque
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from tortues.classroom.compiling.units import Unit
from tortues.classroom.submissions.c.outline import Item, by_declared_name
from tortues.classroom.submissions.sources import is_starter
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.classroom.submissions.versions import Definition, choose_definition
from tortues.common.messages import printable


class Symbol(NamedTuple):
    """The item that defines a function or a variable, and the unit that holds it."""

    unit: Unit
    item: Item


class Needs:
    """All that `functions` depend on, directly or not.

    Raises TwoVersions if a needed name has different definitions, and nothing says which counts.
    """

    def __init__(
        self, units: Sequence[Unit], functions: Collection[str], submission: SubmissionFiles
    ) -> None:
        self._units = units
        self._functions = set(functions)
        self._submission = submission
        self.symbols: dict[str, Symbol] = {}
        """The definition that counts, for each name that was looked up across files."""
        self.entry_points: dict[str, Symbol] = {}
        """Those of `functions` that the student has defined."""

        for name in functions:
            if symbol := self._resolve(name):
                self.entry_points[name] = symbol
        self.items_by_unit = self.reach(self.entry_points.values())
        """The needed items of each unit. A unit that is not needed is absent."""

    def reach(self, starts: Iterable[Symbol]) -> dict[Unit, list[Item]]:
        """These items and all that they depend on, found breadth first from file to file."""
        reached: dict[Unit, list[Item]] = {}
        seen: set[Item] = set()
        pending = deque(starts)
        while pending:
            unit, first_item = pending.popleft()
            if unit not in reached:
                reached[unit] = []
                pending += [Symbol(unit, item) for item in unit.items if item.is_constructor]
            for item in _reachable(first_item, unit.declarations, seen):
                reached[unit].append(item)
                for name in sorted(_external_names(unit, item)):
                    if symbol := self._resolve(name, reached):
                        pending.append(symbol)
        return reached

    def _resolve(self, name: str, needed: Collection[Unit] = ()) -> Symbol | None:
        """The definition of `name` that counts, or None if the student has none."""
        if name not in self.symbols:
            candidates = self._candidates(name)
            if not candidates:
                return None
            self.symbols[name] = self._choose(name, candidates, needed)
        return self.symbols[name]

    def _candidates(self, name: str) -> list[Symbol]:
        symbols = [
            Symbol(unit, item)
            for unit in self._units
            for item in unit.declarations.get(name, [])
            if name in item.defines
        ]
        if name in self._functions:
            # It may be static, because the wrapper that calls it is added to the same file.
            return [symbol for symbol in symbols if symbol.item.is_function]
        return [symbol for symbol in symbols if not symbol.item.is_static]

    def _choose(self, name: str, candidates: list[Symbol], needed: Collection[Unit]) -> Symbol:
        if len(candidates) == 1:
            return candidates[0]
        complete = [symbol for symbol in candidates if not _is_tentative(symbol.item)]
        if not complete:
            # All say "int x;", so any will do. Prefer a unit that is needed anyway.
            return max(
                candidates,
                key=lambda symbol: (symbol.unit in needed, symbol.unit.compiles),
            )
        complete = _without_broken_duplicates(complete)
        definitions = [self._as_definition(name, symbol) for symbol in complete]
        chosen = choose_definition(name, definitions, self._submission)
        return complete[definitions.index(chosen)]

    def _as_definition(self, name: str, symbol: Symbol) -> Definition:
        path = self._submission.folder / symbol.item.file
        return Definition(
            path=path,
            location=printable(symbol.item.location),
            fingerprint=_fingerprint(symbol),
            is_in_starter=name in self._functions and is_starter(path, name),
        )


def without_other_programs(units: Sequence[Unit], sought_text: re.Pattern[str]) -> list[Unit]:
    """Leave out each program whose ``main`` leads to no such text, if another one's does.

    This sets aside a program of tests, or a second game with a window, for example.
    """
    mains = {unit: item for unit in units for item in unit.items if "main" in item.defines}
    if len(mains) < 2:
        return list(units)
    kept: set[Unit] = set()
    for main_unit, main in mains.items():
        program = _program_of(main_unit, units, mains)
        declarations = by_declared_name(item for unit in program for item in unit.items)
        words = (word for item in _reachable(main, declarations, set()) for word in item.words)
        if any(map(sought_text.search, words)):
            kept.update(program)
    return [unit for unit in units if unit in kept] or list(units)


def _program_of(main_unit: Unit, units: Sequence[Unit], mains: Collection[Unit]) -> list[Unit]:
    """A ``main`` and the other units, except a rival folder's own versions of its files."""
    own_path = PurePosixPath(main_unit.name)
    rival_folders = {PurePosixPath(unit.name).parent for unit in mains} - set(own_path.parents)
    libraries = [unit for unit in units if unit not in mains]
    own = [unit for unit in libraries if rival_folders.isdisjoint(PurePosixPath(unit.name).parents)]
    own.append(main_unit)
    names = {name for unit in own for name in _exported_functions(unit)}
    return own + [
        unit
        for unit in libraries
        if unit not in own and names.isdisjoint(_exported_functions(unit))
    ]


def _exported_functions(unit: Unit) -> set[str]:
    functions = [item for item in unit.items if item.is_function and not item.is_static]
    return {name for item in functions for name in item.defines}


def _reachable(
    first_item: Item, declarations: Mapping[str, list[Item]], seen: set[Item]
) -> list[Item]:
    """An item and the declarations that it depends on, except those in `seen`, which grows."""
    reached = []
    pending = deque([first_item])
    while pending:
        item = pending.popleft()
        if item in seen:
            continue
        seen.add(item)
        reached.append(item)
        for name in sorted(item.uses):
            pending += declarations.get(name, [])
    return reached


def _external_names(unit: Unit, item: Item) -> set[str]:
    """The names in an item that another unit may define."""
    if not item.defines:
        return set()  # "extern int a, b;" does not need b
    names = set()
    for name in item.uses:
        declarations = unit.declarations.get(name, [])
        definitions = [other for other in declarations if name in other.defines]
        if definitions:
            # A header's "int x;" may get its value in another file.
            if all(_is_tentative(other) and other.file != unit.name for other in definitions):
                names.add(name)
        elif declarations:
            if not all(other.defines_types for other in declarations):
                names.add(name)
        elif name in item.called_names or "extern" in item.words:
            names.add(name)
    return names


def _is_tentative(item: Item) -> bool:
    """Whether it is what C calls a tentative definition, such as ``int x;`` with no value."""
    return not (item.is_function or item.is_static or item.has_initializer)


def _without_broken_duplicates(symbols: list[Symbol]) -> list[Symbol]:
    """A file's function is in every unit that includes it. Prefer the units that compile."""
    compiled = {symbol.item.location for symbol in symbols if symbol.unit.compiles}
    return [
        symbol for symbol in symbols if symbol.unit.compiles or symbol.item.location not in compiled
    ]


def _fingerprint(symbol: Symbol) -> Hashable:
    """The words of a definition, and of all that it depends on in its unit."""
    items = _reachable(symbol.item, symbol.unit.declarations, set())
    return frozenset(item.fingerprint for item in items if item.defines or item.defines_types)
