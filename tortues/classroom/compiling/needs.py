"""Finds the files that some functions call for, as a linker does in a library.

The compiler's `Symbols` say what each definition refers to. Where several files define a name,
`versions` chooses one.
"""

import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from pathlib import PurePosixPath

from tortues.classroom.compiling.units import Unit
from tortues.classroom.submissions.c_source import Piece, is_name
from tortues.classroom.submissions.sources import is_starter
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.classroom.submissions.versions import Definition, TwoVersions, choose_definition
from tortues.common.messages import printable

Reached = dict[Unit, set[str]]
"""For each unit that is called for, the names that are used in it."""


class Needs:
    """What the checked `functions` call for. Raises `TwoVersions` if that is ambiguous."""

    def __init__(
        self, units: Sequence[Unit], functions: Iterable[str], submission: SubmissionFiles
    ) -> None:
        self._units = units
        self._functions = list(functions)
        self._submission = submission
        self.owners: dict[str, Unit] = {}
        """The unit whose definition counts, for each name that was looked up across files."""
        self.entry_points = {name: unit for name in self._functions if (unit := self._owner(name))}
        self.reached = self.reach((unit, name) for name, unit in self.entry_points.items())

    def reach(self, starts: Iterable[tuple[Unit, str]]) -> Reached:
        reached: Reached = {}
        pending = list(starts)
        for unit, name in pending:  # the list grows as it is read
            if unit not in reached:
                reached[unit] = set()
                constructors = [key for key, each in unit.functions.items() if each.is_constructor]
                pending += [(unit, constructor) for constructor in constructors]
            new_names = unit.symbols.reached_from(name) - reached[unit]
            reached[unit] |= new_names
            for new in sorted(new_names):
                if _may_be_elsewhere(new, unit) and (owner := self._owner(new, reached)):
                    pending.append((owner, new))
        return reached

    def _owner(self, name: str, needed: Collection[Unit] = ()) -> Unit | None:
        if name not in self.owners:
            candidates = [unit for unit in self._units if self._offers(unit, name)]
            if not candidates:
                return None
            self.owners[name] = self._choose(name, candidates, needed)
        return self.owners[name]

    def _offers(self, unit: Unit, name: str) -> bool:
        if function := unit.functions.get(name):
            # A checked function may be static, because its wrapper is added to the same file.
            return name in self._functions or not function.is_static
        return name not in self._functions and name in unit.words and name in unit.symbols.exported

    def _choose(self, name: str, candidates: list[Unit], needed: Collection[Unit]) -> Unit:
        if len(candidates) == 1:
            return candidates[0]
        complete = [unit for unit in candidates if name not in unit.symbols.tentative]
        if not complete:  # all say "int x;", so any will do
            return max(candidates, key=lambda unit: (unit in needed, unit.compiles))
        # A file's function is in every unit that includes it. Prefer the units that compile.
        places = {unit: _definition_of(name, unit).location for unit in complete}
        compiled = {places[unit] for unit in complete if unit.compiles}
        complete = [unit for unit in complete if unit.compiles or places[unit] not in compiled]
        definitions = []
        for unit in complete:
            path = self._submission.folder / _definition_of(name, unit).file
            in_starter = name in self._functions and is_starter(path, name)
            location = printable(places[unit])
            definitions.append(Definition(path, location, _fingerprint(name, unit), in_starter))
        return complete[definitions.index(choose_definition(name, definitions, self._submission))]


def definitions_in(unit: Unit, names: Collection[str]) -> list[Piece]:
    """The pieces that define these functions and variables."""
    variables = unit.symbols.defined.intersection(names) - unit.functions.keys()
    return [
        piece
        for piece in unit.pieces
        if piece.name in names or (_is_of_variables(piece) and variables.intersection(piece.words))
    ]


def _is_of_variables(piece: Piece) -> bool:
    if piece.has_initializer:
        return True
    return piece.declared_function is None and {"extern", "typedef"}.isdisjoint(piece.words)


def _definition_of(name: str, unit: Unit) -> Piece:
    return next(iter(definitions_in(unit, [name])), unit.pieces[0])


def _may_be_elsewhere(name: str, unit: Unit) -> bool:
    if name in unit.symbols.tentative:  # a header's "int x;" may get its value in another file
        return _definition_of(name, unit).file != unit.name
    return name not in unit.symbols.defined and name not in unit.functions


def _fingerprint(name: str, unit: Unit) -> Hashable:
    """The words of the functions that it leads to, and of the types and values that those name."""
    reached = unit.symbols.reached_from(name)
    words = set(reached)
    fingerprints = set()
    for piece in reversed(unit.pieces):
        is_a_prototype = piece.declared_function and "=" not in piece.words
        if piece.name in reached or not (
            piece.is_function or is_a_prototype or words.isdisjoint(piece.words)
        ):
            words.update(filter(is_name, piece.words))
            fingerprints.add(piece.fingerprint)
    return frozenset(fingerprints)


def without_other_programs(
    units: Sequence[Unit], sought_text: re.Pattern[str], submission: SubmissionFiles
) -> list[Unit]:
    """Leave out each program whose ``main`` leads to no such text, if another one's does.

    This sets aside a program of tests, or a second game with a window, for example.
    """
    mains = [unit for unit in units if "main" in unit.functions]
    if len(mains) < 2:
        return list(units)
    kept: set[Unit] = set()
    for main_unit in mains:
        program = _program_of(main_unit, units, mains)
        try:
            reached = Needs(program, ["main"], submission.without_remarks()).reached
        except TwoVersions:
            reached = {unit: unit.words for unit in program}
        for unit, names in reached.items():
            pieces = [piece for piece in unit.pieces if not piece.name or piece.name in names]
            if any(sought_text.search(word) for piece in pieces for word in piece.words):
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
    return {name for name, function in unit.functions.items() if not function.is_static}
