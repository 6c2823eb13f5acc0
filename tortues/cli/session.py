"""One game on the screen: its pace, its secrets and its file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tortues.arena.catalog import game_type_of
from tortues.arena.playing import MAX_TURNS, is_running, make_move, seated
from tortues.arena.records import save
from tortues.cli.screen import Screen
from tortues.cli.seats import Seat
from tortues.common.game import Game
from tortues.common.game_type import Bot
from tortues.common.messages import narration, number


class Session:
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
        self.game, self.seats, self.screen = game, seats, screen
        self.game_type = game_type_of(game)
        self.narrator = self.game_type.narrator(game, seats, screen, with_odds)
        self.delay = delay
        self.secret = secret
        self.path = path
        humans = sum(seat.human for seat in self.seats)
        self._shared_keyboard = secret and humans > 1 and self.screen.interactive

    def save(self, game: Game[Any]) -> None:
        if self.path:
            save(game, self.path, seats=[seat.given for seat in self.seats])

    def replay(self, history: Sequence[Any], delay: float) -> None:
        """Show moves that are on record."""
        turn = None
        for entry in history:
            if turn != self.game_type.turn_count(self.game):  # a turn of islands may be two moves
                turn = self.game_type.turn_count(self.game)
                self.screen.pause(delay)
                self._heading(turn, entry.seat)
                if not self.secret:
                    self.narrator.secrets()
            self.game_type.repeat_move(self.game, entry)
            self.narrator.moved()

    def play(self) -> None:
        bots = [
            seat.bot and seated(seat.bot, self.game.seed, index)
            for index, seat in enumerate(self.seats)
        ]
        while is_running(self.game, MAX_TURNS):
            self._turn(bots[self.game.current])

    def _turn(self, bot: Bot | None) -> None:
        turn, seat = self.game_type.turn_count(self.game), self.game.current
        private = bot is None and self._shared_keyboard
        self.screen.pause(self.delay if bot else 0)
        self._heading(turn, seat)
        if private:
            self.screen.ask(narration.HAND_OVER(player=self.seats[seat].name), str)
        if bot is None or not self.secret:
            self.narrator.secrets(to_a_human=bot is None)
        while self.game_type.turn_count(self.game) == turn:
            if bot:
                make_move(bot, self.game)
            else:
                self.game.play(self.narrator.ask())
            self.save(self.game)
            if private and self.game_type.turn_count(self.game) != turn:
                self.screen.clear()
                self._heading(turn, seat)
            self.narrator.moved()

    def _heading(self, turn: int, seat: int) -> None:
        self.screen.heading(narration.TURN(number=turn + 1, player=self.seats[seat].title))

    def end(self) -> None:
        self.screen.heading(narration.THE_END)
        if self.game.over:
            self.narrator.ending()
        else:
            self.screen.say(narration.STOPPED(turns=number(self.game_type.turn_count(self.game))))
        self.screen.say(narration.SEED(seed=self.game.seed))
