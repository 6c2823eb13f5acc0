"""The choice between the two engines that can run a race: C, and the reference in Python."""

from tortues.common.errors import one_of
from tortues.common.game import ENGINES
from tortues.common.messages import problems
from tortues.race import native
from tortues.race.reference import engine as reference

Engine = native.CEngine | reference.PythonEngine
BEST_ENGINE: type[Engine] = native.CEngine if native.BUILT else reference.PythonEngine


def engine_class(name: object) -> type[Engine]:
    """The engine that a user asks for with ``"auto"``, ``"c"`` or ``"python"``."""
    if name == "auto":
        return BEST_ENGINE
    name = one_of(name, problems.ENGINE, ENGINES)
    if name == "python":
        return reference.PythonEngine
    if name == "c":
        native.require("engine='c'")
    return BEST_ENGINE
