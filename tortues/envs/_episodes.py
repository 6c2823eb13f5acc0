"""The games behind both Gymnasium environments."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from tortues.arena.bots import resolve_all
from tortues.arena.playing import MAX_TURNS, is_running, make_move, start_bot
from tortues.common.drawing import plain_text
from tortues.common.errors import TortuesError, as_list, needs_extra
from tortues.common.narrator import SeatNames
from tortues.common.rng import MASK_64, checked_seed, seed_of
from tortues.envs import _messages as messages
from tortues.envs._encoding import MAX_COUNT, payoffs
from tortues.envs.batch import RaceBatch, RaceEncoding, checked_actions, runs_in_c
from tortues.race import native
from tortues.race.game import Race
from tortues.race.native.batch import REDEAL, RESIGN, WAIT
from tortues.race.pictures import track_lines
from tortues.race.values.rules import Rules, as_rules

# A Python substitute for a `RaceBatch` of one game.
#
# Gymnasium uses it for any opponent that C cannot play, and to draw the games of a batch.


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
        caption = SeatNames().caption(len(game.history), game.current, game.winners)
        return f"{caption.en}\n{agent}\n{track}"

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


with needs_extra("gymnasium", "tortues.envs.gymnasium"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray


# The games behind both Gymnasium environments.


RENDER_MODES = ["human", "ansi"]


class Episodes:
    """Adapts a `RaceBatch` to Gymnasium, for both the single and the vector environment.

    The batch deals a new game as soon as one ends. Gymnasium must first see the end, so this class
    hides the new deal while ``ended`` is set for that game.
    """

    def __init__(
        self,
        games: int,
        opponents: Iterable[object],
        rules: Rules | str,
        relative: bool,
        render_mode: str | None,
    ) -> None:
        names = as_list(opponents)
        players = len(names) + 1
        encoding = RaceEncoding(players, rules, relative)
        self.encoding = encoding
        self.batch: Any
        if games == 1 and not (native.BUILT and all(map(runs_in_c, names))):
            self.batch = OneGame(encoding, names)
        else:
            self.batch = RaceBatch(games, players, rules, names, relative=relative)
        # Another mode is not an error: Stable-Baselines3 asks every environment for "rgb_array".
        self.render_mode = render_mode if render_mode in RENDER_MODES else None
        # A batch does not show its boards. To render, each game is also played in Python.
        self._replicas: list[OneGame] = []
        if self.render_mode is not None and isinstance(self.batch, RaceBatch):
            self._replicas = [OneGame(encoding, names) for _ in range(games)]
        self._start_series({game: checked_seed(None) for game in range(games)})
        if self._replicas:  # the batch has dealt its first games already, and the replicas have not
            self._send(np.full(games, REDEAL, np.int64))
        self.ended = np.zeros(games, np.bool_)
        self.started = False
        self.observation_space = gymnasium.spaces.Box(0, MAX_COUNT, (encoding.size,), np.int8)
        self.action_space: gymnasium.Space[Any] = gymnasium.spaces.Discrete(encoding.actions)

    def _start_series(self, seeds: Mapping[int, int]) -> None:
        """Give new seeds to some games, by index."""
        self.batch._environment.start_series(seeds.items())
        for game, replica in enumerate(self._replicas):
            if game in seeds:
                replica.start_series([(0, seeds[game])])

    def _send(self, commands: NDArray[np.int64]) -> None:
        """Give each game an action, or WAIT, RESIGN or REDEAL."""
        self.batch._environment.step(commands)
        for game, replica in enumerate(self._replicas):
            replica.step([commands[game]])

    def reset(self, seeds: Sequence[int | None], selected: Any = True) -> None:
        """Start new games. `selected` is a flag for each game, or one flag for all of them."""
        selected = np.broadcast_to(selected, self.ended.shape)
        new_seeds = {
            game: checked_seed(seed)
            for game, seed in enumerate(seeds)
            if seed is not None and selected[game]
        }
        self._start_series(new_seeds)

        # A game that has ended has its next deal already, unless it gets a new seed.
        commands = np.where(selected & ~self.ended, REDEAL, WAIT).astype(np.int64)
        commands[list(new_seeds)] = REDEAL
        still_ended = self.ended & ~selected
        if still_ended.any():
            # A step clears the final observations, which these games must go on showing.
            final_observations = self.batch.final_observations[still_ended]
            self._send(commands)
            self.batch.final_observations[still_ended] = final_observations
        else:
            self._send(commands)
        self.ended = still_ended
        self.started = True
        self._print_if_human(selected)

    def start_next(self, over: NDArray[np.bool_]) -> None:
        """Show the next deal of these games, which must include all that have ended."""
        abandoned = over & ~self.ended
        if abandoned.any():
            self._send(np.where(abandoned, REDEAL, WAIT).astype(np.int64))
        self.ended = np.zeros_like(over)
        self._print_if_human(over)

    def step(self, actions: Any, abandoned: Any = False) -> dict[int, str]:
        """Make a move in each game. Returns an error message for each illegal action, by game.

        A game that had ended, or that is `abandoned`, ignores its action and shows its next deal.
        `abandoned` is a flag for each game, or one flag for all of them.
        """
        masks = self.masks()
        commands = checked_actions(actions, len(self.ended)).copy()
        legal = _are_legal(commands, masks)
        errors = {}
        for game in true_indexes(~(legal | self.ended | abandoned)):
            message = messages.NOT_LEGAL(action=commands[game], legal=true_indexes(masks[game]))
            errors[game] = message.en
        commands[~legal] = RESIGN
        commands[abandoned] = REDEAL
        commands[self.ended] = WAIT
        self._send(commands)
        self.ended = self.batch.terminated | self.batch.truncated
        self._print_if_human(selected=True)
        return errors

    def render(self) -> list[str | None]:
        """Each game's board as text in the "ansi" mode, and otherwise None for each game."""
        if self.render_mode is None:
            gymnasium.logger.warn('render() needs render_mode="human" or "ansi"')
        elif not self.started:
            raise TortuesError(messages.RESET_FIRST)
        if self.render_mode == "ansi":
            return [self._text(game) for game in range(len(self.ended))]
        self._print_if_human(selected=True)
        return [None] * len(self.ended)

    def _text(self, game: int) -> str:
        drawn: OneGame = self._replicas[game] if self._replicas else self.batch
        return drawn.text(finished=self.ended[game])

    def _print_if_human(self, selected: Any) -> None:
        if self.render_mode == "human":
            for game in true_indexes(np.broadcast_to(selected, self.ended.shape)):
                print(self._text(game))

    def observations(self) -> NDArray[np.int8]:
        observations: NDArray[np.int8] = self.batch.observations.copy()
        if self.ended.any():
            observations[self.ended] = self.batch.final_observations[self.ended]
        return observations

    def masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game. A game that has ended has none."""
        if not self.started:
            raise TortuesError(messages.RESET_FIRST)
        masks: NDArray[np.bool_] = self.batch.masks & ~self.ended[:, np.newaxis]
        return masks


def _are_legal(actions: NDArray[np.int64], masks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether each game's action is in range and allowed by that game's mask."""
    games, action_count = masks.shape
    in_range = (actions >= 0) & (actions < action_count)
    safe_actions = np.where(in_range, actions, 0)
    legal: NDArray[np.bool_] = in_range & masks[np.arange(games), safe_actions]
    return legal


def true_indexes(flags: NDArray[np.bool_]) -> list[int]:
    (indexes,) = flags.nonzero()
    return list(indexes.tolist())
