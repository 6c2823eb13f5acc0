"""Why a learner's call is refused."""

from tortues.common.messages import Text

OTHER_GAME = Text(
    "this encoding is for {players} players under {rules}, not {seats} under {given}",
    "ce codage vaut pour {players} joueurs sous {rules}, et non {seats} sous {given}",
)
OPPONENT_COUNT = Text(
    "{players} players need one opponent for each seat but the learner's, not {given}",
    "à {players} joueurs, il faut un adversaire par place hors celle qui apprend, et non {given}",
)
TOO_LARGE = Text(
    "{games} games need {needed} MB, which is more than is free",
    "{games} parties demandent {needed} Mo, plus qu'il n'y en a de libre",
)
WRONG_SHAPE = Text(
    "the actions must have the shape ({games},), not {shape}",
    "les actions doivent avoir la forme ({games},), et non {shape}",
)
WRONG_TYPE = Text(
    "the actions must be of an integer type, not {kind}",
    "les actions doivent être d'un type entier, et non {kind}",
)
NOT_LEGAL = Text(
    "action {action} is not among the legal ones, {legal}",
    "l'action {action} n'est pas parmi celles permises, {legal}",
)
IN_GAME = Text("game {game}: {cause}", "partie {game} : {cause}")
AUTORESET_MODE = Text(
    "autoreset_mode must be next-step or same-step",
    "autoreset_mode doit être next-step ou same-step",
)
NO_TENSOR = Text(
    "the information state is a string, and has no tensor: use observation_tensor",
    "l'état d'information est un texte, sans tenseur : prenez observation_tensor",
)
NOT_TO_MOVE = Text(
    "no player is to move: this is a chance node", "aucun joueur n'a le trait : c'est au hasard"
)
ACTION = Text("the action", "l'action")
AGENT = Text("agent", "agent")
RENDER_MODE = Text("render mode", "mode de rendu")
RESET_FIRST = Text("call reset() first", "appelez d'abord reset()")
CANNOT_BE_DRAWN = Text("{value} cannot be drawn now", "{value} ne peut pas être tiré maintenant")
ONE_KIND_OF_OBSERVER = Text(
    "the only observations are one player's or the public's: none has every player's secrets",
    "les seules observations sont celles d'un joueur ou du public : aucune n'a tous les secrets",
)
NO_OBSERVER_PARAMETERS = Text(
    "an observer takes no parameters", "un observateur n'a aucun paramètre"
)
