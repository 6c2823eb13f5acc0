"""The choice between the two engines that can run a race: C, and the reference in Python."""

from tortues.common.errors import one_of
from tortues.common.game import ENGINES
from tortues.common.messages import problems
from tortues.race import native
from tortues.race.reference import engine as reference

Engine = native.Engine | reference.Engine
BEST_ENGINE: type[Engine] = native.Engine if native.BUILT else reference.Engine


def engine_class(name: object) -> type[Engine]:
    """The engine that a user asks for with ``"auto"``, ``"c"`` or ``"python"``."""
    if name == "auto":
        return BEST_ENGINE
    name = one_of(name, problems.ENGINE, ENGINES)
    if name == "python":
        return reference.Engine
    if name == "c":
        native.require("engine='c'")
    return BEST_ENGINE
