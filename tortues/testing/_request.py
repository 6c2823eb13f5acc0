"""What `check_game` was asked, and what its checks of both games share."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tortues.common.errors import (
    needs_extra,
)
from tortues.verify import messages as verify_messages

with needs_extra("hypothesis", "tortues.testing"):
    from hypothesis import HealthCheck, given, settings
    from hypothesis import strategies as st

NewGame = Callable[[int, int], object]


@dataclass(frozen=True)
class CheckRequest:
    new_game: NewGame
    options: dict[str, object]  # that name the game and its rules
    players: int | None
    seed: int | None
    skipped: frozenset[str]
    strict: bool
    examples: int

    def draw_games(self, tables: Sequence[int], play: Callable[[int, int], None]) -> None:
        """`play` raises nothing for a fault: the simplest of many games needs no slow shrinking."""
        if self.seed is not None:  # Hypothesis would soon have nothing new to draw
            for number in range(self.examples):
                play(tables[number % len(tables)], self.seed)
            return
        games: list[tuple[int, int]] = []

        @given(st.sampled_from(tables), st.integers(0, 2**32 - 1))
        @settings(
            max_examples=self.examples, deadline=None, suppress_health_check=list(HealthCheck)
        )
        def draw(players: int, seed: int) -> None:
            games.append((players, seed))

        draw()
        for players, seed in games:
            play(players, seed)

    def failure(self, text: str, **arguments: object) -> AssertionError:
        """It ends with the call that repeats it."""
        name = getattr(self.new_game, "__name__", "")
        words = [name if name.isidentifier() else "new_game"]
        options = {"skip": sorted(self.skipped) or None, "strict": self.strict or None}
        for key, value in {**self.options, **arguments, **options}.items():
            if value is not None:
                words.append(f"{key}={value!r}")
        call = verify_messages.REPEAT_WITH(call=f"check_game({', '.join(words)})").en
        return AssertionError(f"{text}\n\n{call}")


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


def default_examples() -> int:
    return settings().max_examples
