"""The JSON of a saved game, as people write it and as they like to read it."""

import json
import re
from typing import Any

from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import normalized, printable, quoted, storage

MAX_DEPTH = 32
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[][{}]', re.DOTALL)


def write(fields: dict[str, Any]) -> bytes:
    """One line for each field, and for each move and landing."""

    def compact(value: object) -> str:
        text = json.dumps(value, ensure_ascii=False)
        return text if text.isprintable() else json.dumps(value)

    def line(name: str, value: Any) -> str:
        if name in ("moves", "landings") and value:
            return f'  "{name}": [\n' + ",\n".join(f"    {compact(v)}" for v in value) + "\n  ]"
        return f'  "{name}": {compact(value)}'

    return ("{\n" + ",\n".join(line(*field) for field in fields.items()) + "\n}\n").encode()


def read(data: bytes) -> Any:
    text = files.decoded(data).rstrip()
    if not text:
        raise TortuesError(storage.EMPTY_FILE)
    if not text.lstrip().startswith(("{", "[")):
        raise TortuesError(storage.NO_OBJECT(start=quoted(text.lstrip(), limit=12)))
    left_open = _depth_at_end(text)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        in_last_value = re.fullmatch(r'[^\n,]*|"[^"]*', text[error.pos :])
        if left_open > 0 and in_last_value:
            raise TortuesError(storage.CUT_SHORT(line=error.lineno)) from None
        cause = storage.NOT_JSON(line=error.lineno, column=error.colno, cause=printable(error.msg))
        raise TortuesError(cause) from None


def _depth_at_end(text: str) -> int:
    """Refuses deep nesting before the parser's recursion meets it."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            raise TortuesError(storage.TOO_DEEP(limit=MAX_DEPTH))
    return depth


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for name, value in pairs:
        if normalized(name) in fields:
            raise TortuesError(storage.FIELD_TWICE(field=quoted(name)))
        fields[normalized(name)] = value
    return fields


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) < 40 else float(digits)  # int() is slow on huge numbers
