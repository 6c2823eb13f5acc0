"""The JSON text of a saved game. It is laid out for people, who may edit it by hand."""

import json
import re
from typing import Any

from tortues.arena import messages
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.messages import normalized, printable, quoted

MAX_DEPTH = 32
_ONE_ITEM_A_LINE = ("moves", "landings")
_LONGEST_INTEGER = 39  # in digits
# Strings are matched so that the brackets inside them are skipped. The last may be unclosed.
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[][{}]', re.DOTALL)
# What follows a syntax error in a truncated file: at most the beginning of one value.
_UNFINISHED_VALUE = re.compile(r'[^\n,]*|"[^"]*')


def write(fields: dict[str, Any]) -> bytes:
    """Write JSON in UTF-8, with one line for each field, each move and each landing."""
    body = ",\n".join(_field_text(name, value) for name, value in fields.items())
    return ("{\n" + body + "\n}\n").encode()


def _field_text(name: str, value: Any) -> str:
    if name in _ONE_ITEM_A_LINE and value:
        items = ",\n".join(f"    {_value_text(item)}" for item in value)
        return f'  "{name}": [\n{items}\n  ]'
    return f'  "{name}": {_value_text(value)}'


def _value_text(value: object) -> str:
    """Keep accents readable, unless the value has an unprintable character to escape."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def read(data: bytes) -> Any:
    """Parse JSON in any usual encoding. The names of fields are put in lower case."""
    text = files.decoded(data).rstrip()
    if not text:
        raise TortuesError(messages.EMPTY_FILE)
    if not text.lstrip().startswith(("{", "[")):
        raise TortuesError(messages.NO_OBJECT(start=quoted(text.lstrip(), limit=12)))
    unclosed_brackets = _count_unclosed_brackets(text)
    try:
        return json.loads(text, object_pairs_hook=_parse_object, parse_int=_parse_integer)
    except json.JSONDecodeError as error:
        if unclosed_brackets > 0 and _UNFINISHED_VALUE.fullmatch(text[error.pos :]):
            raise TortuesError(messages.CUT_SHORT(line=error.lineno)) from None
        cause = messages.NOT_JSON(line=error.lineno, column=error.colno, cause=printable(error.msg))
        raise TortuesError(cause) from None


def _count_unclosed_brackets(text: str) -> int:
    """This also refuses deep nesting, which would overflow the stack of the JSON parser."""
    depth = 0
    for match in _STRING_OR_BRACKET.finditer(text):
        token = match.group()
        if token in ("[", "{"):
            depth += 1
        elif token in ("]", "}"):
            depth -= 1
        if depth > MAX_DEPTH:
            raise TortuesError(messages.TOO_DEEP(limit=MAX_DEPTH))
    return depth


def _parse_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for name, value in pairs:
        key = normalized(name)
        if key in fields:
            raise TortuesError(messages.FIELD_TWICE(field=quoted(name)))
        fields[key] = value
    return fields


def _parse_integer(digits: str) -> int | float:
    if len(digits) > _LONGEST_INTEGER:
        return float(digits)  # int() is slow on huge numbers, and no field accepts one
    return int(digits)
