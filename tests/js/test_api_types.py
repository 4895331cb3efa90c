"""The browser's types must accept every answer that the OpenAPI document says the server may send."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

_HERE = Path(__file__).parent
_TYPES = _HERE.parents[1] / "services/web/static/js/types"
_PRIMITIVES = {
    "integer": "number",
    "number": "number",
    "string": "string",
    "boolean": "boolean",
    "null": "null",
}


def _typescript(schema):
    """A schema's type. What the document leaves open, such as a game's position, is `any`."""
    kind = schema.get("type")
    if "$ref" in schema:
        return f"Schemas[{json.dumps(schema['$ref'].split('/')[-1])}]"
    if "const" in schema:
        return json.dumps(schema["const"])
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "anyOf" in schema:
        return " | ".join(map(_typescript, schema["anyOf"]))
    if isinstance(kind, list):
        return " | ".join(_typescript(schema | {"type": each}) for each in kind)
    if kind == "array":
        return f"Array<{_typescript(schema.get('items') or {})}>"
    if "properties" in schema:
        required = schema.get("required", ())
        fields = (
            f"{json.dumps(name)}{'' if name in required else '?'}: {_typescript(field)}"
            for name, field in schema["properties"].items()
        )
        return "{" + "; ".join(fields) + "}"
    return _PRIMITIVES.get(kind, "any")


def _answer_schemas(document):
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            for status, response in operation["responses"].items():
                if status.startswith("2") and (
                    content := response.get("content", {}).get("application/json")
                ):
                    yield f"{method.upper()} {re.sub(r'{[^}]*}', '{}', path)}", content["schema"]


def test_the_browsers_types_accept_the_servers_answers(server, tmp_path):
    document = httpx.get(f"{server.url}/openapi.json", trust_env=False, timeout=60).json()
    schemas, answers = document["components"]["schemas"], dict(_answer_schemas(document))
    routes = re.findall(r'"([A-Z]+ /v1/[^"]*)":', (_TYPES / "api.d.ts").read_text(encoding="utf-8"))
    assert routes
    lines = [
        f"interface Schemas {{ {json.dumps(name)}: {_typescript(each)} }}" for name, each in schemas.items()
    ]
    lines += [f'(answer: {_typescript(answers[route])}): Answers["{route}"] => answer;' for route in routes]
    (tmp_path / "check.ts").write_text("\n".join(lines), encoding="utf-8")

    files = [_TYPES / "api.d.ts", _TYPES / "pages.d.ts", "check.ts"]
    # Node may be in the virtual environment. `make test-js` installs it and tsc.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    checked = subprocess.run(
        [_HERE / "node_modules/.bin/tsc", "--noEmit", "--strict", "--lib", "es2023", *files],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr
