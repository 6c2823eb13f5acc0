"""One game between bots."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tortues.arena.bots import (
    Bot,
    BotFile,
    BotLike,
    MoveRandom,
    global_random,
    move_text,
    one_way,
    resolve_all,
)
from tortues.errors import TortuesError, expected, one_of, whole_number, within
from tortues.game import Game, GameT
from tortues.islands.game import Islands
from tortues.race import native
from tortues.race.game import ENGINES, Race
from tortues.race.values.rules import COURSE
from tortues.rng import bot_word
from tortues.words import Text, names, printable, problems, quoted

GAMES = ("race", "islands")
MAX_TURNS = 2000


class Setup(NamedTuple):
    """All that makes a game but its seed."""

    game: str
    players: int
    rules: str | None
    engine: str

    @classmethod
    def checked(cls, game: str, players: int, rules: str | None, engine: str = "auto") -> "Setup":
        game = one_of(game, problems.GAME, GAMES)
        if game == "race":
            race = Race(players, 0, COURSE if rules is None else rules, engine)
            return cls(game, race.players, race.rules, race.engine)
        if rules is not None:
            raise TortuesError(problems.NO_RULE_SETS(value=quoted(rules)))
        if one_of(engine, problems.ENGINE, ENGINES) == "c":
            raise TortuesError(problems.NO_C_ISLANDS)
        return cls(game, Islands(players, 0).players, None, "python")

    @property
    def title(self) -> Text | str:
        return names.RACE_UNDER(rules=self.rules) if self.rules else names.ISLANDS

    @property
    def lacks_c(self) -> bool:
        """Whether this is a race, and the C core was not built."""
        return self.game == "race" and not native.BUILT

    def new(self, seed: int) -> Race | Islands:
        if self.rules is None:
            return Islands(self.players, seed)
        return Race(self.players, seed, self.rules, self.engine)


def checked_max_turns(max_turns: object) -> int:
    return whole_number(max_turns, "max_turns", 0, 2**63)


def as_guest(bot: Bot) -> Bot:
    """The same bot, with the chance that it has in a tournament.

    Both its `rng` and the `random` module are seeded one way, so it never sees the move's word.
    """

    def choose(view: Any, rng: Any) -> Any:
        with global_random(rng.secret):
            return bot(view, MoveRandom(rng.secret))

    return choose


def seated(bot: Bot | BotFile, seed: int, seat: int) -> Bot:
    """A bot ready for one game. A file starts afresh."""
    if not isinstance(bot, BotFile):
        return bot
    with global_random(loading_secret(seed, seat)), within(printable(bot.path)):
        return as_guest(bot.load())


def loading_secret(seed: int, seat: int) -> int:
    return one_way(seed, f"seat {seat}")


def move_secret(game: Game[Any]) -> int:
    return one_way(game.seed, len(game._moves))


def choice_of(bot: Bot, game: Game[Any]) -> Any:
    """What a bot plays now. Its chance depends only on the seed and the move's number."""
    word = bot_word(game.seed, len(game._moves))
    return bot(game.view(), MoveRandom(move_secret(game), word=word))


def play_choice(game: Game[Any], move: Any) -> None:
    """Make the move that a bot returned, or say what is wrong with it."""
    try:
        game.play(move)
    except TortuesError as error:
        error.text = problems.ILLEGAL_CHOICE(move=quoted(move_text(move)), cause=error.text)
        raise


def make_move(bot: Bot, game: Game[Any]) -> None:
    move = choice_of(bot, game)
    try:
        play_choice(game, move)
    except TortuesError:
        with within(problems.BOT_OF(player=game.current + 1)):
            raise


def goes_on(game: Game[Any], max_turns: int) -> bool:
    return not game.over and game._turns < max_turns


def play_on(game: GameT, bots: Sequence[Bot | BotFile], max_turns: int) -> GameT:
    players = [seated(bot, game.seed, seat) for seat, bot in enumerate(bots)]
    while goes_on(game, max_turns):
        make_move(players[game.current], game)
    return game


def play(game: GameT, bots: Iterable[BotLike], *, max_turns: int = MAX_TURNS) -> GameT:
    """Play a game on, with one bot for each seat, and return it.

    :param bots: functions ``(view, rng) -> move``, built-in names, or paths of Python files.
    :param max_turns: stop once the game has this many turns. It is then not over.
    """
    if not isinstance(game, Game):
        raise expected(problems.A_GAME, game)
    resolved = resolve_all(bots, game._name)
    if len(resolved) != game.players:
        raise TortuesError(problems.BOT_COUNT(players=game.players, bots=len(resolved)))
    return play_on(game, resolved, checked_max_turns(max_turns))
