"""A student's C files, each preprocessed and compiled on its own to see what it holds."""

import os
import posixpath
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tortues.classroom.compiling import compiler
from tortues.classroom.compiling.outline import Item, file_named, files_in, outline
from tortues.classroom.submissions.submission_files import SubmissionFiles, sources_in
from tortues.common import files

STAND_INS = "tortues-include"
WARNINGS = ("-O1", "-Wall", "-fdiagnostics-color=never")
_INCLUDE = re.compile(rb'^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]+)[">]', re.MULTILINE)
# The options with which a file is tried again, if its errors match.
_REMEDIES = {
    r"'(bool|true|false|nullptr)'": ("-include", "stdbool.h", "-Dnullptr=((void*)0)"),  # as in C23
    # Names such as random and getline are free in ISO C, and on Windows.
    "conflicting types|different kind of symbol|follows non-static": ("-D__STRICT_ANSI__",),
    r"\bauto\b|__auto_type|two or more data types": ("-Uauto",),  # as in "auto int n;"
    "error": (compiler.C23,),
}
# Words of C23 that C11 would misread with no error: there, "auto x = 0.5" makes an int.
_C23_KEYWORDS = ("-Dauto=__auto_type", "-Dstatic_assert=_Static_assert")
_ESCAPED_MARKER = re.compile(r'^(# \d+ )"(.*\\[0-7]{3}.*)"', re.MULTILINE)
# They come with windows.h, or have nothing that a checked function needs.
_MORE_OF_WINDOWS = "direct dos io mmsystem process sdkddkver tchar wincon windef winuser"


@dataclass(eq=False)
class Unit:
    path: Path  # among the student's files
    name: str
    text: str  # preprocessed if it can be, read as Latin-1
    compiles: bool
    messages: str  # the compiler's
    dialect: list[str]  # the option for C23, if it needs that
    items: list[Item] = field(init=False)
    included: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.items = outline(self.text, self.name)
        self.included = set(map(file_named, files_in(self.text))) - {self.name}

    @property
    def uses_constexpr(self) -> bool:
        return any("constexpr" in item.words for item in self.items)


class BuildDirectory:
    """A copy of the sources, mended where only Windows would read them, to be compiled in."""

    def __init__(self, own: SubmissionFiles, lone: Path | None) -> None:
        """A `lone` file is the only one compiled. It may include ``../common.h``, where it was."""
        self.own, self.cc = own, compiler.find_compiler()
        self.folder = own.folder.with_name("build")
        shutil.copytree(own.folder, self.folder)
        stand_ins = self.folder.with_name(STAND_INS)
        shutil.copytree(Path(__file__).with_name("include"), stand_ins, dirs_exist_ok=True)
        for name in _MORE_OF_WINDOWS.split():
            (stand_ins / f"{name}.h").touch()
        self.sources = sources_in(self.folder, ".c")
        self._headers = sources_in(self.folder, ".h")
        self._search = [f"-idirafter../{STAND_INS}", *([f"-iquote{lone.parent}"] if lone else [])]
        self._compiled = [self.folder / lone.name] if lone else self.sources
        for source in (*self.sources, *self._headers):
            self._mend(source)

    def _mend(self, source: Path) -> None:
        data = source.read_bytes()
        if b"\0" in data[:4] or data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
            data = files.decoded(data).encode()  # Notepad saved it as UTF-16, or with a mark
        data = re.sub(rb"\r\n?", b"\n", data).rstrip(b"\x1a")
        source.write_bytes(_INCLUDE.sub(lambda match: self._include(match, source), data))

    def _include(self, match: re.Match[bytes], source: Path) -> bytes:
        """The directive, with the path of the student's own file that it means."""
        wanted = posixpath.normpath(files.decoded(match[3]).replace("\\", "/"))
        quoted, lower = match[2] == b'"', wanted.casefold()
        if lower == "tortues_bot.h":  # tortues' own, whatever copy the student has
            return match[1] + b"<tortues_bot.h>"
        beside = os.path.normpath(source.parent / wanted).casefold()
        every = [*self._headers, *self.sources]
        found = [path for path in every if quoted and str(path).casefold() == beside]
        found = [path for path in found if path.name == posixpath.basename(wanted)] or found
        if not found and (quoted or not self._is_the_systems(lower)):
            ending = "/" + re.sub(r"^(\.\./)+|^\w:.*/", "", lower)
            found = [path for path in every if path.as_posix().casefold().endswith(ending)]
        if not found:
            known = "/" not in wanted and lower != wanted and self._is_the_systems(lower)
            return match[1] + f"<{lower}>".encode() if known else match[0]

        def nearness(path: Path) -> int:
            return len(Path(os.path.commonpath([path, source])).parts)

        nearest = [path for path in found if nearness(path) == max(map(nearness, found))]
        if len({tuple(files.decoded(path.read_bytes()).split()) for path in nearest}) > 1:
            return b"#error several different files are named " + match[3]
        path = os.path.relpath(nearest[0], source.parent).replace(os.sep, "/")
        return match[1] + b'"' + os.fsencode(path) + b'"'

    def _is_the_systems(self, header: str) -> bool:
        (self.folder / "tortues-probe.c").write_bytes(f"#include <{header}>\n".encode())
        command = [*self.cc, self._search[0], "-E", "tortues-probe.c", "-o", "../probe.i"]
        return compiler.run(command, self.folder)[0]

    def units(self) -> list[Unit]:
        """Beginners ``#include`` C files. Those stand alone only if their includer cannot."""
        units = [self._unit(source, number) for number, source in enumerate(self._compiled)]
        inside = {name for unit in units if unit.compiles for name in unit.included}
        units = [unit for unit in units if unit.name not in inside] or units
        for unit in units:
            if not unit.compiles:
                alone = {other.name for other in units if other.compiles}
                unit.items = [item for item in unit.items if item.tokens[0].file not in alone]
        return units

    def _unit(self, source: Path, number: int, flags: Sequence[str] = ()) -> Unit:
        """If the file does not compile, each remedy that fits its errors is tried."""
        unit = self._compiled_with(flags, source, number)
        if unit.compiles:
            return unit
        attempts = [unit]
        for errors, remedy in _REMEDIES.items():
            teacher_chose_dialect = remedy == (compiler.C23,) and "-std=gnu11" not in self.cc
            if remedy[0] in flags or teacher_chose_dialect or not re.search(errors, unit.messages):
                continue
            again = self._unit(source, number, (*flags, *remedy))
            if again.compiles:
                return again
            if again.dialect and again.uses_constexpr:
                attempts.append(again)
        return attempts[-1]  # the errors of a file in C23 make sense only in that dialect

    def _compiled_with(self, flags: Sequence[str], source: Path, number: int) -> Unit:
        name = source.relative_to(self.folder).as_posix()
        # Its own name may be one that the compiler cannot open, or would take for an option.
        twin = source.with_name(f"tortues-{number}.c")
        twin.write_bytes(f"#line 1 {_c_string(name)}\n".encode("latin-1") + source.read_bytes())
        relative, expanded = f"./{twin.relative_to(self.folder).as_posix()}", f"../{number}.i"
        dialect = [flag for flag in flags if flag == compiler.C23]
        options = [*self._search, *_C23_KEYWORDS, *flags]
        command = [*self.cc, *options, "-w", "-E", relative, "-o", expanded]
        compiles, messages = compiler.run(command, self.folder)
        text = (self.folder / expanded if compiles else source).read_bytes().decode("latin-1")
        if compiles:
            text = _ESCAPED_MARKER.sub(lambda m: m[1] + _c_string(file_named(m[2])), text)
            (self.folder / expanded).write_bytes(text.encode("latin-1"))
            command = [
                *self.cc,
                *dialect,
                *WARNINGS,
                "-S",
                expanded,
                "-o",
                "../unit.s",
            ]
            compiles, messages = compiler.run(command, self.folder)
        messages = re.sub(rf"^[^\s:]*{re.escape(twin.name)}", lambda _: name, messages, flags=re.M)
        return Unit(self.own.folder / name, name, text, compiles, messages, dialect)


def _c_string(name: str) -> str:
    """A file's name for a line marker, as UTF-8 read as Latin-1.

    It has no octal escape, since Clang 23 refuses those there, even in its own output.
    """
    escaped = re.sub(r'["\\]', r"\\\g<0>", re.sub(r"[\0-\x1f]", "?", name))
    return f'"{escaped}"'.encode(errors="replace").decode("latin-1")
