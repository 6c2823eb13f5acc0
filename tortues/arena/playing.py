"""Playing one game between bots, or one move of it."""

from collections.abc import Iterable, Sequence
from typing import Any, overload

from tortues.arena import messages
from tortues.arena.bot_random import GameRandom
from tortues.arena.bots import BotLike, BuiltInBot, NameOrPath, ResolvedBot, resolve_all
from tortues.arena.catalog import IslandsBot, RaceBot, game_type_of, move_text, settings_of
from tortues.arena.external_bots import ExternalBot
from tortues.common.errors import TortuesError, as_list, error_context, whole_number
from tortues.common.game import Game, GameT
from tortues.common.game_type import Bot
from tortues.common.messages import problems, quoted
from tortues.islands.game import Islands
from tortues.race.game import Race

MAX_TURNS = 2000
"""By default a game is stopped here, since bots that move turtles back can stall it for ever."""


@overload
def play(
    game: Race, bots: Iterable[RaceBot | NameOrPath | None], *, max_turns: int = ...
) -> Race: ...
@overload
def play(
    game: Islands, bots: Iterable[IslandsBot | NameOrPath | None], *, max_turns: int = ...
) -> Islands: ...
def play(
    game: Game[Any], bots: Iterable[BotLike | None], *, max_turns: int = MAX_TURNS
) -> Game[Any]:
    """Play a game to its end, with one bot for each seat, and return it.

    :param game: a race or a game of islands, which is changed.
    :param bots: functions ``(view, rng) -> move``, built-in names, or paths of Python or C files.
        None stands for a person: `play` returns when it is that seat's turn.
    :param max_turns: stop once the game has this many turns. It is then not over.
    :raises IllegalMove: if a bot returns one. A bot's own error is raised as it is.
    :raises TortuesError: for a bot that cannot be found or built.

    >>> play(Race(2, seed=7), ["greedy", "random"]).over
    True
    >>> play(Race(3, seed=7), ["greedy", None, "random"]).current
    1
    """
    seats = as_list(bots)
    found = iter(resolve_all([bot for bot in seats if bot is not None], settings_of(game)))
    resolved = [None if bot is None else next(found) for bot in seats]
    if len(resolved) != game.players:
        raise TortuesError(problems.BOT_COUNT(players=game.players, bots=len(resolved)))
    return play_to_the_end(game, resolved, checked_max_turns(max_turns))


def checked_max_turns(max_turns: object) -> int:
    return whole_number(max_turns, "max_turns", 0, 2**63)


def play_to_the_end(game: GameT, bots: Sequence[ResolvedBot | None], max_turns: int) -> GameT:
    """`play`, for arguments that have been checked."""
    players = [
        None if bot is None else start_bot(bot, game.seed, seat) for seat, bot in enumerate(bots)
    ]
    game_type = game_type_of(game)
    for seat, bot in enumerate(bots):
        if isinstance(bot, BuiltInBot):  # which would look for its game at every move
            players[seat] = game_type.built_in_bot(bot.name, bot.playouts)
    seed = game.seed
    move_number = game_type.move_count(game)
    # A turn is at least one move, so the turns need counting only after that many moves.
    while not game.over and (move_number < max_turns or game_type.turn_count(game) < max_turns):
        view = game.view()
        player = players[view.seat]
        if player is None:
            break
        move = player(view, GameRandom(seed, move=move_number))
        _play_or_name_the_player(game, move)
        move_number += 1
    return game


def start_bot(bot: ResolvedBot, game_seed: int, seat: int) -> Bot:
    """The function that plays one seat of one game. A file is loaded afresh for each game."""
    if isinstance(bot, ExternalBot):
        return bot.start_game(game_seed, seat)
    return bot


def is_running(game: Game[Any], max_turns: int) -> bool:
    return not game.over and game_type_of(game).turn_count(game) < max_turns


def make_move(bot: Bot, game: Game[Any]) -> None:
    """Ask a bot for the current player's move, and play it. If it is refused, name the player."""
    _play_or_name_the_player(game, ask_for_move(bot, game))


def _play_or_name_the_player(game: Game[Any], move: Any) -> None:
    try:
        game.play(move)
    except TortuesError as error:
        _quote_the_move(error, move)
        with error_context(messages.BOT_OF(player=game.current + 1)):
            raise


def ask_for_move(bot: Bot, game: Game[Any]) -> Any:
    """What a bot would play now. Its `rng` depends only on the seed and the move's number."""
    move_number = game_type_of(game).move_count(game)
    return bot(game.view(), GameRandom(game.seed, move=move_number))


def play_bots_move(game: Game[Any], move: Any) -> None:
    """Play what a bot returned. If it is refused, the error quotes it."""
    try:
        game.play(move)
    except TortuesError as error:
        _quote_the_move(error, move)
        raise


def _quote_the_move(error: TortuesError, move: Any) -> None:
    error.text = messages.ILLEGAL_CHOICE(move=quoted(move_text(move)), cause=error.text)
