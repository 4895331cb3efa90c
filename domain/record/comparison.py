"""Compares stored events with those that deciding again gives, and describes the first difference."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from turnlog.domain.chain import Cause, Entry, encode
from turnlog.domain.games.registry import UnknownGame
from turnlog.domain.record.faults import BadEvent, Uncheckable, printable, quoted
from turnlog.domain.refusals import Refusal
from turnlog.domain.versions import UnknownVersion

MAX_DETAIL = 300

_ABSENT = object()


def cause_of(entry: Entry) -> Cause:
    envelope = entry.envelope
    if envelope.cause is None:
        why = f"No command led to this `{quoted(envelope.type)}`: the command before it was over."
        raise BadEvent(envelope.version, why)
    return envelope.cause


@contextmanager
def errors_as_bad_event(entry: Entry) -> Iterator[None]:
    """Turns an error in deciding a command into `BadEvent`, or a missing version into `Uncheckable`."""
    version, cause = entry.envelope.version, cause_of(entry)
    try:
        yield
    except (BadEvent, Uncheckable, MemoryError):
        raise
    except (UnknownGame, UnknownVersion) as error:
        raise Uncheckable(printable(error.detail[:MAX_DETAIL])) from None
    except Refusal as refusal:
        command = quoted(bytes(cause.command).decode(errors="replace"))
        detail = printable(refusal.detail[:MAX_DETAIL])
        raise BadEvent(version, f"The rules refuse {command} from {quoted(cause.by)}: {detail}") from None
    except msgspec.DecodeError as error:
        raise BadEvent(version, f"Its command or data is not well formed: {quoted(str(error))}.") from None
    except Exception as error:
        raise BadEvent(version, f"The rules cannot carry out its command ({type(error).__name__}).") from None


def require_same_bytes(stored: Sequence[Entry], expected: Entry) -> None:
    """Raise `BadEvent` unless the stream has exactly the bytes of `expected` at its version."""
    right = expected.envelope
    if right.version > len(stored):
        raise BadEvent(right.version, f"The events stop inside a command: `{right.type}` must come next.")
    entry = stored[right.version - 1]
    if entry.payload != expected.payload:
        raise BadEvent(right.version, _difference(entry, expected))


def _difference(entry: Entry, expected: Entry) -> str:
    found, right = entry.envelope, expected.envelope
    if found.type != right.type:
        return f"The rules give `{right.type}` here, but the event is `{quoted(found.type)}`."
    if found.last != right.last:
        if found.last:
            return f"The command is marked as over at this `{right.type}`, but the rules give more events."
        return f"The rules end the command at this `{right.type}`, but it is marked as going on."
    try:
        read = msgspec.json.decode
        differing = _first_difference(read(entry.payload), read(expected.payload), "")
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        differing = None
    if differing is None:
        return f"This `{right.type}` is not written byte for byte as the rules write it."
    path, has, wants = differing
    # In an audit the expected seed or salt may be one that has not been revealed.
    wanted = "another" if path in ("data.seed", "salt") else _shown(wants)
    return f"This `{right.type}` has {_shown(has)} for `{quoted(path)}`, where the rules give {wanted}."


def _first_difference(found: Any, right: Any, path: str) -> tuple[str, Any, Any] | None:
    if isinstance(found, dict) and isinstance(right, dict):
        pairs = ((key, found.get(key, _ABSENT), right.get(key, _ABSENT)) for key in right | found)
    elif isinstance(found, list) and isinstance(right, list) and len(found) == len(right):
        pairs = ((index, found[index], right[index]) for index in range(len(right)))
    else:
        return None if type(found) is type(right) and found == right else (path, found, right)
    differences = (_first_difference(a, b, f"{path}.{key}".lstrip(".")) for key, a, b in pairs)
    return next(filter(None, differences), None)


def _shown(value: Any) -> str:
    return "nothing" if value is _ABSENT else quoted(encode(value).decode())
