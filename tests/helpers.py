"""Constants, marks and functions that tests in several folders use."""

import io
import os
import random
import re
import shutil
import subprocess
import sys
import tarfile
import time
import zipfile
from collections import Counter
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import psutil
import pytest

from tortues import Card, IllegalMove, Islands, Race, Rules
from tortues.classroom.compiling.compiler import find_compiler
from tortues.classroom.compiling.compiler_check import finds_memory_errors, sanitizers
from tortues.classroom.processes.confinement import Confinement, can_confine
from tortues.race import native

ROOT = Path(__file__).resolve().parent.parent
TORTUES = [sys.executable, "-m", "tortues"]
COLORS = ["green", "yellow", "blue", "red", "purple"]

# Together, these cover every value of every option, and both ends of each range.
HOUSE_RULES = [
    "course squares:12 hand:4 last:bottom",
    "course squares:15 hand:8 back:illegal carry:forward tie:top any+1:3 any-1:3",
    "boxed squares:5 hand:1 back:nothing carry:forward tie:top last-1:2",
    "course squares:7 hand:2 last:choice color+2:0 color+1:1 color-1:1 last+2:1 last+1:1 last-1:0",
]

# Options that make `check` faster, for tests that are not about its verdict. Every function is
# still called, but with fewer combinations of rules, each of which costs a process.
WITHOUT_STACKS = ("--skip", "R9", "R10", "R11", "R15", "R17")

needs_c = pytest.mark.skipif(not native.BUILT, reason="the C core was not built")
needs_compiler = pytest.mark.skipif(
    not any(map(shutil.which, ("cc", "gcc", "clang"))), reason="no C compiler"
)
needs_confinement = pytest.mark.skipif(not can_confine(), reason="this system cannot confine")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a pseudo-terminal")


@cache
def deck(rules):
    """How many of each card a rule set has (R5, B1). It does not use the library's own table."""
    base, *options = str(rules).split()
    if base == "course":
        copies = {
            "color": {"+2": 5, "+1": 5, "-1": 2},
            "last": {"+2": 5, "+1": 5, "-1": 2},
            "any": {},
        }
    else:
        copies = {
            "color": {"+2": 1, "+1": 5, "-1": 2},
            "last": {"+2": 2, "+1": 3},
            "any": {"+1": 5, "-1": 2},
        }
    for kind, steps, count in re.findall(r"(\w+)([-+]\d):(\d+)", " ".join(options)):
        copies[kind][steps] = int(count)

    cards = Counter()
    for name in [*COLORS, "last", "any"]:
        kind = "color" if name in COLORS else name
        for steps, count in copies[kind].items():
            if count > 0:
                cards[Card.parse(name + steps)] = count
    return cards


def race_at(board, cards="", *, engine, rules="course", owners="green yellow", **options):
    """A race in which seat 0 holds these cards. The hands are filled up with +1 cards."""
    chosen = [Card.parse(card) for card in cards.split()]
    rest_of_deck = deck(rules) - Counter(chosen)
    dealt = chosen + [card for card in rest_of_deck.elements() if card.steps == 1]
    size = Rules(rules).hand
    players = len(owners.split())
    hands = [dealt[size * seat : size * (seat + 1)] for seat in range(players)]
    return Race.from_position(board, owners, hands, rules=rules, engine=engine, **options)


def after(board, move, engine, rules="course"):
    """The text of the board after a move, played in a whole game on one engine."""
    game = race_at(board, move.split(":")[0], engine=engine, rules=rules)
    game.play(move)
    return str(game.board)


def islands_at(*hands, disc=None, current=0):
    """A game with manual rolls, in which each seat holds the animals named."""
    return Islands.from_position(hands, disc=disc, current=current, seed=0, manual_rolls=True)


def state_of(game):
    """Everything that a game's public interface tells, for comparing two games."""
    names = ["players", "seed", "current", "over", "winners", "history", "hands"]
    if isinstance(game, Race):
        names += ["board", "turtles", "discards", "rules"]
    else:
        names += ["disc", "touched"]
    state = {name: getattr(game, name) for name in names}
    state["moves"] = game.legal_moves()
    return state


def refused(game, move):
    """Check that a move is illegal and leaves the game unchanged. Return the rule's id."""
    before = state_of(game)
    with pytest.raises(IllegalMove) as caught:
        game.play(move)
    assert state_of(game) == before
    return caught.value.rule


def played(game, moves=10**6, seed=0):
    """Play some random moves, by default to the end, and return the game."""
    rng = random.Random(seed)
    for _ in range(moves):
        if game.over:
            break
        game.play(rng.choice(game.legal_moves()))
    return game


def stall(view, rng):
    """A race bot that holds the turtles back."""

    def progress(move):
        stacks = view.board.after(move).squares
        positions = [square for square, stack in enumerate(stacks) for _turtle in stack]
        return max(positions), sum(positions)

    return min(view.legal_moves(), key=progress)


def the_compiler():
    """The compiler that a check uses now."""
    return find_compiler(Confinement.WHERE_POSSIBLE)


def skip_without_sanitizers():
    if not finds_memory_errors(sanitizers(the_compiler())):
        pytest.skip("this compiler has no sanitizers")


def write(path, text, encoding="utf-8"):
    """Write text or bytes to a file, making its folders. Return the path as a string."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return path.as_posix()


def program(name, squares=10):
    """The source of a correct student program, adapted to a track of that length."""
    source = (ROOT / "tests" / "classroom" / "programs" / name).read_text(encoding="utf-8")
    return re.sub(r"\b10\b(?![]:])", str(squares), source)


def replaced(source, *pairs):
    """Apply replacements in order: ``replaced(source, old1, new1, old2, new2)``."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def _as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def archive(members, kind="zip"):
    """The bytes of a zip or of a compressed tar. `members` maps names to contents."""
    data = io.BytesIO()
    contents = {name: _as_bytes(content) for name, content in members.items()}
    if kind == "zip":
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as zipped:
            for name, content in contents.items():
                zipped.writestr(name, content)
    else:
        with tarfile.open(fileobj=data, mode="w:gz") as tar:
            for name, content in contents.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
    return data.getvalue()


def write_all(folder, files):
    """Write files under a folder. `files` maps names to contents."""
    for name, content in files.items():
        write(Path(folder, name), content)
    return str(folder)


def english(**more):
    """Environment variables for a child process, which make it use English and UTF-8."""
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    return inherited | {"LC_ALL": "C.UTF-8", "PYTHONUTF8": "1"} | more


def python(code, **options):
    """What some code prints in a new interpreter."""
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=english(), **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@contextmanager
def running(*arguments, **options):
    """Start the ``tortues`` command in a child process, and kill it at the end of the block."""
    defaults = {
        "env": english(),
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
    }
    with subprocess.Popen([*TORTUES, *arguments], **(defaults | options)) as child:
        try:
            yield child
        finally:
            child.kill()


def eventually(condition):
    """Wait until `condition` returns a true value, and return it. Fail after a minute."""
    give_up = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return result


def pid_in(path):
    """The process id that a child writes to a file."""
    eventually(path.exists)
    return int(eventually(path.read_text))


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
