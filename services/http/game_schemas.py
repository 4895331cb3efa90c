"""The installed games' positions and actions in the OpenAPI document, for generated clients."""

import re
from typing import Any, get_type_hints

import msgspec

from turnlog.domain.games.game import Action, AnyGame, overrides
from turnlog.domain.games.registry import games

_REF = "#/components/schemas/"
_ANY_OBJECT = {"type": "object", "additionalProperties": {}}
"""Last in each union: for older rules, the engine's other actions, and a game that declares no type."""


class Resign(Action, frozen=True, tag="resign"):
    """Give up the match. Every game has it."""


def add_game_schemas(schemas: dict[str, Any]) -> None:
    """Type the fields whose shape depends on the game."""
    positions: list[Any] = []
    actions: list[Any] = []
    for game in games():
        prefix = "".join(word.capitalize() for word in re.findall(r"[A-Za-z0-9]+", game.id))
        positions += _add(schemas, prefix, _position_types(game))
        actions += _add(schemas, prefix, list(game.actions))
    action = {"anyOf": [*actions, *_add(schemas, "", [Resign]), _ANY_OBJECT]}
    schemas["Action"], schemas["Position"] = action, {"anyOf": [*positions, _ANY_OBJECT]}
    match, request = schemas["MatchView"]["properties"], schemas["ActionRequest"]["properties"]
    match["position"] = {"$ref": f"{_REF}Position"}
    match["legal"]["items"] = {"$ref": f"{_REF}Action"}
    schemas["Preview"]["properties"]["action"] = {"$ref": f"{_REF}Action"}
    request["action"] = {"$ref": f"{_REF}Action", "description": request["action"]["description"]}


def _position_types(game: AnyGame) -> list[Any]:
    """What `view` says that it returns; or for the default view, what `initial` does."""
    try:
        returned = get_type_hints(game.view if overrides(game, "view") else game.initial).get("return")
    except (NameError, TypeError):
        return []
    return [returned] if isinstance(returned, type) and returned is not Any else []


def _add(schemas: dict[str, Any], prefix: str, types: list[Any]) -> list[Any]:
    """Add the types' schemas under names that no other game has, and give their references."""
    try:
        references, found = msgspec.json.schema_components(types, ref_template=f"{_REF}{prefix}{{name}}")
    except TypeError:  # It holds something that has no JSON Schema.
        return []
    schemas |= {prefix + name: _plain(schema) | {"title": prefix + name} for name, schema in found.items()}
    return list(references)


def _plain(part: Any) -> Any:
    """Without `items: false`, which `maxItems` repeats and some generators cannot read."""
    if isinstance(part, dict):
        return {key: _plain(value) for key, value in part.items() if (key, value) != ("items", False)}
    return [_plain(item) for item in part] if isinstance(part, list) else part
