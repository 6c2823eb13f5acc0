"""`Narrator`, the base class for showing a game as text, and what it needs from the CLI."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from tortues.common.drawing import Line
from tortues.common.errors import TortuesError, as_list, as_text
from tortues.common.game import GameT, MoveT
from tortues.common.messages import Text, joined, listed, narration, normalized, printable

T = TypeVar("T")

Expert = Callable[[Any], Any]
"""A function ``view -> move`` that gives the choice of the `expert` bot, for a hint."""

# What a human may type at any prompt of a game, in either language
_HELP = ("?", "h", "help", "aide")
_HINT = ("hint", "indice", "conseil")
_HISTORY = ("history", "historique")


class SeatNames:
    """What to call each seat in `tortues.describe`: a user's name for it, or else its number."""

    def __init__(self, names: Iterable[str] | None = None) -> None:
        self._names = None if names is None else [as_text(name) for name in as_list(names)]

    def in_a_sentence(self, seat: int) -> Text:
        return self._given(seat) or narration.PLAYER(number=seat + 1)

    def in_a_list(self, seat: int) -> Text:
        return self._given(seat) or narration.A_PLAYER(number=seat + 1)

    def _given(self, seat: int) -> Text | None:
        if self._names is None:
            return None
        if seat >= len(self._names):
            raise TortuesError(narration.NO_NAME(seat=seat))
        return joined([printable(self._names[seat])])

    def caption(self, turns: int, current: int, winners: Sequence[int]) -> Text:
        """Such as "Turn 3: player 1 to move". `turns` is how many whole turns have been played."""
        if winners:
            return narration.WON_BY(players=listed(map(self.in_a_list, winners)))
        if name := self._given(current):
            return narration.NAMED_TO_MOVE(turn=turns + 1, name=name)
        return narration.TO_MOVE(turn=turns + 1, player=current + 1)


class NarratorScreen(Protocol):
    """Where a narrator prints and asks questions. ``cli/screen.py`` implements it."""

    language: str

    @property
    def interactive(self) -> bool:
        """Whether both the input and the output are a terminal."""

    def translate(self, text: object) -> str: ...
    def say(self, text: object = "", style: str = "") -> None: ...
    def show(self, lines: Iterable[Line]) -> None: ...
    def ask(self, prompt: Text) -> str: ...
    def refuse(self, error: TortuesError) -> None: ...


class NamedSeat(Protocol):
    """The names of one player. ``cli/seats.py`` implements it."""

    @property
    def number(self) -> int:
        """The player's number, from 1."""

    @property
    def human(self) -> bool:
        """Whether a person plays this seat."""

    @property
    def human_name(self) -> str:
        """The name that a human gave, such as "Zoé", or an empty string."""

    @property
    def name(self) -> Text:
        """The name to use in a sentence: "Zoé" or "Player 2"."""

    @property
    def title(self) -> Text:
        """The name to use in a heading: "Player 2 (greedy)"."""


class Narrator(ABC, Generic[GameT]):
    """Shows one game move by move, and asks the human players for their moves."""

    def __init__(self, game: GameT, seats: Sequence[NamedSeat], screen: NarratorScreen) -> None:
        self.game = game
        self.seats = seats
        self.screen = screen

    @abstractmethod
    def opening(self) -> None:
        """Show the title and the starting position."""

    @abstractmethod
    def position(self) -> None:
        """Show the position, as everybody sees it."""

    @abstractmethod
    def secrets(self, *, to_a_human: bool = False) -> None:
        """Show what only the current player may know. If `to_a_human`, `ask` is called next."""

    @abstractmethod
    def ask(self, expert: Expert) -> Any:
        """Ask the current player, who is a human, until the answer is a legal move."""

    @abstractmethod
    def moved(self) -> None:
        """Show what everybody saw of the move just made."""

    @abstractmethod
    def ending(self) -> None:
        """Show everything that was hidden, and the winners."""

    @abstractmethod
    def turn_summaries(self) -> list[Text]:
        """One short sentence for each finished turn, with only what everybody saw."""

    @abstractmethod
    def rules_help(self) -> list[Text]:
        """The paragraphs that explain the game to a human who asks for help."""

    def brief(self) -> None:
        """Show a human the last turn of every player, and then their own secrets.

        With the position above and a prompt below, this must fit a terminal of 24 lines.
        """
        for summary in self.turn_summaries()[-self.game.players :]:
            self.screen.say(summary)
        self.secrets(to_a_human=True)

    def prompt(
        self, question: Text, read: Callable[[str], T], advice: Text, hint: Callable[[], Text]
    ) -> T:
        """Ask a question until ``read(answer)`` raises no `TortuesError`, and return its result.

        The human may also ask for help, which ends with `advice`, for ``hint()``, or for the
        history. On a terminal, an empty answer shows the position again.
        """
        hidden = False  # whether a long text has pushed the position off the screen
        while True:
            answer = self.screen.ask(narration.BACK_TO_GAME if hidden else question)
            word = normalized(answer)
            if word in _HELP or word in _HISTORY:
                self._show_page(word, advice)
                hidden = self.screen.interactive
                continue
            if hidden:
                hidden = False
                self._show_turn_again()
                if not word:
                    continue
            try:
                if word not in _HINT:
                    return read(answer)
                self.screen.say(hint())
            except TortuesError as error:
                if self.screen.interactive and not word:
                    self._show_turn_again()
                else:
                    self.screen.refuse(error)

    def _show_page(self, word: str, advice: Text) -> None:
        """Show the help or the history."""
        if word in _HELP:
            paragraphs = [*self.rules_help(), advice, narration.OTHER_ANSWERS]
        else:
            numbered = enumerate(self.turn_summaries(), 1)
            paragraphs = [joined([f"{number:>2}.", summary], " ") for number, summary in numbered]
        for paragraph in paragraphs or [narration.NO_MOVES_YET]:
            self.screen.say(paragraph)

    def _show_turn_again(self) -> None:
        self.position()
        self.brief()

    def legal(self, move: MoveT) -> MoveT:
        """Return the move if it is legal now, and raise `IllegalMove` if it is not."""
        self.game.copy().play(move)
        return move
