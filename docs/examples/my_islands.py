"""D'île en île, as a class that owes nothing to tortues. The caller says where the turtle lands."""

import random

ANIMALS = ["crab", "seal", "otter", "monkey", "lizard", "pelican", "octopus", "toucan", "penguin"]


class MyIslands:
    def __init__(self, players, seed):
        box = random.Random(seed).sample(ANIMALS, 9)
        size, self.goal = (2, 4) if players == 4 else (3, 5)
        self.hands = [[box.pop() for _ in range(size)] for _ in range(players)]
        self.disc = None
        self.touched = []
        self.current = 0

    @property
    def winners(self):
        return [seat for seat, hand in enumerate(self.hands) if len(hand) >= self.goal]

    def play(self, move):
        kind, details = str(move).split(":")  # such as "landed:crab,seal" or "ask:crab@1"
        if kind == "landed":
            self.touched = [
                animal for animal in details.split(",") if animal not in ("", self.disc)
            ]
        else:
            animal, seat = details.split("@")
            if animal in self.hands[int(seat)]:
                self.hands[int(seat)].remove(animal)
                self.hands[self.current].append(animal)
                self.disc = animal
            self.touched = []
        if not self.touched:
            self.current = (self.current + 1) % len(self.hands)
