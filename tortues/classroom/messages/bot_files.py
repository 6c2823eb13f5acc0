"""Messages about a tournament's bots: why one is refused or forfeits, and how it ranks."""

from tortues.arena.messages import GAMES, WIN_RATE
from tortues.common.messages import Text, english_only

# Messages that say why a bot's file is refused, or why a bot forfeits a game.


NOT_A_BOTS_FILE = Text(
    "a bot's file must end in .py or .c", "le fichier d'un robot doit finir par .py ou .c"
)
NOT_ONE_BOT = Text("it must hold exactly one bot", "il doit contenir un robot, et un seul")
NO_CHOOSE_IN_C = Text(
    "the file does not define int choose(const tortues_view *view)",
    "le fichier ne définit pas int choose(const tortues_view *view)",
)
NO_CHOOSE = Text(
    "the file does not define choose(view, rng)", "le fichier ne définit pas choose(view, rng)"
)
TOO_FEW_ENTRANTS = Text(
    "tables of {players} need at least {players} entrants, not {entrants}",
    "des tables de {players} demandent au moins {players} concurrents, et non {entrants}",
)
NO_BOTS_IN_FOLDER = Text(
    "it has no .py file or .c file that is a bot", "il n'a aucun robot, en .py ou en .c"
)
HELPER_ENTERS_ALONE = Text(
    "{name} looks like a helper file, but each file of the folder enters alone.\n"
    "For a bot with helper files, give the path of the file that defines choose.",
    "{name} semble être un module auxiliaire, mais chaque fichier concourt seul.\n"
    "Pour un robot en plusieurs fichiers, donnez le fichier qui définit choose.",
)
TOO_SLOW = Text("no move after {seconds} s", "aucun coup après {seconds} s")
SLOW_START = Text("not loaded after {seconds} s", "toujours pas chargé après {seconds} s")
DROPPED = Text("it was dropped for exceeding a limit", "il a été exclu pour dépassement de limite")
AN_EXECUTOR = english_only("an Executor, such as a Dask client's get_executor()")
NO_BOT_HERE = Text("none of its files defines choose", "aucun de ses fichiers ne définit choose")
NOT_AN_INDEX = Text(
    "it returned {value}, but an index into view->moves must be from 0 to {last}",
    "il a renvoyé {value}, alors qu'un indice de view->moves va de 0 à {last}",
)
C_IS_FOR_RACES = Text("a bot in C plays only the race", "un robot en C ne joue qu'à la course")
EXECUTOR_FAILED = english_only("the executor was closed, or has failed ({cause})")


FORFEITS = Text("forfeits", "forfaits")
RANK = Text("rank", "rang")
FIRST_FORFEIT = Text("{name}, first forfeit: {cause}", "{name}, premier forfait : {cause}")
WAS_DROPPED = Text(
    "It kept exceeding a limit, so it was dropped, and its remaining games are forfeits.",
    "Il dépasse sans cesse une limite : il est exclu, et ses parties restantes sont des forfaits.",
)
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
