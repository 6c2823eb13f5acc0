"""Build a student's functions with one of tortues' own programs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from tortues.classroom.compiling import compiler, diagnostics
from tortues.classroom.compiling.needs import Needs
from tortues.classroom.compiling.outline import Item
from tortues.classroom.compiling.rewriting import (
    DOING_NOTHING,
    Signature,
    keyboard_calls,
    rewritten,
    way_in,
)
from tortues.classroom.compiling.units import STAND_INS, BuildDirectory, Unit
from tortues.classroom.messages import c_programs
from tortues.classroom.processes.scratch import scratch_folder
from tortues.classroom.submissions.submission_files import SubmissionFiles
from tortues.common.errors import TortuesError
from tortues.common.machine import machine_fault, require_room
from tortues.common.messages import Text, joined, listed, printable

_HERE = Path(__file__).parent


class DoesNotCompile(TortuesError):
    def __init__(self, file: str, output: str) -> None:
        super().__init__(c_programs.DOES_NOT_COMPILE(name=printable(file), output=output))
        self.args = (file, output)
        self.output = output


class Build:
    """The analysis of a student's C files. `link` then makes the program."""

    def __init__(
        self, own: SubmissionFiles, wanted: Sequence[Signature], lone: Path | None
    ) -> None:
        self.own, self.directory = own, BuildDirectory(own, lone)
        self.signatures = {signature.name: signature for signature in wanted}
        self.units = self.directory.units()
        self.needs = Needs(self.units, self.signatures, own)
        self.functions = list(self.needs.entries)
        self.miswritten: dict[str, Text] = {}  # the functions that have the wrong signature
        items = [item for items in self.needs.items.values() for item in items]
        self.sources = sorted({item.tokens[0].file for item in items if item.defines})
        self._own_names = {name for item in items for name in item.defines}

    def link(self, main: Path, macros: Mapping[str, int], sanitizers: Sequence[str]) -> Path:
        """`main` is told by a macro ``HAS_name`` whether it may call ``tortues_name``.

        The `sanitizers` come from `proving`, which has so shown that the compiler works.
        """
        cc, folder = self.directory.cc, self.directory.folder
        # A missing function may be in a file that is too broken to show it.
        suspects = [
            u for u in self.units if any(n in u.text for n in self._missing()) or not self.functions
        ]
        for unit in (*self.needs.items, *suspects):
            if not unit.compiles and (unit in self.needs.items or not self._only_calls(unit)):
                require_room(folder)
                if unit.uses_constexpr and not compiler.knows_c23(cc):
                    raise machine_fault(c_programs.NEEDS_C23(name=printable(unit.name)))
                raise DoesNotCompile(unit.name, diagnostics.errors_of(unit))
        self.own.remarks += self._remarks()

        # A variable that a header defines is then one variable, as it was before GCC 10.
        flags = ["-g", "-w", *sanitizers, *["-fcommon"] * (len(self.needs.items) > 1)]
        objects = [
            self._compile(unit, f"../own-{n}", flags) for n, unit in enumerate(self.needs.items)
        ]
        has = {f"HAS_{name}": int(name in self.functions) for name in self.signatures}
        definitions = tuple(f"-D{name}={value}" for name, value in {**macros, **has}.items())
        (folder / "../main.o").write_bytes(_own_object(cc, main, definitions))
        command = [*cc, *sanitizers, "../main.o", *objects, "-lm", "-o", "../program.exe"]
        linked, output = compiler.run(command, folder)
        if not linked:
            require_room(folder)
            raise TortuesError(diagnostics.link_failure(output))
        return folder.with_name("program.exe")

    def _missing(self) -> list[str]:
        return [name for name in self.signatures if name not in self.functions]

    def _only_calls(self, unit: Unit) -> bool:
        """Whether it surely has no definition of a missing function."""
        definition = rf"\b({'|'.join(self._missing())})\s*\([^;{{}}]*\)\s*{{"
        return bool(self.functions) and not re.search(definition, unit.text)

    def _compile(self, unit: Unit, stem: str, flags: Sequence[str]) -> str:
        entries = {
            n: i for n, (u, i) in self.needs.entries.items() if u is unit and n in self.functions
        }
        text = rewritten(unit, self.needs, self._own_names)
        text += "".join(way_in(item, self.signatures[name]) for name, item in entries.items())
        (self.directory.folder / f"{stem}.i").write_bytes(text.encode("latin-1"))
        command = [*self.directory.cc, *unit.dialect, *flags, "-c", f"{stem}.i", "-o", f"{stem}.o"]
        compiled, output = compiler.run(command, self.directory.folder)
        if compiled:
            return f"{stem}.o"
        if not (wrong := {name for name in entries if f"signature of {name}:" in output}):
            require_room(self.directory.folder)
            raise DoesNotCompile(unit.name, compiler.shown(output))
        for name in sorted(wrong):
            self.functions.remove(name)
            self.miswritten[name] = self._wrong_signature(unit, entries[name], name)
        return self._compile(unit, stem, flags)

    def _wrong_signature(self, unit: Unit, item: Item, name: str) -> Text:
        head = unit.text[item.tokens[0].start : item.tokens[item.body].start]
        found = printable(" ".join(re.sub(r"(?m)^#.*", "", head).split()))
        cause = c_programs.WRONG_SIGNATURE(
            name=name, expected=self.signatures[name].text, found=found
        )
        return diagnostics.at(item.tokens[0].place, cause)

    def _remarks(self) -> Iterator[Text]:
        called, stood_in = set(), set()
        for unit, items in self.needs.items.items():
            yield from diagnostics.telling_warnings(unit, items)
            stood_in |= {Path(name).name for name in unit.included if STAND_INS in name}
            for item in items:
                called |= {item.words[place] for place in item.calls()}
                for first, _ in keyboard_calls(item):
                    cause = c_programs.READS_KEYBOARD(name=joined(item.defines))
                    yield diagnostics.at(item.tokens[first].place, cause)
        unneeded = [unit for unit in self.units if unit not in self.needs.items]
        for unit in (unit for unit in unneeded if not unit.compiles):
            detail = diagnostics.errors_of(unit).partition("\n")[0]
            yield c_programs.WITH_DETAIL(
                remark=c_programs.LEFT_OUT(name=printable(unit.name)), detail=detail
            )
        if stood_in := stood_in - {"tortues_bot.h"}:
            yield c_programs.STOOD_IN(names=listed(sorted(stood_in)))
        if idle := called & DOING_NOTHING - self._own_names:
            yield c_programs.DID_NOTHING(names=listed(sorted(idle)))
        spare = [
            u.name
            for u in unneeded
            if u.compiles and not any(u.name in r.en for r in self.own.remarks)
        ]
        if spare and self.functions:
            yield c_programs.UNNEEDED(names=listed(map(printable, spare)))


@lru_cache(16)
def _own_object(cc: compiler.Compiler, main: Path, definitions: tuple[str, ...]) -> bytes:
    with scratch_folder() as folder:
        for source in (main, _HERE / "support.c", _HERE / "include" / "tortues_bot.h"):
            (folder / source.name).write_bytes(source.read_bytes())
        command = [*cc, "-O1", *definitions, "-c", main.name, "-o", "main.o"]
        compiled, output = compiler.run(command, folder)
        if not compiled:
            raise compiler.OwnCodeRefused(compiler.shown(output))
        return (folder / "main.o").read_bytes()
