"""A batch of one game against opponents, in Python, for where the C core was not built."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from tortues.arena.bots import bot
from tortues.arena.playing import MAX_TURNS, is_running, make_move
from tortues.common.rng import seed_of
from tortues.envs._encoding import payoffs
from tortues.envs.batch import RaceEncoding
from tortues.race.game import Race
from tortues.race.native.batch_environment import REDEAL, RESIGN


class OneGame:
    """It has the arrays of a `RaceBatch`, and is its own lesson."""

    _game: Race
    _learner: int

    def __init__(self, encoding: RaceEncoding, opponents: Sequence[str]) -> None:
        self.encoding, self._opponents, self._environment = encoding, opponents, self

    def start_series(self, seeds: Iterable[tuple[int, int]]) -> None:
        for _, self._series in seeds:
            self._deals = 0

    def _wait_for_learner(self) -> bool:
        game = self._game
        while is_running(game, MAX_TURNS) and game.current != self._learner:
            make_move(bot(self._opponents[(game.current - self._learner) % game.players - 1]), game)
        return is_running(game, MAX_TURNS)

    def step(self, actions: Any) -> None:
        action, players = int(actions[0]), len(self._opponents) + 1
        winners: Sequence[int] = ()
        ended = action == RESIGN
        if ended:
            winners = [seat for seat in range(players) if seat != self._learner]
        elif action >= 0:
            self._game.play(self.encoding.move(self._game.view(), action))
            ended, winners = not self._wait_for_learner(), self._game.winners
        self.terminated, self.truncated = (
            np.array([bool(winners)]),
            np.array([ended and not winners]),
        )
        self.rewards = np.zeros((1, players), np.float32)
        if ended:
            self.rewards[0] = np.roll(np.array(payoffs(winners, players)), -self._learner)
            self.final_observations = self.encoding.observe(self._game.view(self._learner))[None]
        while ended or action == REDEAL:
            self._learner = (self._series + self._deals) % 2**64 % players
            self._game = self.encoding._settings.new_game(seed_of(self._series, self._deals))
            self._deals += 1
            if self._wait_for_learner():
                break
        self.observations = self.encoding.observe(self._game.view())[None]
        self.masks = self.encoding.mask(self._game.view())[None]
