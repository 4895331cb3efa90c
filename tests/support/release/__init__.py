"""What a release offers and stores: how each part is frozen, and compared with today's code."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parents[2] / "fixtures"
RELEASES = sorted(FIXTURES.glob("release-*"))


def frozen(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def cut_to(old, new, sentences=("text",)):
    """`new` without the fields that `old` lacks, and with `old`'s sentences, which may be improved."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {
            key: old[key] if key in sentences else cut_to(old[key], new[key], sentences)
            for key in old
            if key in new
        }
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(was, now, sentences) for was, now in zip(old, new, strict=True)]
    return new
