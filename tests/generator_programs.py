"""Whole programs that run in this process, for the referee's tests.

A program is a generator function of the number of players and a seed. It yields a text to print
it, and `READ` to be sent a line.
"""

from faulty_races import RIGHT_SOURCE, class_in

from tortues import Rules
from tortues.common.messages import english_only
from tortues.verify.assignment import Assignment
from tortues.verify.messages import SEED_ANY_PROGRAM
from tortues.verify.referee.console_game import Console, Exited
from tortues.verify.referee.followed_game import Crashed
from tortues.verify.referee.whole_program import judge_program
from tortues.verify.report import Wording

READ = object()


class GeneratorConsole(Console):
    def __init__(self, program):
        self._program = program
        self._typed = []
        self._is_reading = False

    def read(self, seems_to_wait):
        while self._typed or not self._is_reading:
            try:
                printed = self._program.send(self._typed.pop(0) if self._is_reading else None)
            except StopIteration:
                raise Exited(english_only("")) from None
            except Exception as error:
                raise Crashed(english_only(type(error).__name__)) from None
            self._is_reading = printed is READ
            if not self._is_reading:
                return printed
        return ""

    def type(self, line):
        self._typed.append(line)

    def close(self):
        pass


def ask(question):
    yield question
    return (yield READ)


def nothing(*_):
    yield from ()


def race(source=RIGHT_SOURCE, *, before=nothing, between=nothing, after=nothing, edit=str):
    """The manual's program. `edit` changes each text that it prints; the others are steps."""
    new_game = class_in(source)

    def program(players, seed):
        game = new_game((yield from before(players)) or players, seed)
        while not game.winners:
            hand = game.hands[game.current]
            yield edit(f"@player {game.current + 1} {game.turtles[game.current]}\n")
            yield edit(f"@board {game.board}\n")
            yield edit(f"@hand {' '.join(hand)}\n")
            game.play(hand[int((yield from ask("Which card? "))) - 1])
            yield from between(game)
        yield from after(game)
        yield edit(f"@board {game.board}\n")
        yield edit(f"@winner {game.winners[0] + 1}\n")

    return program


def judged(program, rules="course", skip=()):
    def start(plan, accidents):
        return GeneratorConsole(program(plan.players, plan.seed))

    return judge_program(
        start, Assignment(Rules(rules), skip, play=True), Wording(SEED_ANY_PROGRAM)
    )
