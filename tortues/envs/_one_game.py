"""A Python substitute for a `RaceBatch` of one game.

Gymnasium uses it for any opponent that C cannot play, and to draw the games of a batch.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from tortues.arena.bots import resolve_all
from tortues.arena.playing import MAX_TURNS, is_running, make_move, start_bot
from tortues.common.drawing import plain_text
from tortues.common.narrator import caption
from tortues.common.rng import MASK_64, seed_of
from tortues.envs._encoding import payoffs
from tortues.envs.batch import RaceEncoding
from tortues.race.display.pictures import track_lines
from tortues.race.game import Race
from tortues.race.native.batch_environment import REDEAL, RESIGN, WAIT
from tortues.race.values.rules import as_rules


class OneGame:
    """One race against any bots. It deals and plays the same games as a `RaceBatch`.

    It has the arrays of a `RaceBatch`, with one row each, and the methods of its C environment.
    """

    _game: Race
    _learner: int  # the learner's seat in this game
    _finished: tuple[Race, int]  # the last game that ended, and the learner's seat in it

    def __init__(self, encoding: RaceEncoding, opponents: Sequence[object]) -> None:
        self.encoding = encoding
        self._opponents = resolve_all(opponents, encoding._settings)
        self._players = len(opponents) + 1
        self._environment = self

    def start_series(self, seeds: Iterable[tuple[int, int]]) -> None:
        """Set the seed of all later deals. `seeds` are pairs of a game's index and its seed."""
        for _, seed in seeds:
            self._series_seed = seed
            self._deals = 0

    def step(self, actions: Any) -> None:
        """Make the learner's move, or obey WAIT, RESIGN or REDEAL, and update the arrays."""
        action = int(actions[0])
        self.terminated = np.array([False])
        self.truncated = np.array([False])
        self.rewards = np.zeros((1, self._players), np.float32)

        if action == REDEAL:
            self._deal()
        elif action == RESIGN:
            self._finish([seat for seat in range(self._players) if seat != self._learner])
        elif action != WAIT:
            self._game.play(self.encoding.move(self._game.view(), action))
            self._play_opponents()
            if not is_running(self._game, MAX_TURNS):
                self._finish(self._game.winners)

        view = self._game.view()
        self.observations = np.array([self.encoding.observe(view)])
        self.masks = np.array([self.encoding.mask(view)])

    def text(self, *, finished: bool) -> str:
        """The board as text: that of the game in progress, or of the last one that ended."""
        game, learner = self._finished if finished else (self._game, self._learner)
        track = plain_text(track_lines(game.board.squares, as_rules(game.rules), "en"))
        agent = f"The agent is player {learner + 1}, with the {game.turtles[learner]} turtle"
        return f"{caption(len(game.history), game.current, game.winners).en}\n{agent}\n{track}"

    def _play_opponents(self) -> None:
        """Play until it is the learner's turn, or the game ends."""
        game = self._game
        while is_running(game, MAX_TURNS) and game.current != self._learner:
            make_move(self._bots[game.current], game)

    def _finish(self, winners: Sequence[int]) -> None:
        """Record the result, and deal the next game. With no winner, the game was truncated."""
        if winners:
            self.terminated[0] = True
        else:
            self.truncated[0] = True
        rewards = np.array(payoffs(winners, self._players))
        self.rewards[0] = np.roll(rewards, -self._learner)  # the learner's comes first
        self._finished = (self._game, self._learner)
        last_view = self._game.view(self._learner)
        self.final_observations = np.array([self.encoding.observe(last_view)])
        self._deal()

    def _deal(self) -> None:
        """Deal the next game of the series that lasts until the learner's first turn."""
        while True:
            self._learner = ((self._series_seed + self._deals) & MASK_64) % self._players
            self._game = self.encoding._settings.new_game(seed_of(self._series_seed, self._deals))
            self._deals += 1
            seats = [(self._learner + 1 + n) % self._players for n in range(len(self._opponents))]
            self._bots = {
                seat: start_bot(opponent, self._game.seed, seat)
                for seat, opponent in zip(seats, self._opponents, strict=True)
            }
            self._play_opponents()
            if is_running(self._game, MAX_TURNS):
                return
