"""The lines that a ``--command`` reads and writes: one request, or one answer, to a line.

    move_turtle 1 1 1 1 1 0 1 2 3 4 3 2
    = 1 1 1 3 3 0 1 2 0 1

The manual's page on the checker lists them all. `command` runs the program.
"""

import struct
from collections.abc import Iterator, Sequence

from tortues.verify.functions.questions import (
    ARGUMENTS_SIZE,
    BOARD_SIZE,
    DEAL,
    DRAW,
    MOVE,
    WINNER,
    GameCall,
    GameState,
    Questions,
    as_bytes,
    as_numbers,
)

ANSWER_PREFIX = b"= "  # any other line of output is ignored
MISSING_ANSWER = b"= missing"


def _request(function: str, numbers: Sequence[int]) -> bytes:
    template = function.encode() + b" %d" * len(numbers) + b"\n"
    return template % tuple(numbers)


def board_requests(questions: Questions) -> Iterator[bytes]:
    function = questions.function
    boards = struct.iter_unpack(f"{BOARD_SIZE}b", questions.boards)
    all_arguments = struct.iter_unpack(f"{ARGUMENTS_SIZE}b", questions.arguments)
    for board, arguments in zip(boards, all_arguments, strict=True):
        if function == MOVE:
            yield _request(function, board + arguments[:2])  # the turtle and its steps
        elif function == WINNER:
            players = arguments[0]
            yield _request(function, board + arguments[: 1 + players])
        else:
            yield _request(function, board)


def deal_request(deal: GameCall) -> bytes:
    return _request(DEAL, [deal.players])


def draw_request(state: GameState, draw: GameCall) -> bytes:
    hand = as_numbers(state.hands[draw.seat])
    pile = as_numbers(state.pile)
    discards = as_numbers(state.discards)
    return _request(DRAW, [draw.place, *hand, len(pile), *pile, len(discards), *discards])


def numbers_in(answer_line: bytes) -> list[int] | None:
    """None if the line has no numbers after its prefix, or has anything else."""
    try:
        return list(map(int, answer_line.removeprefix(ANSWER_PREFIX).split())) or None
    except ValueError:
        return None


def read_deal(deal: GameCall, answer: list[int]) -> GameState | None:
    """The game that was dealt, or None if the answer does not have the right form."""
    hands_start = BOARD_SIZE + deal.players
    hands_end = hands_start + deal.players * deal.hand_size
    piles = _read_piles(answer[hands_end:])
    if piles is None or len(piles) != 1:
        return None
    data = as_bytes(answer[:hands_end])
    starts = range(hands_start, hands_end, deal.hand_size)
    return GameState(
        board=data[:BOARD_SIZE],
        owned=data[BOARD_SIZE:hands_start],
        hands=[data[start : start + deal.hand_size] for start in starts],
        pile=piles[0],
        discards=b"",
    )


def read_draw(before: GameState, draw: GameCall, answer: list[int]) -> GameState | None:
    """The game after a draw, or None if the answer does not have the right form."""
    piles = _read_piles(answer[draw.hand_size :])
    if piles is None or len(piles) != 2:
        return None
    pile, discards = piles
    hands = list(before.hands)
    hands[draw.seat] = as_bytes(answer[: draw.hand_size])
    return GameState(before.board, before.owned, hands, pile, discards)


def _read_piles(numbers: list[int]) -> list[bytes] | None:
    """Piles that each start with their size: ``2 7 7 0`` is two cards, and then an empty pile."""
    piles = []
    while numbers:
        size, *numbers = numbers
        if not 0 <= size <= len(numbers):
            return None
        piles.append(as_bytes(numbers[:size]))
        numbers = numbers[size:]
    return piles
