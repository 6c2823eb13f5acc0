"""C is judged on what the checked functions need, and on nothing else."""

import pytest
from helpers import needs_compiler, the_compiler, write, write_all
from student_sources import ONLY_R16, SHORT, C, in_move

LIBRARY = "#include <absent/graphics.h>\n"
BROKEN_MAIN = "int main(void) { Window *window = open_window(); return 0 }\n"


RIGHT = {
    "a local named main": in_move("int main = 0; to += main;") + BROKEN_MAIN,
    "a global that is first used in memset, as macOS defines it": (
        "#define clear(p, n) __builtin___memset_chk(p, 0, n, __builtin_object_size(p, 0))\n"
        "static int seen[5];\n" + in_move("clear(seen, sizeof seen); to += seen[0];")
    ),
    "a product of constants as a size": (
        "enum { ROWS = 2 }; enum { COLUMNS = 5 }; static int grid[(ROWS * COLUMNS)];\n"
        + in_move("to += grid[0];")
    ),
    "a table that only sizeof uses": (
        "static int table[] = {1, 2}; const int two = 2;\n"
        + in_move("to += (int)(sizeof table / sizeof *table) - two;")
    ),
    "a helper in a table": (
        "static int zero(void) { return 0; } int (*const table[])(void) = {zero};\n"
        + in_move("int (*own[])(void) = {zero, zero, zero, zero}; to += table[0]() + own[3]();")
    ),
    "a table of a library's functions": "int paint(void); int (*actions[])(void) = {paint};\n" + C,
    "a call in dead code": "void trace(void) { paint(); }\n" + in_move("if (0) trace();"),
    "a missing header": LIBRARY + C + BROKEN_MAIN,
    "a missing header in quotes": '#include "absent.h"\n' + C.replace("#ifndef BOXED", "#if 1"),
    "unknown types beside known ones": (
        "typedef struct { Window *window; int square[5]; } Screen;\n"
        "Screen screen; errno_t save(Screen *screen);\n"
        "enum { NONE }; typedef struct _Step { int size; } Step; double half(double);\n"
        + in_move("Step step = {NONE}; bool no = false; to += step.size + no + half(2) - 1;")
        + "double half(double x) { return x / 2; }\n"
    ),
}


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_right_functions_pass_whatever_else_their_file_has(check, source):
    report = check(write_all("ana", {"a.c": source}), SHORT)
    assert report["error"] is None
    assert report["result"] == "ok"


@needs_compiler
@pytest.mark.usefixtures("no_sanitizers")
def test_names_may_have_accents_in_windows_1252(check, folder):
    write("accent.c", "int été;")
    if not the_compiler().run(["-c", "accent.c"], folder).succeeded:
        pytest.skip("this compiler accepts no accent in a name")
    source = "int écart(void) { return 0; } /* l'été */\n"
    source += in_move('int côté = écart(); to += côté + sizeof "été" - 4;')
    report = check(write_all("ana", {"a.c": source.encode("cp1252")}), SHORT)
    assert report["error"] is None
    assert report["result"] == "ok"


NOT_BUILT = {
    "an error in a function": (in_move("to += oubli;") + BROKEN_MAIN, "oubli"),
    "an error in a type": ("typedef Absent Step;\n" + in_move("Step step;"), "Absent"),
    "an error in a value": ("int one; int one = oubli;\n" + in_move("to += one - 1;"), "oubli"),
    "a helper twice": ("int f() { return 0; } int f() { return 1; }" + in_move("f();"), "redef"),
    "a type from a missing header": (LIBRARY + in_move("Window *w;"), "absent/graphics.h"),
    "a function from a missing header": (LIBRARY + in_move("paint();"), "it uses paint"),
    "a brace that ends a function early": (in_move("}"), "a.c does not compile"),
    "a helper that an error hides": (
        in_move("helper();") + "int n = 1\nint helper(void) { return 0; }\n",
        "a.c does not compile",
    ),
    "a macro that a missing header may define": (
        '#include "options.h"\n' + in_move("\n#ifdef FAST\nto++;\n#endif\n"),
        "a.c includes options.h, which was not found",
    ),
}


@needs_compiler
@pytest.mark.parametrize(("source", "cause"), NOT_BUILT.values(), ids=NOT_BUILT)
def test_an_error_in_what_is_needed_gives_no_verdict(check, source, cause):
    report = check(write("a.c", source), SHORT)
    assert report["result"] == "not built"
    assert cause in report["error"]
    assert "open_window" not in report["error"]


@needs_compiler
def test_a_mistake_is_pointed_out_though_another_function_has_an_error(check):
    source = C.replace("there = 0;", "there;") + BROKEN_MAIN
    report = check(write("a.c", source), SHORT, *ONLY_R16)
    assert "there may be used before it is given a value" in report["remarks"][0]


@needs_compiler
@pytest.mark.parametrize("large_file", ["a.c", "table.h"])
def test_too_much_source_is_refused(check, large_file):
    files = {"a.c": '#include "table.h"\n' + C, "table.h": ""}
    files[large_file] += "int table[] = {" + "1234567," * 300_000 + "};"
    report = check(write_all("ana", files), SHORT)
    assert report["result"] == "not built"
    assert "exceed the limit of 2 MB; the largest is a.c" in report["error"]


def test_a_function_that_tortues_cannot_find_is_a_limit_of_tortues(check):
    """Digraphs are right C, which tortues does not read."""
    source = "int last_turtle(const int *square, const int *height) <% return 0; %>"
    report = check(write("a.c", source), SHORT)
    assert report["result"] == "not checked"
    assert "a limit of tortues, and no fault of the submission (last_turtle)" in report["error"]
