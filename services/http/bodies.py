"""Reads JSON that strangers send. What passes here is safe to recurse over and to store."""

import re
from typing import Any

import msgspec
from msgspec import inspect

from turnlog.domain.refusals import Malformed
from turnlog.services.runtime.limits import MAX_NESTING

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[][{}]', re.DOTALL)
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_BOM = b"\xef\xbb\xbf"


def read_json(body: bytes) -> Any:
    if body.count(b"[") + body.count(b"{") > MAX_NESTING:
        _check_nesting(body)
    if b"\\u0000" in body and _NUL.search(body):
        raise Malformed("Text cannot hold the character U+0000.")
    try:
        return msgspec.json.decode(body.removeprefix(_BOM))
    except UnicodeError:
        raise Malformed("The body is not valid UTF-8.") from None
    except msgspec.DecodeError as error:
        if re.search(rb"\\u[dD][89a-fA-F]", body) and "truncated" in str(error):
            raise Malformed("The body is cut short, or its text holds a lone surrogate.") from None
        raise Malformed(f"The body cannot be read. {error}.") from None


def as_type(sent: Any, expected: Any) -> Any:
    """Strictly, as the schema has it: `"2"` is no number, and `0` no boolean."""
    try:
        return msgspec.convert(sent, expected, str_keys=True)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$.")
        where = f"`{path.removesuffix('`')[:60]}`" if path else "The body"
        choices = _choices(inspect.type_info(expected), re.findall(r"(?<!\[)\b\w+", path))
        hint = f" It is one of: {', '.join(map(str, choices))}." if choices else ""
        raise Malformed(f"{where}: {fault[:200]}.{hint}") from None


def _choices(kind: inspect.Type, fields: list[str]) -> list[object]:
    """The values that the field at the end of a path takes, if they are a fixed few."""
    match kind:
        case inspect.LiteralType(values=values) if not fields:
            return list(values)
        case inspect.Metadata(type=inner) | inspect.CollectionType(item_type=inner):
            return _choices(inner, fields)
        case inspect.UnionType(types=members):
            return [choice for member in members for choice in _choices(member, fields)]
        case inspect.StructType() if fields:
            named = (field.type for field in kind.fields if field.encode_name == fields[0])
            return _choices(next(named, inspect.AnyType()), fields[1:])
    return []


def _check_nesting(body: bytes) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(body):
        first = body[token.start()]
        depth += (first in b"[{") - (first in b"]}")
        if depth > MAX_NESTING:
            raise Malformed(f"The body is nested more than {MAX_NESTING} deep.")
