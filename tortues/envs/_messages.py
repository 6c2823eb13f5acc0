"""The error messages of `tortues.envs`. The command line never shows them."""

from tortues.common.messages import english_only

OTHER_GAME = english_only(
    "this encoding is for {players} players under {rules}, not {seats} under {given}"
)
OPPONENT_COUNT = english_only(
    "{players} players need one opponent for each seat but the learner's, not {given}"
)
TOO_LARGE = english_only("{games} games need {needed} MB, which is more than is free")
WRONG_SHAPE = english_only("the actions must have the shape ({games},), not {shape}")
WRONG_TYPE = english_only("the actions must be of an integer type, not {kind}")
NOT_LEGAL = english_only("action {action} is not among the legal ones, {legal}")
IN_GAME = english_only("game {game}: {cause}")
AUTORESET_MODE = english_only("autoreset_mode must be NextStep, SameStep or Disabled")
NO_TENSOR = english_only(
    "the information state is a string, and has no tensor: use observation_tensor"
)
NOT_TO_MOVE = english_only("no player is to move: this is a chance node")
ACTION = english_only("the action")
AGENT = english_only("agent")
RENDER_MODE = english_only("render mode")
RESET_FIRST = english_only("call reset() first")
CANNOT_BE_DRAWN = english_only("{value} cannot be drawn now")
ONE_KIND_OF_OBSERVER = english_only(
    "the only observations are one player's or the public's: none has every player's secrets"
)
NO_OBSERVER_PARAMETERS = english_only("an observer takes no parameters")
ONLY_BUILT_IN_BOTS = english_only(
    "a batch plays only the built-in bots, with their usual budget: for another opponent, use "
    "gymnasium.make"
)
