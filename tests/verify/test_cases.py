"""Boards in every colouring, and back to turtles numbered by rank."""

from tortues.verify.functions.cases import colourings_for

COLOURINGS = colourings_for(tied=0)
BOARD = (5, 3, 3, 2, 1, 0, 0, 1, 0, 0)
OTHER_BOARD = (4, 3, 3, 2, -1, 0, 1, 0, 0, 0)


def coloured(board):
    return COLOURINGS.coloured([number % 256 for number in board])


def test_one_answer_in_every_colouring_is_ranked_alike():
    assert COLOURINGS.ranked(coloured(OTHER_BOARD)) == [OTHER_BOARD] * 120


def test_an_answer_that_differs_in_one_colouring_is_told_apart():
    boards = coloured(BOARD)[:-10] + coloured(OTHER_BOARD)[-10:]
    assert COLOURINGS.ranked(boards) == [BOARD] * 119 + [OTHER_BOARD]
