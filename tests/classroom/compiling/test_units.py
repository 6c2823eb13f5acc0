"""What each definition refers to is read alike from every compiler's assembly."""

import re
import shutil
import subprocess

import pytest

from tortues.classroom.compiling.units import Symbols

SOURCE = """
typedef struct _pile { int size; } Pile;
Pile pile;
static int count;
int limit = 3, zero = 0;
int outside(const char *), unused(void);
static int add(int n) { return n + count++; }
int push(void) { return pile.size; }
int (*table[])(void) = {push};
int choose(int n) {
    switch (n) {
    case 0: return 4; case 1: return 9; case 2: return add(1); case 3: return 7;
    case 4: return table[0](); case 5: return limit; default: return outside("unused");
    }
}
int play(void) { int choose = 0; return choose + unused(); }
"""
COMPILERS = [
    "gcc",
    "x86_64-w64-mingw32-gcc",
    "clang -target x86_64-linux-gnu",
    "clang -target aarch64-linux-gnu",
    "clang -target x86_64-apple-darwin",
    "clang -target arm64-apple-macos11",
    "clang -target i686-w64-mingw32",
]


@pytest.mark.parametrize("compiler", COMPILERS)
def test_references_follow_the_rules_of_c(compiler):
    if not shutil.which(compiler.split()[0]):
        pytest.skip("this compiler is not installed")
    command = [*compiler.split(), "-fcommon", "-fno-verbose-asm", "-S", "-xc", "-", "-o", "-"]
    assembly = subprocess.run(command, input=SOURCE, capture_output=True, text=True).stdout
    symbols = Symbols(assembly, set(re.findall(r"[a-zA-Z_]\w*", SOURCE)))
    assert symbols.exported == {"pile", "limit", "zero", "push", "table", "choose", "play"}
    assert symbols.tentative == {"pile"}
    assert symbols.defined == symbols.exported | {"count", "add"}
    assert symbols.reached_from("play") == {"play", "unused"}
    needed = {"choose", "add", "count", "table", "push", "pile", "limit", "outside"}
    assert symbols.reached_from("choose") == needed
