"""What the command line says in the review of a race."""

from tortues.common.messages import Text

TITLE = Text("Review", "Analyse")
INTRODUCTION = Text(
    "The moves that cost most, with the chance to win after each move. The chances are estimates, "
    "from what the player could know.",
    "Les coups qui ont coûté le plus, avec les chances de gagner après chaque coup. Elles sont "
    "estimées d'après ce que le joueur pouvait savoir.",
)
HEADINGS = (
    Text("turn", "tour"),
    Text("player", "joueur"),
    Text("played", "joué"),
    Text("chance", "chances"),
    Text("best", "meilleur"),
    Text("chance", "chances"),
)
BEFORE_TURN = Text(
    "Before turn {turn}, for the owner of {turtle}:", "Avant le tour {turn}, pour qui a {turtle} :"
)
NO_MISTAKE = Text(
    "{players}: no clearly better move was found.",
    "{players} : aucun coup nettement meilleur n'a été trouvé.",
)
ONLY_LAST_TURNS = Text(
    "Only the last {turns} turns were reviewed.", "Seuls les {turns} derniers tours sont analysés."
)
NOT_OVER = Text("only a finished race is reviewed", "seule une course terminée est analysée")
