"""The Python names that bots and games are written against, with their signatures."""

import inspect
import pkgutil

import msgspec

PUBLIC = {
    "turnlog.services.client": ("Client", "Refused", "Match", "Result", "Event", "Alarm"),
    "turnlog.domain.chain": ("Event",),
    "turnlog.domain.chance": ("Chance",),
    "turnlog.domain.games.game": ("Game", "Action", "RESERVED_PREFIXES"),
    "turnlog.domain.games.turn_based": ("TurnBasedGame", "TurnState", "TurnStarted", "TURN_EVENTS"),
    "turnlog.domain.games.picture": ("Picture", "Box", "Line", "Label", "seat_colour", "disc", "die"),
    "turnlog.domain.games.conformance": ("CHECKS",),
    "turnlog.domain.games.registry": ("find_game",),
    "turnlog.domain.refusals": ("IllegalAction", "Malformed"),
}
"""What the manual and the examples import or name, and what the client's methods give."""
_SPECIAL = ("__aenter__", "__aexit__")
_BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def describe(names=None):
    """Each `module:name` that exists, of those given or else of `PUBLIC`, and the members of each class."""
    described = {}
    for name in names or [f"{module}:{name}" for module, names in PUBLIC.items() for name in names]:
        if "." in name.partition(":")[2]:
            continue  # It comes with its class.
        try:
            thing = pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            continue
        described[name] = _described(thing)
        if inspect.isclass(thing):
            described |= {f"{name}.{member}": each for member, each in _members(thing).items()}
    return described


def _members(cls):
    own = [base for base in cls.__mro__ if base.__module__ != "builtins"]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    public = [name for name in sorted(names) if not name.startswith("_") or name in _SPECIAL]
    return {name: _described(getattr(cls, name, None)) for name in public}


def _described(thing):
    if inspect.isclass(thing):
        # Bots read the client's Structs and never make one, so those may gain fields.
        made = not issubclass(thing, msgspec.Struct) and not getattr(thing, "_is_protocol", False)
        made = made and inspect.isfunction(thing.__init__)
        kind = "exception" if issubclass(thing, Exception) else "class"
        return {"kind": kind, "parameters": _parameters(thing) if made else None}
    if not inspect.isroutine(thing):
        return {"kind": "value", "parameters": None}
    kind = "coroutine" if inspect.iscoroutinefunction(thing) else "function"
    kind = "async generator" if inspect.isasyncgenfunction(thing) else kind
    return {"kind": kind, "parameters": _parameters(thing)}


def _written(default):
    """A function's `repr` holds its address, which differs from run to run."""
    return "a function" if inspect.isfunction(default) else repr(default)


def _parameters(thing):
    return [
        {"name": each.name, "kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": _written(each.default)})
        for each in inspect.signature(thing).parameters.values()
    ]


def breaks(old, new):
    found = []
    for name, was in old.items():
        if not (now := new.get(name)):
            found.append(f"{name}: is gone")
        elif was["kind"] != now["kind"]:
            found.append(f"{name}: was a {was['kind']}, and is a {now['kind']}")
        elif was["parameters"] is not None:
            found += _of_signature(name, was["parameters"], now["parameters"] or [])
    return found


def _key(parameter):
    """A caller never writes the name of `*args` or `**terms`."""
    return {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}.get(parameter["kind"], parameter["name"])


def _of_signature(name, olds, news):
    olds, news = ({_key(each): each | {"at": at} for at, each in enumerate(side)} for side in (olds, news))
    for key, now in news.items():
        if key not in (*olds, "*", "**") and "default" not in now:
            yield f"{name}({key}): is now required"
    for key, was in olds.items():
        if not (now := news.get(key)):
            yield f"{name}({key}): is gone"
        elif now["kind"] not in (was["kind"], "POSITIONAL_OR_KEYWORD"):
            yield f"{name}({key}): is now {now['kind']}"
        elif was["kind"] in _BY_POSITION and was["at"] != now["at"]:
            yield f"{name}({key}): has moved"
        elif "default" in was and was["default"] != now.get("default"):
            yield f"{name}({key}): the default was {was['default']}, and is {now.get('default', 'gone')}"
