"""Headings and messages of ``tortues simulate`` and ``tortues tournament``."""

from tortues.common.messages import Text

SIMULATION = Text(
    "{title}. Games: {games}. Seed: {seed}", "{title}. Parties : {games}. Graine : {seed}"
)
TOURNAMENT = Text(
    "{title}. Tables of {players}. Seed: {seed}", "{title}. Tables de {players}. Graine : {seed}"
)
SEAT = Text("player", "joueur")
BOT = Text("bot", "robot")
WIN_RATE = Text("wins", "victoires")
INTERVAL = Text("95% interval", "intervalle à 95 %")
FROM_TO = Text("{low} to {high}", "{low} à {high}")
GAMES = Text("games", "parties")
FORFEITS = Text("forfeits", "forfaits")
RANK = Text("rank", "rang")
TURNS = Text("turns", "tours")
MEAN_LENGTH = Text(
    "A game lasts {mean} turns on average.", "Une partie dure {mean} tours en moyenne."
)
UNFINISHED = Text(
    "Stopped at {turns} turns, with no winner: {games}.",
    "Arrêtées à {turns} tours, sans vainqueur : {games}.",
)
WHO_BEAT_WHOM = Text(
    "Wins of each row against each column. Games per pair: {games}",
    "Victoires de chaque ligne contre chaque colonne. Parties par paire : {games}",
)
FIRST_FORFEIT = Text("{name}, first forfeit: {cause}", "{name}, premier forfait : {cause}")
WAS_DROPPED = Text(
    "It kept exceeding a limit, so it was dropped, and its remaining games are forfeits.",
    "Il dépasse sans cesse une limite : il est exclu, et ses parties restantes sont des forfaits.",
)
CUT_SHORT = Text(
    "The standings count only the games that were finished.",
    "Le classement ne compte que les parties terminées.",
)
NO_GAME_FINISHED = Text(
    "No game was finished. Seed: {seed}", "Aucune partie n'a été terminée. Graine : {seed}"
)
STARTER_WRITTEN = Text(
    "Wrote {path}. Try it with: {command}", "{path} est créé. Essayez-le avec : {command}"
)
STARTER_ALONE = Text(
    "give entrants, or --starter: not both", "donnez des concurrents, ou --starter : pas les deux"
)
TO_REPEAT = Text("To repeat it: {command}", "Pour le reproduire : {command}")
NO_REPEAT = Text(
    "No command repeats it: it failed only in games that a rival had already forfeited.",
    "Aucune commande ne le reproduit : il n'a échoué qu'après le forfait d'un adversaire.",
)

# A student's own result in a tournament

STUDENT = Text("student", "étudiant")
OWN_RANK = Text("{name}: rank {rank} of {entrants}.", "{name} : rang {rank} sur {entrants}.")
OWN_SCORE = Text(
    "Wins: {rate} (95% interval: {interval}). Games: {games}. Forfeits: {forfeits}.",
    "Victoires : {rate} (intervalle à 95 % : {interval}). Parties : {games}. "
    "Forfaits : {forfeits}.",
)
DID_NOT_PLAY = Text("No bot played: {cause}", "Aucun robot n'a joué : {cause}")
SEVERAL_BOTS = Text(
    "several different bots, at ranks {ranks}", "plusieurs robots différents, aux rangs {ranks}"
)

# The headings of a tournament's CSV file, by the name of the field of `Standing`.
COLUMNS = {
    "name": Text("name", "nom"),
    "games": GAMES,
    "wins": WIN_RATE,
    "rate": Text("rate", "taux"),
    "low": Text("low", "borne basse"),
    "high": Text("high", "borne haute"),
    "forfeits": FORFEITS,
}
