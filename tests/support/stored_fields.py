"""Compares every stored struct with the fields that it was released with, in `stored_fields.json`.

`python -m tests.support.stored_fields` adds new fields to that file, unless one would change stored bytes.
"""

import json
import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import get_args

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import fields

from turnlog.domain import chain, results, talk
from turnlog.domain.games.registry import BUILT_IN
from turnlog.domain.match import commands as match_commands
from turnlog.domain.match.events import ENGINE_EVENTS
from turnlog.domain.record import format as record
from turnlog.domain.record.receipt import Receipt
from turnlog.domain.season.events import SEASON_EVENTS
from turnlog.domain.tournament import commands as tournament_commands
from turnlog.domain.tournament.events import TOURNAMENT_EVENTS
from turnlog.domain.versions import field_since, type_since

RELEASED = Path(__file__).parents[1] / "fixtures" / "stored_fields.json"
VERSIONED = ("match ", "tournament ")


def _roots():
    """Each by its stored name, so that renaming a class changes nothing here."""
    yield "envelope", chain.Envelope
    yield "receipt", Receipt
    yield from (("record header", record.Header), ("record name", record.Name))
    yield from (("record text", record.Text), ("record end", record.End))
    groups = {
        "match": (ENGINE_EVENTS.types, get_args(match_commands.Command)),
        "tournament": (TOURNAMENT_EVENTS.types, get_args(tournament_commands.Command)),
        "season": (SEASON_EVENTS.types, ()),
        "result": (results.RESULT_EVENTS.types, ()),
        "talk": (talk.TALK_EVENTS.types, ()),
        "conduct": (results.MODERATION_EVENTS.types, ()),
    }
    for game in map(resolve_name, BUILT_IN):
        groups[f"{game.id}-v{game.rules_version}"] = game.events, game.actions
    for group, (events, commands) in groups.items():
        yield from ((f"{group} event {event.type}", event) for event in events)
        yield from ((f"{group} command {each.__struct_config__.tag}", each) for each in commands)


def _structs_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        yield annotation
    for argument in get_args(annotation):
        yield from _structs_in(argument)


def _walk(path, struct):
    yield path, struct
    for field in fields(struct):
        for inner in _structs_in(field.type):
            tag = inner.__struct_config__.tag
            yield from _walk(f"{path}.{field.encode_name}{f':{tag}' if tag else ''}", inner)


def _spelling(struct, field):
    """All about a field that bears on when it is written."""
    since = f" since {version}" if (version := field_since(field.type)) > 1 else ""
    if field.required:
        return f"required{since}"
    if field.default is UNSET:
        return f"unset{since}"
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    verb = "omits" if struct.__struct_config__.omit_defaults else "writes"
    return (
        f"{verb} {'its defaults' if isinstance(default, Struct) else chain.encode(default).decode()}{since}"
    )


def stored_structs():
    return dict(each for path, struct in _roots() for each in _walk(path, struct))


def layout(struct):
    mark = {"@since": type_since(struct)} if type_since(struct) > 1 else {}
    return mark | {field.encode_name: _spelling(struct, field) for field in fields(struct)}


def released():
    return json.loads(RELEASED.read_bytes())


def faults():
    """Each change that would alter the bytes of a released format, with what to do instead."""
    structs, before, found = stored_structs(), released(), []
    for path in before.keys() - structs.keys():
        found.append(f"`{path}` is gone, but stored streams hold it. Put it back.")
    for path, struct in structs.items():
        now, name = layout(struct), struct.__name__
        if path not in before:
            if path.startswith(VERSIONED) and "." not in path and type_since(struct) == 1:
                found.append(f"{name} is new. Mark it `@Since(N)`, with the version that brings it.")
            continue
        if [each for each in now.items() if each[0] in before[path]] != list(before[path].items()):
            found.append(f"{name} must keep its released fields, defaults and order: {before[path]}.")
        for field in now.keys() - before[path].keys():
            if field == "@since":
                found.append(f"{name} is released, so it cannot be marked `@Since` a later version.")
            elif not now[field].startswith("unset") or (path.startswith(VERSIONED) and now[field] == "unset"):
                mark = "Annotated[T | UnsetType, Since(N)]" if path.startswith(VERSIONED) else "T | UnsetType"
                found.append(
                    f"{name}.{field} is new, and old streams must be written without it. "
                    f"Declare it `{field}: {mark} = msgspec.UNSET`; domain/versions.py says why."
                )
    return sorted(set(found))


def write(path):
    lines = (f"{json.dumps(key)}: {json.dumps(layout(struct))}" for key, struct in stored_structs().items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    if found := faults():
        sys.exit("\n".join(found))
    write(RELEASED)
