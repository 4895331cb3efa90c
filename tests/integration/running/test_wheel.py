import subprocess
import sys
import zipfile

import httpx
from hatchling.builders.wheel import WheelBuilder

from tests.support.server import Server

LAYERS = ("domain", "infra", "projections", "services")


def test_the_wheel_holds_every_file_and_serves_outside_the_checkout(pytestconfig, settings, tmp_path):
    root, installed = pytestconfig.rootpath, tmp_path / "installed"
    (wheel,) = WheelBuilder(str(root)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
        archive.extractall(installed)

    sources = [path for layer in LAYERS for path in (root / layer).rglob("[!.]*") if path.is_file()]
    # Only the type checker reads these, so the wheel must not hold them.
    sources = [path for path in sources if not path.name.endswith((".d.ts", "tsconfig.json"))]
    expected = {f"turnlog/{path.relative_to(root)}" for path in sources if "__pycache__" not in path.parts}
    assert packed == expected | {"turnlog/__init__.py", "turnlog/__main__.py", "turnlog/py.typed"}

    with Server(settings, tmp_path, env={"PYTHONPATH": str(installed)}) as server:
        where = [sys.executable, "-c", "import turnlog.domain; print(turnlog.domain.__file__)"]
        assert subprocess.check_output(where, env=server.env, text=True).startswith(str(installed))
        server.start()
        for path in ("/readyz", "/", "/v1/leaderboards/bump-it-up"):
            assert httpx.get(server.url + path, timeout=30).status_code == 200, path
