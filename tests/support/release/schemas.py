"""Whether a JSON Schema still serves a program that was written against an older one."""

from typing import NamedTuple

_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_EXACT = ("pattern", "multipleOf", "uniqueItems", "not", "allOf")
_TYPES = ("null", "boolean", "number", "string", "array", "object")


def resolved(document, part):
    """The part with its `$ref` followed, so that the names of components do not count."""
    while "$ref" in part:
        target = document
        for step in part["$ref"].split("/")[1:]:
            target = target[step]
        part = target | {key: value for key, value in part.items() if key != "$ref"}
    return part


def _type_of(value):
    return {type(None): "null", bool: "boolean", int: "integer", float: "number", str: "string"}[type(value)]


def _alternatives(document, schema):
    """Schemas of one `type` each, however the union was written."""
    schema = dict(resolved(document, schema))
    if members := schema.pop("anyOf", None) or schema.pop("oneOf", None):
        return [each for member in members for each in _alternatives(document, schema | member)]
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    if "enum" in schema:
        types = dict.fromkeys(map(_type_of, schema["enum"]))
        return [schema | {"type": t, "enum": [v for v in schema["enum"] if _type_of(v) == t]} for t in types]
    types = schema.get("type", _TYPES)
    return [schema | {"type": each} for each in ([types] if isinstance(types, str) else types)]


def _within(narrow, wide):
    return narrow["type"] == wide["type"] or (narrow["type"], wide["type"]) == ("integer", "number")


class Comparison(NamedTuple):
    old_document: dict
    new_document: dict
    is_input: bool
    """An input must accept all that it did. An answer must hold all that it did, in the same types."""

    def breaks(self, where, old, new, above=()):
        if old == new == {} or (old, new) in above:  # The second is a schema that contains itself.
            return
        above = (*above, (old, new))
        old, new = resolved(self.old_document, old), resolved(self.new_document, new)
        if self.is_input and old.get("default") != new.get("default"):
            yield f"{where}: the default was {old.get('default')!r}, and is {new.get('default')!r}"
        olds, news = _alternatives(self.old_document, old), _alternatives(self.new_document, new)
        if not self.is_input:
            for added in news:
                if not any(_within(added, each) for each in olds):
                    yield f"{where}: may now be {added['type']}"
        for was in olds:
            fitting = [now for now in news if (_within(was, now) if self.is_input else _within(now, was))]
            if fitting:
                yield from min((list(self._of_one_type(where, was, now, above)) for now in fitting), key=len)
            elif self.is_input or (was["type"] != "null" and len(olds) < len(_TYPES)):
                yield f"{where}: is no longer {was['type']}"

    def _of_one_type(self, where, old, new, above):
        if old["type"] == "null":
            return
        if "enum" in old and "enum" in new:
            yield from (f"{where}: the value {v!r} is gone" for v in old["enum"] if v not in new["enum"])
        if self.is_input:
            yield from _tightened(where, old, new)
        elif old.get("format") not in (None, new.get("format")):
            yield f"{where}: is no longer a {old['format']}"
        if old["type"] == "object":
            yield from self._of_objects(where, old, new, above)
        elif old["type"] == "array":
            yield from self.breaks(f"{where}[]", old.get("items") or {}, new.get("items") or {}, above)
            olds, news = old.get("prefixItems", []), new.get("prefixItems", [])
            if len(olds) != len(news):
                yield f"{where}: had {len(olds)} fixed items, and has {len(news)}"
            for index, pair in enumerate(zip(olds, news, strict=False)):
                yield from self.breaks(f"{where}[{index}]", *pair, above)

    def _of_objects(self, where, old, new, above):
        fields = new.get("properties", {})
        for name, schema in old.get("properties", {}).items():
            if name in fields:
                yield from self.breaks(f"{where}.{name}", schema, fields[name], above)
            else:
                yield f"{where}.{name}: is gone"
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        if self.is_input:
            yield from (f"{where}.{name}: is now required" for name in sorted(now - was))
        else:
            yield from (f"{where}.{name}: may now be missing" for name in sorted((was - now) & fields.keys()))
        values, new_values = old.get("additionalProperties"), new.get("additionalProperties", {})
        if isinstance(values, dict):
            if new_values is False:
                yield f"{where}: no longer has keys of any name"
            else:
                yield from self.breaks(f"{where}.*", values, {} if new_values is True else new_values, above)


def _tightened(where, old, new):
    if "enum" in new and "enum" not in old:
        yield f"{where}: now takes only {new['enum']}"
    for key in (*_LOWER, *_UPPER, *_EXACT, "format"):
        if key in new and new[key] != (was := old.get(key)):
            eased = was is not None and (
                new[key] < was if key in _LOWER else key in _UPPER and new[key] > was
            )
            if not eased:
                yield f"{where}: {key} was {was!r}, and is {new[key]!r}"
