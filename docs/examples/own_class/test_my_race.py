from my_race import MyRace

from tortues import testing


def test_my_race():
    testing.check_game(MyRace)
