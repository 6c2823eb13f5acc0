"""Builds a program from the C files that a student hands in, for checks and for tournaments.

A student's project often cannot be built as it is: it has its own ``main``, it calls Windows, or a
file that tortues does not need is broken. So tortues builds only what it needs. Suppose that it
wants to call ``last_turtle`` in this file::

    #include "Game.h"
    int rank(int t) { system("cls"); return t; }
    int last_turtle(const int square[5], const int height[5]) { return rank(0); }
    int main(void) { SDL_Init(SDL_INIT_VIDEO); }

1. `build_directory` copies the files, and corrects ``"Game.h"`` to ``"game.h"``.
2. `units` preprocesses each C file, cuts it into top-level pieces, and compiles it. ``main`` has an
   error, so it gets a trap for its body, and the file is compiled again.
3. The compiler's assembly shows that ``last_turtle`` refers to ``rank`` alone.
4. `needs` follows such references from file to file. Had they led to a trap, the result would be
   "not built", with the compiler's message for that function.
5. `rewriting` removes ``main``, disables ``system``, and adds a wrapper, ``tortues_last_turtle``.
6. `build` compiles the result and links it with a ``main`` from tortues that calls the wrapper.
7. `own_main` asks the linker whether the student's own ``main`` builds too.

Start reading at `build.Build`, which runs these steps. `compiler` runs the compiler, and
`compiler_check` first tests that it works. `remarks` writes the messages about the build, and
`crash_reports` those about a program that crashes.
"""
