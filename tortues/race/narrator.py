"""Shows a race in the terminal turn by turn (R18), and asks humans for their moves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tortues.common.drawing import Line, Span, flowed
from tortues.common.errors import whole_number
from tortues.common.messages import Text, joined, percent
from tortues.common.narrator import Expert, NamedSeat, Narrator, NarratorScreen
from tortues.race import messages
from tortues.race.analysis import analyse
from tortues.race.game import Race
from tortues.race.odds import odds
from tortues.race.pictures import track_lines
from tortues.race.reference.legality import rule_for
from tortues.race.reference.moves import side_by_side
from tortues.race.reference.odds import check_races_end
from tortues.race.scenes import painted, secret_lines, summary, what_happened
from tortues.race.statements import rules_for_a_player
from tortues.race.values.pieces import Card, Color, Move, name_of
from tortues.race.values.rules import as_rules

# Shows a race in the terminal turn by turn (R18), and asks humans for their moves.


class RaceNarrator(Narrator[Race]):
    def __init__(
        self, game: Race, seats: Sequence[NamedSeat], screen: NarratorScreen, with_odds: bool
    ) -> None:
        super().__init__(game, seats, screen)
        self.rules = as_rules(game.rules)
        self.with_odds = with_odds
        if with_odds:
            check_races_end(self.rules)

    def _painted(self, piece: Color | Card | Move) -> Span:
        """A piece's name, in its turtle's colour."""
        return painted(piece, self.screen.language)

    def _row(self, title: Text, items: Iterable[Line]) -> list[Line]:
        return flowed(self.screen.translate(title), items)

    def opening(self) -> None:
        self.screen.say(messages.RACE_UNDER(rules=self.game.rules), "strong")
        self.screen.say(joined(seat.title for seat in self.seats))
        self.position()

    def position(self) -> None:
        """Show the track, and the odds if they were asked for."""
        board = self.game.board
        self.screen.show([[], *track_lines(board.squares, self.rules, self.screen.language)])
        if self.with_odds and not board.finished:
            items = []
            for turtle, probability in odds(board).items():
                share = self.screen.translate(percent(probability))
                items.append([self._painted(turtle), Span(f" {share}")])
            self.screen.show(self._row(messages.ODDS, items))

    def secrets(self, *, to_a_human: bool = False) -> None:
        cards = list(self._numbered_hand()) if to_a_human else None
        self.screen.show(secret_lines(self.game.view(), self.screen.language, cards))

    def _numbered_hand(self) -> Iterator[Line]:
        """Each different card of the hand, with the numbers that a human types to play it.

        For example ``[1] red+1 x2``, ``any-1: [2] green [3] blue``, or ``(red-1)`` if unplayable.
        """
        numbers = {move: number for number, move in enumerate(self.game.legal_moves(), 1)}
        for card, copies in Counter(self.game.view().hand).items():
            moves = [move for move in numbers if move.card == card]
            if not moves:
                line = [Span(f"({self.screen.translate(name_of(card))})", "faint")]
            elif moves[0].chosen is None:
                line = [Span(f"[{numbers[moves[0]]}] "), self._painted(moves[0])]
            else:
                line = [self._painted(card)]
            if copies > 1:
                line.append(Span(f" x{copies}"))

            choices = []
            for move in moves:
                if move.chosen is not None:
                    choices += [Span(f" [{numbers[move]}] "), self._painted(move.chosen)]
            if choices:
                line += [Span(":"), *choices]
            yield line

    def ask(self, expert: Expert) -> Move:
        moves = self.game.legal_moves()

        def read(text: str) -> Move:
            if text.isdecimal():
                number = whole_number(int(text), messages.MOVE_NUMBER, 1, len(moves))
                return moves[number - 1]
            return self.legal(Move.parse(text))

        def hint() -> Text:
            view = self.game.view()
            move = expert(view)
            # A second search: the estimate that made this move the best is too high on average.
            chance = percent(analyse(view, seed=0).wins[move], decimals=0)
            return messages.HINT(number=moves.index(move) + 1, move=name_of(move), chance=chance)

        advice = messages.MOVE_HELP(move=name_of(moves[0]))
        return self.prompt(messages.YOUR_MOVE, read, advice, hint)

    def rules_help(self) -> list[Text]:
        return rules_for_a_player(self.rules)

    def turn_summaries(self) -> list[Text]:
        return [summary(self.seats[turn.seat].name, turn) for turn in self.game.history]

    def moved(self) -> None:
        self.screen.say(what_happened(self.game.history[-1]))
        if not self.game.discards:
            self.screen.say(messages.RESHUFFLED)
        self.position()

    def ending(self) -> None:
        for turtle in self.game.board.ranking:
            self.screen.show([self._ranking_line(turtle)])
        self.screen.say()
        self.screen.say(self._verdict(), "strong")

    def _ranking_line(self, turtle: Color) -> Line:
        """A turtle's rank, name, square and owner, in columns."""
        board = self.game.board
        square = board.square_of(turtle)
        if side_by_side(square, self.rules):  # B7: all the turtles there share one rank
            rank = min(board.ranking.index(tied) for tied in board.squares[square - 1]) + 1
        else:
            rank = board.ranking.index(turtle) + 1

        if turtle in self.game.turtles:
            seat = self.seats[self.game.turtles.index(turtle)]
            owner = Span(self.screen.translate(seat.title))
        else:
            owner = Span(self.screen.translate(messages.NOBODY), "faint")

        name = self._painted(turtle)
        padding = Span(" " * (8 - len(name.text)))
        where = self.screen.translate(messages.SQUARE(square=square))
        return [Span(f"{rank}. "), name, padding, Span(f"{where:<11}"), owner]

    def _verdict(self) -> Text:
        """Who has won, and why."""
        if len(self.game.winners) > 1:
            return messages.ALL_WIN
        seat = self.game.winners[0]
        board = self.game.board
        turtle = self.game.turtles[seat]
        if turtle is not board.ranking[0]:
            reason = messages.BEST_OWNED
        elif len(board.squares[-1]) > 1:
            reason = messages.BEST_IN_STACK[rule_for("tie", self.rules)]
        else:
            reason = messages.FINISHED_FIRST
        player = self.seats[seat].title
        return messages.WINS_RACE(player=player, turtle=name_of(turtle), reason=reason)
