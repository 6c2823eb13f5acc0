"""What ``tortues check`` says."""

from tortues.common.messages import Text

# Verdicts

PASSED = Text("Passed: {rules}.", "Respectées : {rules}.")
NOT_CHECKED = Text("Not checked: {rules}.", "Non vérifiées : {rules}.")
JUDGED = Text("Files judged: {files}.", "Fichiers jugés : {files}.")
SEMICOLON = Text("; ", " ; ")
REMARK_BULLET = Text("Remark: ", "Remarque : ")
NOT_COVERED = {  # by whether the whole game was checked
    False: Text(
        "This does not cover the deal, the deck or the draws (see --whole), nor the display, "
        "secrecy, turn order or the player's choices.",
        "Cela ne couvre ni la donne, ni le paquet, ni la pioche (voir --whole), ni l'affichage, ni "
        "le secret, ni l'ordre des tours, ni les choix du joueur.",
    ),
    True: Text(
        "This does not cover the display, secrecy, turn order or the player's choices.",
        "Cela ne couvre ni l'affichage, ni le secret, ni l'ordre des tours, ni les choix du "
        "joueur.",
    ),
}
BRIEFLY_NOT_COVERED = {
    False: Text("cards and display not covered", "cartes et affichage non couverts"),
    True: Text("display and turns not covered", "affichage et tours non couverts"),
}
CASES_FAIL = Text("{failures} of {n} cases", "{failures} cas sur {n}")
CANNOT_SHOW = Text("the functions cannot show it", "les fonctions ne la montrent pas")
SKIPPED = Text("skipped", "ignorée")
FUNCTION_MISSING = Text("{function} is missing", "{function} manque")
HIDDEN = Text("another fault hides it: mend that first", "une autre faute la masque : corrigez-la")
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

# Examples

SIMPLEST = Text("Simplest failing call: {call}", "Appel fautif le plus simple : {call}")
MOVE_CALL = Text(
    "move_turtle(square, height, {turtle}, {steps}), that is {card}",
    "move_turtle(square, height, {turtle}, {steps}), soit {card}",
)
WINNER_CALL = Text(
    "race_winner(square, height, {owned}, {players}), where the players own {names}",
    "race_winner(square, height, {owned}, {players}), où les joueurs ont {names}",
)
BEFORE = Text("Before:", "Avant :")
EXPECTED = Text("Expected:", "Attendu :")
GOT = Text("Got:", "Obtenu :")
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

# Submissions that cannot be run

NO_FUNCTIONS = Text(
    "give at least one function to check", "donnez au moins une fonction à vérifier"
)
DRAW_NEEDS_DEAL = Text(
    "draw_card is checked on the games of deal_game: give both",
    "draw_card est vérifiée sur les parties de deal_game : donnez les deux",
)
ALL_SKIPPED = Text("--skip leaves nothing to check", "--skip ne laisse rien à vérifier")

# A class

OK = Text("ok", "ok")
FAULT = Text("FAIL", "FAUX")
PARTIAL = Text("partial", "partiel")
NOT_FINISHED = Text("not checked", "non vérifié")
NOT_BUILT = Text("not built", "non compilé")
