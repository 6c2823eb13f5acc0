"""Playing or replaying one game in the terminal, turn by turn."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tortues.arena.bot_random import GameRandom
from tortues.arena.catalog import game_type_of
from tortues.arena.playing import MAX_TURNS, is_running, make_move, start_bot
from tortues.arena.records import save
from tortues.cli import messages
from tortues.cli.screen import Screen
from tortues.cli.seats import Seat
from tortues.common.errors import TortuesError
from tortues.common.game import Game
from tortues.common.game_type import Bot
from tortues.common.messages import number


class Session:
    """One game, its seats and the screen that shows it.

    :param with_odds: whether to show each turtle's chance to win.
    :param delay: the seconds to wait before a bot's turn.
    :param secret: whether to hide the bots' hands and turtles, and each human's from the others.
    :param path: where to save the game after each move, if anywhere.
    """

    def __init__(
        self,
        game: Game[Any],
        seats: Sequence[Seat],
        screen: Screen,
        *,
        with_odds: bool,
        delay: float,
        secret: bool,
        path: Path | None,
    ) -> None:
        self.game = game
        self.seats = seats
        self.screen = screen
        self.game_type = game_type_of(game)
        self.narrator = self.game_type.narrator(game, seats, screen, with_odds)
        self.delay = delay
        self.secret = secret
        self.path = path
        humans = [seat for seat in seats if seat.human]
        self._shared_keyboard = secret and len(humans) > 1 and screen.interactive

    def save(self, game: Game[Any]) -> None:
        if self.path:
            save(game, self.path, seats=[seat.given for seat in self.seats])

    def replay(self, history: Sequence[Any], delay: float) -> None:
        """Make and show the moves of a saved game."""
        turn = None
        for entry in history:
            if turn != self._turns_played():  # a turn of islands may be two moves
                turn = self._turns_played()
                self.screen.pause(delay)
                self._heading(turn, entry.seat)
                if not self.secret:
                    self.narrator.secrets()
            self.game_type.repeat_move(self.game, entry)
            self.narrator.moved()

    def play(self) -> None:
        """Play until the game is over, or has reached `MAX_TURNS`."""
        bots = {}
        for index, seat in enumerate(self.seats):
            if seat.bot is not None:
                bots[index] = start_bot(seat.bot, self.game.seed, index)
        while is_running(self.game, MAX_TURNS):
            if self.game.current in bots:
                self._bot_turn(bots[self.game.current])
            else:
                self._human_turn()

    def _bot_turn(self, bot: Bot) -> None:
        turn = self._turns_played()
        self.screen.pause(self.delay)
        self._heading(turn, self.game.current)
        if not self.secret:
            self.narrator.secrets(to_a_human=False)
        while self._turns_played() == turn:
            make_move(bot, self.game)
            self.save(self.game)
            self.narrator.moved()

    def _human_turn(self) -> None:
        turn = self._turns_played()
        seat = self.game.current
        self._heading(turn, seat)
        if self._shared_keyboard:
            self._hand_over(turn, seat)
        self.narrator.brief()
        while self._turns_played() == turn:
            self.game.play(self._human_move())
            self.save(self.game)
            if self._shared_keyboard and self._turns_played() != turn:
                self.screen.clear()  # so that the next human does not see this hand
                self._heading(turn, seat)
            self.narrator.moved()
            if self._turns_played() == turn:  # a second move follows, and the hand has scrolled off
                self.narrator.secrets()

    def _human_move(self) -> Any:
        try:
            return self.narrator.ask(self._expert_choice)
        except (KeyboardInterrupt, TortuesError):
            if self._shared_keyboard:
                self.screen.clear()  # the others come back to the screen, and may resume the game
            raise

    def _hand_over(self, turn: int, seat: int) -> None:
        """Wait until this human is alone at the keyboard, and start their turn on a new screen."""
        prompt = messages.HAND_OVER(player=self.seats[seat].name)
        while self.screen.ask(prompt, drop_early_answers=True):
            self.screen.say(messages.ONLY_ENTER)
        self.screen.clear()
        self._heading(turn, seat)
        self.narrator.position()

    def _expert_choice(self, view: Any) -> Any:
        """What `expert` would play now, if it had this human's seat."""
        self.game_type.settings_of(self.game).require_bot("expert")
        rng = GameRandom(self.game.seed, move=self.game_type.move_count(self.game))
        return self.game_type.built_in_bot("expert")(view, rng)

    def _turns_played(self) -> int:
        return self.game_type.turn_count(self.game)

    def _heading(self, turn: int, seat: int) -> None:
        self.screen.heading(messages.TURN(number=turn + 1, player=self.seats[seat].title))

    def end(self) -> None:
        """Show the result, and the seed that repeats the game, unless that gives secrets away."""
        self.screen.heading(messages.THE_END)
        if self.game.over:
            self.narrator.ending()
        else:
            self.screen.say(messages.STOPPED(turns=number(self._turns_played())))
        if self.game.over or not self.secret:
            self.screen.say(messages.SEED(seed=self.game.seed))
