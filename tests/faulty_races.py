"""Faults to plant in docs/examples/own_class/my_race.py, each with the rule that it breaks."""

from typing import NamedTuple

from helpers import ROOT, replaced

OWN_CLASS = ROOT / "docs" / "examples" / "own_class"
RIGHT_SOURCE = (OWN_CLASS / "my_race.py").read_text(encoding="utf-8")


def class_in(source):
    variables = {}
    exec(compile(source, "my_race.py", "exec"), variables)
    return variables["MyRace"]


class Fault(NamedTuple):
    rule: str
    old: str
    new: str
    hides: tuple[str, ...] = ()  # the rules that no game can then show

    @property
    def source(self):
        return replaced(RIGHT_SOURCE, self.old, self.new)


CLAMP = "min(origin + steps, FINISH)"
BEST = "min(self.turtles, key=self.ranking.index)"
IS_RUNNING = "if not self.stacks[FINISH]:"
RESHUFFLE = "self.pile, self.discards = self.discards, []"
FRESH_DECK = '[name + steps for name in [*TURTLES, "last"] for steps in STEPS]'

FAULTS = {
    "an error for passing the finish": Fault("R13", CLAMP, "origin + steps"),
    "the top of the finish wins": Fault(
        "R15",
        BEST,
        "min(self.turtles, key=[t for s in self.stacks.values() for t in s][::-1].index)",
    ),
    "the first player wins for an unowned turtle": Fault(
        "R17", BEST, "self.ranking[0] if self.ranking[0] in self.turtles else self.turtles[0]"
    ),
    "play goes on until an owned turtle finishes": Fault(
        "R14", IS_RUNNING, "if not set(self.stacks[FINISH]) & set(self.turtles):"
    ),
    "a -1 on the start climbs to the top": Fault(
        "R12",
        "            return\n        height",
        "            self.stacks[START].remove(turtle)\n"
        "            return self.stacks[START].append(turtle)\n        height",
    ),
    "no backing onto the start": Fault("R8", "destination < START", "destination <= START"),
    "a turtle carries nobody back": Fault(
        "R10",
        "moving = self.stacks[origin][height:]\n        del self.stacks[origin][height:]",
        "end = height + 1 if steps < 0 else 5\n        moving = self.stacks[origin][height:end]\n"
        "        del self.stacks[origin][height:end]",
        ("R7",),  # stacks no longer come back, so no race lasts until the pile runs out
    ),
    "arrivals go underneath": Fault(
        "R11", "self.stacks[destination] += moving", "self.stacks[destination][:0] = moving"
    ),
    "last moves the bottom turtle": Fault(
        "R16", "self.ranking[-1]", "next(s for s in self.stacks.values() if s)[0]"
    ),
    "both copies of a card leave the hand": Fault(
        "R6", "hand.remove(card)", "hand[:] = [other for other in hand if other != card]", ("R7",)
    ),
    "a skipped player": Fault("R3", "(self.current + 1) %", "(self.current + 2) %"),
    "the wrong card is replaced": Fault("R6", "hand.remove(card)", "del hand[0]", ("R7",)),
    "a turtle is left behind as a copy": Fault(
        "R8",
        "del self.stacks[origin][height:]",
        "del self.stacks[origin][height + 1 :]",
        ("R1", "R7", "R9", "R10", "R11", "R13", "R14", "R15", "R16", "R17"),
    ),
    "a deck that never runs out": Fault(
        "R5", "return self.pile.pop()", "return self.random.choice(self.pile)", ("R7",)
    ),
    "no reshuffle": Fault("R7", RESHUFFLE, "pass"),
    "a fresh deck in place of the discards": Fault(
        "R7", RESHUFFLE, f"self.pile, self.discards = {FRESH_DECK}, []"
    ),
    "the discards are not shuffled": Fault(
        "R7", f"{RESHUFFLE}\n            self.random.shuffle(self.pile)", RESHUFFLE
    ),
    "the same deal every time": Fault("R6", "random.Random(seed)", "random.Random(1)"),
    "the same turtles every time": Fault(
        "R3", "self.random.sample(TURTLES, players)", "TURTLES[:players]"
    ),
    "two players always own green and yellow": Fault(
        "R3",
        "self.random.sample(TURTLES, players)",
        "self.random.sample(TURTLES, players) if players > 2 else TURTLES[:2]",
    ),
    "a shuffle that moves every turtle": Fault(
        "R4",
        "self.random.sample(TURTLES, 5)",
        "list(TURTLES)\n        for i in (4, 3, 2, 1):\n"
        "            stack, j = self.stacks[START], self.random.randrange(i)\n"
        "            stack[i], stack[j] = stack[j], stack[i]",
    ),
    "the same start every time": Fault("R4", "self.random.sample(TURTLES, 5)", "list(TURTLES)"),
}

# These show only in a game's `discards` or `pile`.
FAULTS_IN_THE_DISCARDS = {
    "a draw before the discard": Fault(
        "R7",
        "self.discards.append(card)\n        hand.append(self.draw())",
        "hand.append(self.draw())\n        self.discards.append(card)",
    ),
    "a card copied at the reshuffle": Fault(
        "R7", RESHUFFLE, "self.pile, self.discards = self.discards, self.discards[-1:]"
    ),
}
