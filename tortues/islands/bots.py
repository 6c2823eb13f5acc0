"""The islands' built-in bots."""

from random import Random

from tortues.common.rng import below
from tortues.islands import sea
from tortues.islands.game import IslandsView
from tortues.islands.moves import ANIMALS, Animal, Ask, IslandsMove, Landed, Roll
from tortues.islands.view import possible_holders

_BLUFF = 0.1  # how much less likely a player is to aim at an island whose card it holds
_TAKE_FROM_LEADER = 0.1  # what each card in a rival's hand adds to the worth of taking one


def random(view: IslandsView, rng: Random) -> IslandsMove:
    """A legal move at random."""
    moves = view.legal_moves()
    return moves[below(rng.getrandbits(32), len(moves))]


def greedy(view: IslandsView, rng: Random) -> IslandsMove:
    """Go for a card that it lacks, and remember nothing."""
    if view.touched:
        lacking = [animal for animal in view.touched if animal not in view.hand]
        rivals = [seat for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
        return Ask(rng.choice(lacking or view.touched), rng.choice(rivals))
    # At random, since the easiest island's card may lie in the box for good.
    lacking = [animal for animal in ANIMALS if animal not in view.hand and animal is not view.disc]
    (animal,) = rng.choices(lacking, [sea.chance_to_hit(animal) for animal in lacking])
    return Landed([animal]) if view._manual_rolls else sea.aim(animal)


def expert(view: IslandsView, rng: Random) -> IslandsMove:
    """Deduce who holds what, and make the roll or the question most likely to win a card."""
    questions = _best_questions(view)
    worth = {animal: worth for animal, (worth, _) in questions.items()}
    if view.touched:
        animal = max(view.touched, key=worth.__getitem__)
        return Ask(animal, questions[animal][1])
    if view._manual_rolls:
        return Landed([max(ANIMALS, key=worth.__getitem__)])
    return max(
        sea.useful_rolls(),
        key=lambda roll: sum(
            chance * max((worth[animal] for animal in touched), default=0)
            for touched, chance in sea.outcomes(roll).items()
        ),
    )


def _best_questions(view: IslandsView) -> dict[Animal, tuple[float, int]]:
    """For each animal, the relative worth of asking for it, and of whom."""
    deals = possible_holders(view)
    weights = [1.0] * len(deals)
    for seat, animal in _cards_sought(view):
        place = ANIMALS.index(animal)
        weights = [
            w * _BLUFF if d[place] == seat else w for w, d in zip(weights, deals, strict=True)
        ]
    rivals = [seat for seat in range(view.players) if seat != view.seat]
    questions = {}
    for animal, holders in zip(ANIMALS, zip(*deals, strict=True), strict=True):
        held = [0.0] * (view.players + 1)
        for seat, weight in zip(holders, weights, strict=True):
            held[seat] += 0 if animal is view.disc else weight
        questions[animal] = max(
            (held[seat] * (1 + _TAKE_FROM_LEADER * view.hand_sizes[seat]), seat) for seat in rivals
        )
    return questions


def _cards_sought(view: IslandsView) -> list[tuple[int, Animal]]:
    """Who has aimed at which island. People seldom go for a card that they hold."""
    aimed_at = {sea.aim(animal).target: animal for animal in ANIMALS}
    rolls = [(turn.seat, turn.move.target) for turn in view.history if isinstance(turn.move, Roll)]
    return [(seat, aimed_at[target]) for seat, target in dict.fromkeys(rolls) if target in aimed_at]


BOTS = {"random": random, "greedy": greedy, "expert": expert}
