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
from tortues.islands.game import Position
from tortues.islands.moves import Animal, in_order
from tortues.race import native

ROOT = Path(__file__).resolve().parent.parent
TORTUES = [sys.executable, "-m", "tortues"]
COLORS = ["green", "yellow", "blue", "red", "purple"]

# Between them, every value of every option, and both ends of each range.
HOUSE_RULES = [
    "course squares:12 hand:4 last:bottom",
    "course squares:15 hand:8 back:illegal carry:forward tie:top any+1:3 any-1:3",
    "boxed squares:5 hand:1 back:nothing carry:forward tie:top last-1:2",
    "course squares:7 hand:2 last:choice color+2:0 color+1:1 color-1:1 last+2:1 last+1:1 last-1:0",
]

# For a check whose subject is not the verdict. Each function is still called, but each combination
# of rules costs a process, and this leaves few of them.
WITHOUT_STACKS = ("--skip", "R9", "R10", "R11", "R15", "R17")

needs_c = pytest.mark.skipif(not native.BUILT, reason="the C core was not built")
needs_compiler = pytest.mark.skipif(
    not any(map(shutil.which, ("cc", "gcc", "clang"))), reason="no C compiler"
)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a pseudo-terminal")


@cache
def deck(rules):
    """R5 and B1, written out apart from the library's own table."""
    base, *options = str(rules).split()
    if base == "course":
        copies = {name: {"+2": 5, "+1": 5, "-1": 2} for name in ("color", "last")} | {"any": {}}
    else:
        copies = {"color": {"+2": 1, "+1": 5, "-1": 2}}
        copies |= {"last": {"+2": 2, "+1": 3}, "any": {"+1": 5, "-1": 2}}
    for kind, steps, count in re.findall(r"(\w+)([-+]\d):(\d+)", " ".join(options)):
        copies[kind][steps] = int(count)
    return +Counter(
        {
            Card.parse(name + steps): count
            for name in [*COLORS, "last", "any"]
            for steps, count in copies["color" if name in COLORS else name].items()
        }
    )


def race_at(board, cards="", *, engine, rules="course", owners="green yellow", **options):
    """A race in which seat 0 holds these cards. The hands are filled up with +1 cards."""
    first = [Card.parse(card) for card in cards.split()]
    spare = [card for card in (deck(rules) - Counter(first)).elements() if card.steps == 1]
    dealt = first + spare
    size = Rules(rules).hand
    hands = [dealt[size * seat : size * (seat + 1)] for seat in range(len(owners.split()))]
    return Race.from_position(board, owners, hands, rules=rules, engine=engine, **options)


def after(board, move, engine, rules="course"):
    """The text of the board after a move, played in a whole game on one engine."""
    game = race_at(board, move.split(":")[0], engine=engine, rules=rules)
    game.play(move)
    return str(game.board)


def islands_at(*hands, disc=None, current=0):
    """A game with manual rolls, in which each seat holds the animals named."""
    game = Islands(len(hands), seed=0, manual_rolls=True)
    held = tuple(in_order(hand.split()) for hand in hands)
    game._set_up(Position(held, disc and Animal(disc), (), current))
    return game


def state_of(game):
    """All that can be asked of a game."""
    own = (
        ("board", "turtles", "discards", "rules") if isinstance(game, Race) else ("disc", "touched")
    )
    names = ("players", "seed", "current", "over", "winners", "history", "hands", *own)
    return {name: getattr(game, name) for name in names} | {"moves": game.legal_moves()}


def refused(game, move):
    """The id of the rule that forbids a move, which must leave the game as it was."""
    before = state_of(game)
    with pytest.raises(IllegalMove) as caught:
        game.play(move)
    assert state_of(game) == before
    return caught.value.rule


def played(game, moves=10**6, seed=0):
    """The game after some random moves."""
    rng = random.Random(seed)
    for _ in range(moves):
        if game.over:
            break
        game.play(rng.choice(game.legal_moves()))
    return game


def stall(view, rng):
    """A race bot that holds the turtles back."""

    def progress(move):
        squares = [n for n, stack in enumerate(view.board.after(move).squares) for _ in stack]
        return max(squares), sum(squares)

    return min(view.legal_moves(), key=progress)


def write(path, text, encoding="utf-8"):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return path.as_posix()


def program(name, squares=10):
    """The source of one of the right programs, for a track of that length."""
    source = (ROOT / "tests" / "classroom" / "programs" / name).read_text(encoding="utf-8")
    return re.sub(r"\b10\b(?![]:])", str(squares), source)


def replaced(source, *pairs):
    """The source with each pair of old and new text replaced in turn."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def archive(members, kind="zip"):
    """The bytes of a zip, or of a compressed tar."""
    data = io.BytesIO()
    contents = {name: c.encode() if isinstance(c, str) else c for name, c in members.items()}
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
    for name, content in files.items():
        write(Path(folder, name), content)
    return str(folder)


def english(**more):
    """The environment for a child process."""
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
    """The command in a process of its own, which is ended whatever happens."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*TORTUES, *arguments], **{"env": english(), **pipes, **options}
    ) as child:
        try:
            yield child
        finally:
            child.kill()


def eventually(condition):
    """Wait for a condition. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return result


def pid_in(path):
    """The process id that a child writes to a file."""
    return int(eventually(lambda: path.exists() and path.read_text()))


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
