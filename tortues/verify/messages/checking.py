"""The sentences of a check's report. Those about deals and draws are in `dealing`."""

from tortues.common.messages import Text, english_only

# Verdicts

PASSED = Text("Passed: {rules}.", "Respectées : {rules}.")
NOT_CHECKED = Text("Not checked: {rules}.", "Non vérifiées : {rules}.")
COUNT = Text("Rules passed: {passed} of {asked}.", "Règles respectées : {passed} sur {asked}.")
NO_COUNT = Text("No mark.", "Pas de note.")
STARTED = Text("Started: {file}.", "Lancé : {file}.")
JUDGED = Text("Files judged: {files}.", "Fichiers jugés : {files}.")
SEMICOLON = Text("; ", " ; ")
REMARK_BULLET = Text("Remark: ", "Remarque : ")
LIKELY_CAUSE = Text("Likely cause: {cause}", "Cause probable : {cause}")
RULES_WITH_REASON = Text("{rules} ({reason})", "{rules} ({reason})")
NOT_COVERED = Text(
    "This does not cover the deal, the deck or the draws (see --whole), nor the display, "
    "secrecy, turn order or the player's choices (see --play).",
    "Cela ne couvre ni la donne, ni le paquet, ni la pioche (voir --whole), ni l'affichage, ni "
    "le secret, ni l'ordre des tours, ni les choix du joueur (voir --play).",
)
NOT_COVERED_BY_WHOLE = Text(
    "This does not cover the display, secrecy, turn order or the player's choices.",
    "Cela ne couvre ni l'affichage, ni le secret, ni l'ordre des tours, ni les choix du joueur.",
)
BRIEFLY_NOT_COVERED = Text("cards and display not covered", "cartes et affichage non couverts")
BRIEFLY_NOT_COVERED_BY_WHOLE = Text(
    "display and turns not covered", "affichage et tours non couverts"
)
CASES_FAIL = Text("{failures} of {n} cases", "{failures} cas sur {n}")
CANNOT_SHOW = Text("the functions cannot show it", "les fonctions ne la montrent pas")
SKIPPED = Text("skipped", "ignorée")
FUNCTION_MISSING = Text("{function} is missing", "{function} manque")
HIDDEN = Text("another fault hides it: fix that first", "une autre faute la masque : corrigez-la")
HIDDEN_BY_SKIP = Text(
    "the cases that remain after --skip cannot show it",
    "les cas qui restent après --skip ne la montrent pas",
)
RIGHT = Text("Right on every board.", "Juste sur tous les plateaux.")
RIGHT_IN_WHOLE = Text(
    "Right on every board, deal and draw.", "Juste sur tous les plateaux, donnes et pioches."
)
RIGHT_BUT_SKIPS = Text("Right on every case not skipped.", "Juste sur tous les cas non ignorés.")
BREAKS = Text("It breaks {rules}.", "Il enfreint {rules}.")
LACKS = Text(
    "Missing: {functions} (spelt exactly so).",
    "Il manque {functions} (sous ce nom exact).",
)
UNFINISHED = Text("Not all could be checked: {cause}", "Tout n'a pas pu être vérifié : {cause}")
TITLE = Text("{name}, {rules} rules", "{name}, règles {rules}")

MEMORY_ERROR = Text("Memory error: {cause}.", "Erreur de mémoire : {cause}.")
MEMORY_ERROR_ADVICE = Text(
    "The program may seem to work, but only by luck.",
    "Le programme peut sembler marcher, mais seulement par chance.",
)

# Examples

SIMPLEST = Text("Simplest failing call: {call}", "Appel fautif le plus simple : {call}")
MOVE_CALL = Text(
    "move_turtle(square, height, {turtle}, {steps}), that is {card}",
    "move_turtle(square, height, {turtle}, {steps}), soit {card}",
)
LAST_CALL = Text("last_turtle(square, height)", "last_turtle(square, height)")
WINNER_CALL = Text(
    "race_winner(square, height, {owned}, {players}), where the players own {names}",
    "race_winner(square, height, {owned}, {players}), où les joueurs ont {names}",
)
BEFORE = Text("Before:", "Avant :")
EXPECTED = Text("Expected:", "Attendu :")
GOT = Text("Got:", "Obtenu :")
PRINTED = Text("The program printed:", "Le programme a affiché :")
MEANS_TURTLE = Text("{answer} ({name})", "{answer} ({name})")
MEANS_OWNER = Text("{answer} (the owner of {name})", "{answer} (le joueur qui a {name})")
MEANS_NOT_OVER = Text("-1 (the race is not over)", "-1 (la course n'est pas finie)")
OFF_TRACK = Text(
    "{name} is off the track, on square {square}.", "{name} est hors piste, case {square}."
)
BAD_HEIGHTS = Text(
    "These heights are impossible: a stack counts 0, 1, 2... from the bottom.",
    "Ces hauteurs sont impossibles : une pile compte 0, 1, 2... depuis le bas.",
)

# Python functions that give the wrong kind of value

BAD_ANSWER = Text(
    "it gave {value} in place of a whole number", "il a donné {value} au lieu d'un entier"
)
BAD_LIST = Text(
    "it gave {value} in place of a list of whole numbers",
    "il a donné {value} au lieu d'une liste d'entiers",
)
BAD_DEAL = Text(
    "it returned {value} in place of (square, height, owned, hands, pile)",
    "il a renvoyé {value} au lieu de (square, height, owned, hands, pile)",
)
BAD_LISTS = Text(
    "square and height must keep five items each, but became {value}",
    "square et height doivent garder cinq éléments chacune, mais valent {value}",
)

# A check that has nothing to do

NO_FUNCTIONS = english_only("give at least one function to check")
DRAW_NEEDS_DEAL = english_only("draw_card is checked on the games of deal_game: give both")
ALL_SKIPPED = Text("--skip leaves nothing to check", "--skip ne laisse rien à vérifier")

# A result in a word or two

OK = Text("ok", "ok")
FAIL = Text("FAIL", "FAUX")
PARTIAL = Text("partial", "partiel")
NOT_FINISHED = Text("not checked", "non vérifié")
STARTER = Text("untouched starter", "squelette vide")
NOT_BUILT = Text("not built", "non compilé")
