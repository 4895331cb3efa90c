"""Sources of randomness for rolls, shuffles and draws. The rules see only `Chance`, never a seed."""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

SEED_BYTES = 32


class Chance(ABC):
    @abstractmethod
    def below(self, bound: int) -> int:
        """One of 0 to `bound` - 1, each as likely as the next."""

    def die(self) -> int:
        return self.below(6) + 1

    def card(self, left: Sequence[str]) -> str:
        """One of the cards left in a pile. A pile has no hidden order, so there is none to leak."""
        return left[self.below(len(left))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """The items in a new order, made by picking from what is left until one remains."""
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items[1:]] + left


class SimulatedChance(Chance):
    """Pseudo-random chance for simulations, tests and a bot's search. It cannot be verified."""

    def __init__(self, random: Random) -> None:
        self._random = random.random

    def below(self, bound: int) -> int:
        return int(self._random() * bound)


class NeedsChance(Exception):
    """The rules asked `NoChance` for a roll or a draw."""


class NoChance(Chance):
    """Raises `NeedsChance` on any draw, to find out whether an action is deterministic."""

    def below(self, bound: int) -> int:
        raise NeedsChance


class FairChance(Chance):
    """A match's chance: draw number `counter` depends on the key and that number alone."""

    def __init__(self, key: bytes, counter: int) -> None:
        self._key = key
        self._counter = counter

    def below(self, bound: int) -> int:
        self._counter += 1
        return derive(self._key, self._counter - 1, bound)


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def entropy_hash(entropy: str) -> str:
    return hashlib.sha256(entropy.encode()).hexdigest()


def chance_key(
    seed: bytes,
    match_id: str,
    entropy_hashes: Sequence[str | None],
    links: Sequence[str | None] | None = None,
) -> bytes:
    """Mix the server's seed with what each seat gave. A seat that gave nothing is an empty line.

    A signed match also has each seat's latest link.
    """
    title = "turnlog-chance-1" if links is None else "turnlog-chance-2"
    lines = [title, match_id, *(given or "" for given in (*entropy_hashes, *(links or ())))]
    return hmac.digest(seed, "\n".join(lines).encode(), "sha256")


def event_salt(seed: bytes, match_id: str, version: int) -> str:
    return hmac.digest(seed, f"turnlog-salt-2\n{match_id}\n{version}".encode(), "sha256")[:16].hex()


def block(key: bytes, counter: int, attempt: int = 0) -> bytes:
    return hmac.digest(key, f"{counter}:{attempt}".encode(), "sha256")


def derive(key: bytes, counter: int, bound: int) -> int:
    """Rejection sampling: the first number in the counter's block that has no modulo bias, modulo `bound`.

    For a die that is the first byte below 252, since 252 to 255 would favour the faces 1 to 4.
    """
    width = max(1, ((bound - 1).bit_length() + 7) // 8)
    span: int = 256**width
    fair = span - span % bound
    attempt = 0
    while True:
        stream = block(key, counter, attempt)
        for start in range(0, len(stream) - width + 1, width):
            number = int.from_bytes(stream[start : start + width])
            if number < fair:
                return number % bound
        attempt += 1
