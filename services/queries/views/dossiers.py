"""Disputes and dossiers as callers get them."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from turnlog.domain.match.terms import Table
from turnlog.services.queries.views.matches import EventView, MatchView
from turnlog.services.queries.views.talk import Message
from turnlog.services.schemas.fields import Json


class DisputeView(Struct, frozen=True, kw_only=True):
    id: str
    match_id: str
    game: str
    table: Table | None
    seat: int
    player_id: str | None
    name: str | None
    version: int
    move: int | None
    """Null if it is about something other than a move."""
    about: str
    """Such as "move 12", or "the match as a whole"."""
    reason: str | None
    """Null once erased."""
    raised_at: datetime
    open: bool


Signed = Literal["signed", "unvouched", "unsigned"]


class Sent(Struct, frozen=True):
    by: str
    seat: int | None
    name: str | None
    at: datetime
    command: Json
    thought_seconds: float
    """Since the command before it."""
    signed: Signed | None
    """Of a seat's action: `signed` by the key that it joined with or one vouched for, `unvouched` once its
    key was replaced without the old one, or `unsigned`. Null for any other command."""


class Step(Struct, frozen=True):
    event: EventView
    rule: str


class DrawView(Struct, frozen=True):
    """The outcome is the block's first fair number, modulo the bound. A die shows the outcome plus 1."""

    counter: int
    bound: int
    outcome: int
    block: str | None
    """Null until the seed is revealed: not even an arbiter sees it sooner."""


class Derivation(Struct, frozen=True):
    commitment: str
    entropy_hashes: tuple[str | None, ...]
    seed: str | None
    key: str | None
    draws: list[DrawView]


class RefusedView(Struct, frozen=True):
    player_id: str
    seat: int | None
    at: datetime
    version: int
    command: str
    problem: str
    detail: str


class Dossier(Struct, frozen=True, kw_only=True):
    version: int
    move: int | None
    disputes: list[DisputeView]
    """Those about this command."""
    sent: Sent
    before: MatchView | None
    """With the clocks, and in `legal` what else could have been played. Null before the creation."""
    after: MatchView
    steps: list[Step]
    chance: Derivation
    refused: list[RefusedView]
    """A player gets only their own."""
    talk: list[Message]
    """What was said in the players' room around that time."""
    rewind_to: int | None
    """The `to_version` that takes this command back, if one does."""
    rewind_voids: int
    """How many moves that rewind would void."""
    now: MatchView


class DisputeQueue(Struct, frozen=True):
    disputes: list[DisputeView]
    next: str | None
