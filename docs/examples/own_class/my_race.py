"""La Course des Tortues, course rules, as a class that owes nothing to tortues."""

import random

TURTLES = ["green", "yellow", "blue", "red", "purple"]
START, FINISH = 1, 10
STEPS = ["+2"] * 5 + ["+1"] * 5 + ["-1"] * 2


class MyRace:
    def __init__(self, players, seed):
        self.random = random.Random(seed)
        self.stacks = {square: [] for square in range(START, FINISH + 1)}
        self.stacks[START] = self.random.sample(TURTLES, 5)
        self.turtles = self.random.sample(TURTLES, players)
        self.pile = [name + steps for name in [*TURTLES, "last"] for steps in STEPS]
        self.random.shuffle(self.pile)
        self.discards = []
        self.hands = [[self.draw() for _ in range(5)] for _ in range(players)]
        self.current = 0

    @classmethod
    def from_position(cls, board, turtles, hands):
        game = cls(len(turtles), seed=0)
        for square, stack in enumerate(board.squares, start=START):
            game.stacks[square] = [str(turtle) for turtle in stack]
        game.turtles = [str(turtle) for turtle in turtles]
        game.hands = [[str(card) for card in hand] for hand in hands]
        return game

    @property
    def board(self):
        occupied = [(square, stack) for square, stack in self.stacks.items() if stack]
        return " ".join(f"{square}: {' '.join(stack)}" for square, stack in occupied)

    @property
    def ranking(self):
        return [turtle for stack in reversed(self.stacks.values()) for turtle in stack]

    @property
    def winners(self):
        if not self.stacks[FINISH]:
            return []
        best = min(self.turtles, key=self.ranking.index)
        return [self.turtles.index(best)]

    def play(self, move):
        card = str(move)  # such as "red+2"
        name, steps = card[:-2], int(card[-2:])
        self.move_turtle(self.ranking[-1] if name == "last" else name, steps)
        hand = self.hands[self.current]
        hand.remove(card)
        self.discards.append(card)
        hand.append(self.draw())
        self.current = (self.current + 1) % len(self.hands)

    def move_turtle(self, turtle, steps):
        origin = next(square for square, stack in self.stacks.items() if turtle in stack)
        destination = min(origin + steps, FINISH)
        if destination < START:
            return
        height = self.stacks[origin].index(turtle)
        moving = self.stacks[origin][height:]
        del self.stacks[origin][height:]
        self.stacks[destination] += moving

    def draw(self):
        if not self.pile:
            self.pile, self.discards = self.discards, []
            self.random.shuffle(self.pile)
        return self.pile.pop()
