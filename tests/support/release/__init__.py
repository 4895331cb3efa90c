"""What a release offers and stores: how each part is frozen, and compared with today's code."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parents[2] / "fixtures"
RELEASES = sorted(FIXTURES.glob("release-*"))


def frozen(release, name):
    return json.loads((release / f"{name}.json").read_bytes())
