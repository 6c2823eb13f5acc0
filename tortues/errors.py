"""The exceptions, under the module name that their tracebacks and pickles have."""

from tortues.common.errors import IllegalMove, TortuesError, TortuesWarning

__all__ = ["IllegalMove", "TortuesError", "TortuesWarning"]
