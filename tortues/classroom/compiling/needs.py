"""What some functions need of a student's C files, and no more."""

from collections.abc import Collection, Hashable, Iterator, Sequence

from tortues.classroom.compiling.outline import Item
from tortues.classroom.compiling.units import Unit
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.classroom.submissions.versions import Definition, chosen
from tortues.common.messages import printable

_EMPTY_BODIES = ("{}", "{return-1;}", "{return0;}")  # the starter's


def _within(unit: Unit, first: Item) -> list[Item]:
    """An item, and the others of its file that it leads to."""
    found = [first]
    for item in found:
        found += [
            other
            for other in unit.items
            if item.uses & (other.uses if other.makes_types else other.defines)
            and other not in found
        ]
    return found


class Needs:
    def __init__(
        self, units: Sequence[Unit], functions: Collection[str], own: SubmissionFiles
    ) -> None:
        self._units, self._functions, self._own = units, functions, own
        self.items: dict[Unit, list[Item]] = {}
        self.homes: dict[str, tuple[Unit, Item]] = {}  # of each name that files share
        self.entries = {name: home for name in functions if (home := self._home_of(name))}
        wanted = list(self.entries.values())
        for unit, first in wanted:
            taken = self.items.setdefault(unit, [])
            for item in (item for item in _within(unit, first) if item not in taken):
                taken.append(item)
                wanted += filter(None, map(self._home_of, sorted(self._borrowed(unit, item))))

    def _borrowed(self, unit: Unit, item: Item) -> Iterator[str]:
        """The names that it may take from another file. Any other is local, or its own file's."""
        calls = {item.words[place] for place in item.calls()}
        declarations = [one for one in unit.items if not one.body and not one.makes_types]
        declared = {w for one in declarations if "extern" in one.words for w in one.uses}
        declared |= {one.words[one.named_at] for one in declarations if one.named_at is not None}
        for name in item.uses:
            own = [one for one in unit.items if name in one.defines]
            if own:  # a header's "int x;" may get its value in another file
                if all(_is_tentative(one) and one.tokens[0].file != unit.name for one in own):
                    yield name
            elif name in calls or name in declared or "extern" in item.words:
                yield name

    def _home_of(self, name: str) -> tuple[Unit, Item] | None:
        found = [
            (unit, item)
            for unit in self._units
            for item in unit.items
            if name in item.defines
            # tortues calls from inside the file, so a function that it asks for may be static.
            if (item.body if name in self._functions else not item.is_static)
        ]
        if found and name not in self.homes:
            valued = [home for home in found if not _is_tentative(home[1])]
            # A header's function is the same wherever it is included, if that compiles.
            sound = {item.tokens[0].place for unit, item in valued if unit.compiles}
            valued = [(u, i) for u, i in valued if u.compiles or i.tokens[0].place not in sound]
            if valued:
                versions = [self._definition(*home) for home in valued]
                self.homes[name] = valued[versions.index(chosen(name, versions, self._own))]
            else:
                self.homes[name] = max(found, key=lambda h: (h[0] in self.items, h[0].compiles))
        return self.homes.get(name)

    def _definition(self, unit: Unit, item: Item) -> Definition:
        first = item.tokens[0]
        meaning: Hashable = frozenset(
            tuple(
                word for word in one.words if word != f'"{one.tokens[0].file}"'
            )  # assert() has it
            for one in _within(unit, item)
        )
        asked = [one for one in unit.items if one.body and one.defines & set(self._functions)]
        untouched = item in asked and all(
            "".join(f.words[f.body :]) in _EMPTY_BODIES for f in asked
        )
        return Definition(self._own.folder / first.file, printable(first.place), meaning, untouched)


def _is_tentative(item: Item) -> bool:
    return not item.body and not item.is_static and "=" not in item.words
