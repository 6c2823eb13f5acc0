"""Questions about a source file in either language, which its own reader answers."""

from pathlib import Path
from typing import NamedTuple

from tortues.classroom.submissions import python_source
from tortues.classroom.submissions.c_source import functions_in, pieces_of, tokenize
from tortues.common import files


class Stub(NamedTuple):
    """The body of a function in a starter file, after its comment."""

    c: str
    python: str


FUNCTION_STUBS = {
    "move_turtle": Stub("", "pass"),
    "last_turtle": Stub("return -1;", "return -1"),
    "race_winner": Stub("return -1;", "return -1"),
    "deal_game": Stub("return 0;", "return [], [], [], [], []"),
    "draw_card": Stub("", "pass"),
}
MAIN_STUB = Stub(
    "int players = argc > 1 ? atoi(argv[1]) : 2;\n    srand((unsigned)time(NULL));\n    return 0;",
    "pass",
)


def is_c(path: Path) -> bool:
    return path.suffix.lower() != ".py"


def names_defined_in(path: Path) -> dict[str, int]:
    """The line of each function, even in a file with a syntax error."""
    source = files.read_bytes(path)
    return functions_in(files.decoded(source)) if is_c(path) else python_source.names_in(source)


def names_called_in(c_file: Path) -> set[str]:
    pieces = pieces_of(files.decoded(files.read_bytes(c_file)), "")
    return {name for piece in pieces for name in piece.called_names}


def strings_in(path: Path) -> list[str]:
    """The texts that it may print."""
    source = files.read_bytes(path)
    if is_c(path):
        return [token.text for token in tokenize(files.decoded(source), "") if token.text[0] == '"']
    return python_source.strings_in(source)


def is_starter(path: Path, function: str) -> bool:
    """Whether a file is the starter that has `function`, with none of its functions filled in."""
    stubs = {"main": MAIN_STUB} if function == "main" else FUNCTION_STUBS
    if is_c(path):
        starter = "".join(f"int {name}() {{ {stub.c} }}" for name, stub in stubs.items())
    else:
        starter = "".join(f"def {name}(): {stub.python}\n" for name, stub in stubs.items())
    expected = _bodies_in(starter.encode(), path)
    bodies = _bodies_in(files.read_bytes(path), path) if path.is_file() else {}
    written = [name for name in stubs if name in bodies and bodies[name] != expected[name]]
    return function in bodies and function in stubs and not written


def _bodies_in(source: bytes, path: Path) -> dict[str, str]:
    if not is_c(path):
        return python_source.bodies_in(source)
    pieces = pieces_of(files.decoded(source), "")
    return {piece.name: " ".join(piece.body) for piece in pieces if piece.name}
