"""A race, turn by turn (R18)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tortues.common.drawing import Line, Span, flowed
from tortues.common.errors import whole_number
from tortues.common.messages import Text, joined, listed, names, narration, percent, race_narration
from tortues.common.narrator import Narrator, Screen, Seat
from tortues.race.board import Board
from tortues.race.display.pictures import track_lines
from tortues.race.game import Race
from tortues.race.history import RaceTurn
from tortues.race.odds import odds
from tortues.race.reference.legality import rule_for
from tortues.race.reference.moves import side_by_side
from tortues.race.reference.odds import check_races_end
from tortues.race.values.pieces import Card, Color, Move, name_of
from tortues.race.values.rules import START, as_rules


class RaceNarrator(Narrator[Race]):
    def __init__(self, game: Race, seats: Sequence[Seat], screen: Screen, with_odds: bool) -> None:
        super().__init__(game, seats, screen)
        self.rules = as_rules(game.rules)
        self.with_odds = with_odds
        if with_odds:
            check_races_end(self.rules)
        self.before = game.board

    def _painted(self, piece: Color | Card | Move) -> Span:
        """A piece's name, in its turtle's colour."""
        card = piece.card if isinstance(piece, Move) else piece
        turtle = card.color if isinstance(card, Card) else card
        return Span(self.screen.translate(name_of(piece)), str(turtle) if turtle else "strong")

    def _row(self, title: Text, items: Iterable[Line]) -> list[Line]:
        return flowed(self.screen.translate(title), items)

    def opening(self) -> None:
        self.screen.say(names.RACE_UNDER(rules=self.game.rules), "strong")
        self.screen.say(joined(seat.title for seat in self.seats))
        self._track()

    def _track(self) -> None:
        board = self.before = self.game.board
        self.screen.show([[], *track_lines(board.squares, self.rules, self.screen.language)])
        if self.with_odds and not board.finished:
            chances = odds(board).items()
            items = [
                [self._painted(t), Span(f" {self.screen.translate(percent(p))}")]
                for t, p in chances
            ]
            self.screen.show(self._row(race_narration.ODDS, items))

    def secrets(self, *, to_a_human: bool = False) -> None:
        view = self.game.view()
        self.screen.show(self._row(race_narration.TURTLE, [[self._painted(view.turtle)]]))
        cards = self._numbered_hand() if to_a_human else ([self._painted(c)] for c in view.hand)
        self.screen.show(self._row(narration.HAND, cards))

    def _numbered_hand(self) -> Iterator[Line]:
        """Each card, after the number that plays it; or before a number for each of its turtles."""
        moves = list(enumerate(self.game.legal_moves(), 1))
        for card, copies in Counter(self.game.view().hand).items():
            ways = [(number, move) for number, move in moves if move.card == card]
            times = [Span(f" x{copies}")] * (copies > 1)
            if not ways:
                yield [Span(f"({self.screen.translate(name_of(card))})", "faint"), *times]
            elif not ways[0][1].chosen:
                yield [Span(f"[{ways[0][0]}] "), self._painted(ways[0][1]), *times]
            else:
                turtles = ([Span(f" [{n}] "), self._painted(m.chosen)] for n, m in ways if m.chosen)
                yield [self._painted(card), *times, Span(":"), *chain.from_iterable(turtles)]

    def ask(self) -> Move:
        moves = self.game.legal_moves()

        def read(text: str) -> Move:
            if text.isdecimal():
                return moves[whole_number(int(text), race_narration.MOVE_NUMBER, 1, len(moves)) - 1]
            return self.legal(Move.parse(text))

        return self.screen.ask(
            race_narration.YOUR_MOVE, read, race_narration.MOVE_HELP(move=name_of(moves[0]))
        )

    def moved(self) -> None:
        self.screen.say(_what_happened(self.before, self.game.history[-1]))
        if not self.game.discards:
            self.screen.say(race_narration.RESHUFFLED)
        self._track()

    def ending(self) -> None:
        board, translate = self.game.board, self.screen.translate
        owners = dict(zip(self.game.turtles, self.seats, strict=True))
        tied = board.squares[0] if side_by_side(START, self.rules) else ()  # B7
        for turtle in board.ranking:
            rank = board.ranking.index(tied[0] if turtle in tied else turtle) + 1
            name, square = (
                self._painted(turtle),
                race_narration.SQUARE(square=board.square_of(turtle)),
            )
            owner = owners[turtle].title if turtle in owners else race_narration.NOBODY
            line = [Span(f"{rank}. "), name, Span(" " * (8 - len(name.text)))]
            line += [
                Span(f"{translate(square):<11}"),
                Span(translate(owner), "" if turtle in owners else "faint"),
            ]
            self.screen.show([line])
        self.screen.say()
        self.screen.say(self._verdict(), "strong")

    def _verdict(self) -> Text:
        if len(self.game.winners) > 1:
            return race_narration.ALL_WIN
        (seat,), board = self.game.winners, self.game.board
        turtle = self.game.turtles[seat]
        if turtle is not board.ranking[0]:
            reason = race_narration.BEST_OWNED
        elif len(board.squares[-1]) > 1:
            reason = race_narration.BEST_IN_STACK[rule_for("tie", self.rules)]
        else:
            reason = race_narration.FINISHED_FIRST
        player = self.seats[seat].title
        return race_narration.WINS_RACE(player=player, turtle=name_of(turtle), reason=reason)


def _what_happened(before: Board, turn: RaceTurn) -> Text:
    card = name_of(turn.move.card)
    if turn.turtle is None:
        return race_narration.DISCARDS(card=card)
    turtle = name_of(turn.turtle)
    origin, destination = before.square_of(turn.turtle), turn.board.square_of(turn.turtle)
    if origin == destination:
        return race_narration.PLAYS(card=card, effect=race_narration.STAYS(turtle=turtle))

    way = race_narration.ADVANCES if destination > origin else race_narration.BACKS
    effects = [way(turtle=turtle, origin=origin, destination=destination)]
    moved = [t for t in before.squares[origin - 1] if turn.board.square_of(t) == destination]
    if carried := moved[1:]:
        effects.append(race_narration.CARRYING(turtles=listed(map(name_of, carried))))
    beneath = before.squares[destination - 1]
    if beneath and not side_by_side(destination, as_rules(before.rules)):
        effects.append(race_narration.LANDS_ON(turtle=name_of(beneath[-1])))
    return race_narration.PLAYS(card=card, effect=joined(effects))
