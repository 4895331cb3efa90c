"""The commands of `turnlog`, with their arguments and flags, and its settings."""

import inspect
import runpy
import typing
from unittest import mock

import cyclopts
import msgspec

from tests.support.release.schemas import Comparison
from turnlog.infra.settings import PREFIX, Settings


def commands():
    """The parameters of each command, by the words that call it."""
    with mock.patch.object(cyclopts.App, "__call__", autospec=True) as run:
        runpy.run_module("turnlog", run_name="__main__")
    return dict(_commands("turnlog", run.call_args.args[0]))


def _commands(words, app):
    if app.default_command:
        arguments = app.assemble_argument_collection()
        yield words, [_parameter(each) for each in arguments if each.parse and not each.children]
    for name in app:
        if not name.startswith("-"):
            yield from _commands(f"{words} {name}", app[name])


def _parameter(argument):
    default, (words, repeats) = argument.field_info.default, argument.token_count()
    return {
        "flags": [name for name in argument.names if name.startswith("-")],
        "position": argument.index,
        "required": argument.required,
        "default": None if default is inspect.Parameter.empty else _plain(default),
        "words": words,
        "repeats": repeats,
        "types": sorted(_types(argument.hint)),
        "choices": list(argument.get_choices() or ()),
        "variables": list(argument.parameter.env_var or ()),
    }


def _plain(value):
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=str))


def _types(hint):
    """`int`, `float` and `bool`; anything else is typed as text."""
    if typing.get_origin(hint) is typing.Annotated:
        return _types(typing.get_args(hint)[0])
    if members := typing.get_args(hint):
        return {name for each in members if each not in (type(None), ...) for name in _types(each)}
    return {hint.__name__ if hint in (int, float, bool) else "text"}


def command_breaks(old, new):
    found = []
    for command, parameters in old.items():
        if command in new:
            found += _of_command(command, parameters, new[command])
        else:
            found.append(f"{command}: is gone")
    return found


def _name(parameter):
    return parameter["flags"][0] if parameter["flags"] else f"argument {parameter['position'] + 1}"


def _is(was, now):
    return was["flags"][0] in now["flags"] if was["flags"] else was["position"] == now["position"]


def _of_command(command, olds, news):
    for now in news:
        if now["required"] and not any(was["required"] and _is(was, now) for was in olds):
            yield f"{command} {_name(now)}: is now required"
    for was in olds:
        where = f"{command} {_name(was)}"
        if not (now := next((each for each in news if _is(was, each)), None)):
            yield f"{where}: is gone"
            continue
        for key in ("flags", "variables", *(["choices"] if now["choices"] else [])):
            yield from (f"{where}: {each} is gone" for each in was[key] if each not in now[key])
        changed = {
            "default": not was["required"] and was["default"] != now["default"],
            "position": was["position"] not in (None, now["position"]),
            "words": was["words"] != now["words"],
            "repeats": was["repeats"] and not now["repeats"],
            "choices": now["choices"] and not was["choices"],
            "types": not set(was["types"]) <= {*now["types"], *(["int"] if "float" in now["types"] else [])},
        }
        yield from (
            f"{where}: {key} was {was[key]!r}, and is {now[key]!r}" for key in changed if changed[key]
        )


def settings():
    """A JSON Schema of the server's environment variables."""
    schema = msgspec.json.schema_components([Settings])[1]["Settings"]
    variables = {PREFIX + name.upper(): each for name, each in schema["properties"].items()}
    return {"type": "object", "properties": variables, "required": schema.get("required", [])}


def setting_breaks(old, new):
    return list(Comparison(old, new, is_input=True).breaks("settings", old, new))
