"""Which version of a stream's format brought each stored field, command and event.

The verifier decides every command again and compares bytes, so this code must write each released version for
ever. Whatever is added later is marked with the version that brings it: a match's format, or a tournament's
rules version. A new field defaults to `UNSET`, which leaves it out of the bytes:

    signed: Annotated[bool | UnsetType, Since(2)] = UNSET

    @Since(2)
    class SeatReady(_Command, frozen=True, tag="seat-ready"): ...

A new value for an old field has no mark, so the code that accepts it must check the stream's version.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar, get_args

from msgspec import UNSET, Struct
from msgspec.structs import fields

from turnlog.domain.refusals import Conflict, Malformed

S = TypeVar("S", bound=type[Struct])

_MARKED_TYPES: dict[type, int] = {}


class UnknownVersion(Malformed):
    """A format or a rules version that is not installed."""


@dataclass(frozen=True)
class Since:
    """Marks a field, inside `Annotated`, or a whole command or event, as a decorator."""

    version: int

    def __call__(self, struct: S) -> S:
        _MARKED_TYPES[struct] = self.version
        return struct


def type_since(struct: type) -> int:
    return _MARKED_TYPES.get(struct, 1)


def field_since(annotation: Any) -> int:
    return next((mark.version for mark in get_args(annotation) if isinstance(mark, Since)), 1)


def version_needed(value: Struct) -> int:
    """The lowest version that can hold the value."""
    return max((version for version, _ in _additions(value)), default=1)


def check_command(command: Struct, version: int, kind: Literal["match", "tournament"]) -> None:
    """Refuse a command that uses something newer than its stream's version."""
    for needed, name in _additions(command):
        if needed > version:
            noun = "format" if kind == "match" else "rules version"
            raise Conflict(f"`{name}` needs {noun} {needed}, and this {kind} has {noun} {version}.")


def check_events(events: Iterable[Struct], version: int) -> None:
    """A decider's fault, caught before it is stored: earlier verifiers would call such a stream unsound."""
    for event in events:
        for needed, name in _additions(event):
            if needed > version:
                raise ValueError(f"`{name}` is of version {needed}, and cannot go in a stream of {version}.")


def _additions(value: Any) -> Iterator[tuple[int, str]]:
    """The version and name of each marked type and each marked field that is set, at any depth."""
    if isinstance(value, Struct):
        struct = type(value)
        if struct in _MARKED_TYPES:
            name = struct.__struct_config__.tag or getattr(struct, "type", struct.__name__)
            yield _MARKED_TYPES[struct], str(name)
        for name, version in _fields_to_visit(struct):
            if (item := getattr(value, name)) is not UNSET:
                if version > 1:
                    yield version, name
                yield from _additions(item)
    elif isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _additions(item)


@cache
def _fields_to_visit(struct: type[Struct]) -> tuple[tuple[str, int], ...]:
    """Only those that can lead to a mark, so that the check costs an unmarked struct one look-up."""
    return tuple((f.name, field_since(f.type)) for f in fields(struct) if _holds_mark(f.type, set()))


def _holds_mark(annotation: Any, seen: set[type]) -> bool:
    if isinstance(annotation, Since):
        return True
    if isinstance(annotation, type) and issubclass(annotation, Struct) and annotation not in seen:
        inner = (_holds_mark(field.type, seen | {annotation}) for field in fields(annotation))
        return annotation in _MARKED_TYPES or any(inner)
    return any(_holds_mark(argument, seen) for argument in get_args(annotation))
