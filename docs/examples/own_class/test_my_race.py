from my_race import MyRace

from tortues import testing


def test_every_position():
    testing.check_positions(MyRace.from_position)


def test_whole_games():
    testing.check_game(MyRace)
