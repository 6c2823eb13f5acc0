"""A game server's backend, as plain functions over SQLite. Call them from any web framework."""

import secrets
import sqlite3

from tortues import Islands, Race, TortuesError, describe, dumps, loads, svg

GAMES = {"race": Race, "islands": Islands}


def connect(path):
    database = sqlite3.connect(path)
    database.executescript("""
        CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, saved TEXT);
        CREATE TABLE IF NOT EXISTS seats (token TEXT PRIMARY KEY, game INTEGER, seat INTEGER);
    """)
    return database


def create(database, name, players):
    """Returns the game's id, for spectators, and a secret token for each player."""
    saved = dumps(GAMES[name](players))
    tokens = [secrets.token_urlsafe() for _ in range(players)]
    with database:
        game_id = database.execute("INSERT INTO games (saved) VALUES (?)", [saved]).lastrowid
        rows = [(token, game_id, seat) for seat, token in enumerate(tokens)]
        database.executemany("INSERT INTO seats VALUES (?, ?, ?)", rows)
    return game_id, tokens


def watch(database, game_id, lang="en"):
    """What anybody may see."""
    game = _load(database, game_id)
    return {**game.view().to_dict(private=False), "picture": svg(game, lang)}


def look(database, token, lang="en"):
    """What one player may see."""
    game_id, seat = _seat(database, token)
    view = _load(database, game_id).view(seat)
    story = [describe(turn, lang) for turn in view.history]
    return {**view.to_dict(), "picture": svg(view, lang), "story": story}


def move(database, token, text, lang="en"):
    return _change(database, token, lang, lambda game, seat: game.play(text, seat=seat))


def take_back(database, token, lang="en"):
    """Only one's own last move. The player has seen its draw, so allow this only among friends."""

    def undo(game, seat):
        if game.history and game.history[-1].seat != seat:
            raise PermissionError("the last move was another player's")
        game.undo()

    return _change(database, token, lang, undo)


def _change(database, token, lang, change):
    game_id, seat = _seat(database, token)
    with database:
        database.execute("BEGIN IMMEDIATE")  # so that two requests cannot both change one position
        game = _load(database, game_id)
        try:
            change(game, seat)
        except TortuesError as error:
            return {"error": describe(error, lang)}
        database.execute("UPDATE games SET saved = ? WHERE id = ?", [dumps(game), game_id])
    return look(database, token, lang)


def _load(database, game_id):
    return loads(_one(database, "SELECT saved FROM games WHERE id = ?", game_id)[0])


def _seat(database, token):
    return _one(database, "SELECT game, seat FROM seats WHERE token = ?", token)


def _one(database, query, key):
    row = database.execute(query, [key]).fetchone()
    if row is None:
        raise LookupError("no such game or player")
    return row
