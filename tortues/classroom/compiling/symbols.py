"""Reads the compiler's assembly for what a C file defines, and what each definition refers to.

The compiler has already resolved scopes and types, so a local variable named ``play`` is never
taken for the function. This reads the output of GCC and Clang for Linux, macOS and Windows.

>>> symbols = Symbols("\\t.globl play\\nplay:\\n\\tcall rank\\n", {"play", "rank"})
>>> symbols.exported, sorted(symbols.reached_from("play"))
({'play'}, ['play', 'rank'])
"""

import re
from collections.abc import Set

_NAME = r"[A-Za-z_.\x80-\xff][\w.$\x80-\xff]*"
_LABEL = re.compile(rf'^"?({_NAME})"?:', re.MULTILINE)
_OPERAND = re.compile(rf"(?<![%@\w]){_NAME}")  # not a register, nor the PLT of rank@PLT
_ADDRESSES = {".quad", ".long", ".xword", ".word", ".4byte", ".8byte"}
_SECTIONS = {".section", ".text", ".data", ".bss"}
_WITHOUT_A_VALUE = {".comm", ".lcomm"}


class Symbols:
    """`words` are those of the student's code. Any other name belongs to the compiler."""

    def __init__(self, assembly: str, words: Set[str]) -> None:
        self._words = words
        labels = set(_LABEL.findall(assembly))
        labels.update(re.findall(rf"\.comm\s+({_NAME})", assembly))
        # macOS and 32-bit Windows put an underscore before each name.
        has_prefix = any(name[0] == "_" and name[1:] in words for name in labels - words)
        self._prefix = "_" if has_prefix else ""
        self._references: dict[str, set[str]] = {}
        self.exported: set[str] = set()
        """What it defines for other files."""
        self.tentative: set[str] = set()
        """Those that are variables with no value, as in ``int x;``. Several files may have one."""
        self._read(assembly)
        self.defined = self._references.keys() & words

    def _read(self, assembly: str) -> None:
        references: set[str] = set()  # of the current label
        is_in_code = False
        private: set[str] = set()
        for line in assembly.split("\n"):
            if label := _LABEL.match(line):
                if not (is_in_code and self._is_local(label[1])):  # or it is the target of a jump
                    references, is_in_code = set(), not self._is_local(label[1])
                self._references[self._in_c(label[1])] = references
                continue
            operation, operands = (*line.split(None, 1), "", "")[:2]
            names = [self._in_c(name) for name in _OPERAND.findall(operands)]
            if operation in _ADDRESSES or operation[:1].isalpha():
                references.update(names)
                is_in_code = operation[0] != "."
            elif operation in _SECTIONS:
                references, is_in_code = set(), False
            elif operation in (".globl", ".global", ".weak"):
                self.exported.update(names)
            elif operation == ".local":
                private.update(names)
            elif operation in _WITHOUT_A_VALUE:
                self._references[names[0]] = set()
                self.tentative.update(names[:1] if operation == ".comm" else ())
            elif operation == ".zerofill":  # macOS: a segment, a section, and then the name
                self._references.update({name: set() for name in names[2:3]})
        self.tentative -= private
        self.exported = (self.exported | self.tentative) & self._references.keys() & self._words

    def _is_local(self, label: str) -> bool:
        return not label.startswith("_") if self._prefix else label.startswith(".L")

    def _in_c(self, name: str) -> str:
        if self._prefix and not name.startswith("_"):
            return f".{name}"  # a local label or a register, which no name in C can equal
        return name.removeprefix(self._prefix)

    def reached_from(self, name: str) -> set[str]:
        """This name and all that it leads to, including what other files must define."""
        reached = [name]
        seen = {name}
        for each in reached:  # the list grows as it is read
            new = self._references.get(each, set()) - seen
            seen |= new
            reached += new
        return seen & self._words
