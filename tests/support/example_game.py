"""The third-party game in `examples/pig`."""

import os
import sys
import tomllib
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "pig"


@cache
def import_pig(folder=EXAMPLE, name="example_pig"):
    """The game's module, without registering the game."""
    (source,) = [*folder.glob("turnlog_pig.py"), *folder.glob("turnlog_pig/__init__.py")]
    spec = spec_from_file_location(name, source)
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def install_pig(folder, source=EXAMPLE):
    """Leaves it as an installer would, with its entry points listed. Gives the environment that finds it."""
    project = tomllib.loads((source / "pyproject.toml").read_text())["project"]
    metadata = folder / "turnlog_pig-1.0.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: 1.0.0\n")
    with (metadata / "entry_points.txt").open("w") as listing:
        for group, points in project["entry-points"].items():
            listing.writelines([f"[{group}]\n", *(f"{name} = {value}\n" for name, value in points.items())])
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(source)])}
