"""Builds a program from the C files that a student hands in, for checks and for tournaments.

A student's project often cannot be built as it is: it has its own ``main``, it calls Windows, or a
file that tortues does not need is broken. So tortues builds only what it needs. Suppose that it
wants to call ``last_turtle`` in this file::

    #include "Game.h"
    int rank(int t) { system("cls"); return t; }
    int last_turtle(const int square[5], const int height[5]) { return rank(0); }
    int main(void) { SDL_Init(0); }

1. `build_directory` copies the files, and `includes` corrects ``"Game.h"`` to ``"game.h"``.
2. `units` preprocesses and compiles each C file alone, to learn whether it compiles.
3. `submissions.c` cuts the preprocessed text into top-level items: here, three functions. It finds
   the names that each one takes from outside itself.
4. `needs` follows the names from ``last_turtle``. It finds that ``rank`` is needed, but not
   ``main``.
5. `rewriting` removes ``main``, disables ``system``, and adds a wrapper, ``tortues_last_turtle``.
6. `build` compiles the result and links it with a ``main`` from tortues that calls the wrapper.
7. `own_main` asks the linker whether the student's own ``main`` builds too.

Start reading at `build.Build`, which runs these steps. `compiler` runs the compiler, and
`compiler_check` first tests that it works. `remarks` and `diagnostics` write the messages about
the build, and `crash_reports` those about a program that crashes.
"""
