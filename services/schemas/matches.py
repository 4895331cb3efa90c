"""What callers send to create a match, to play in it and to rule on it."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from turnlog.domain.chance import entropy_hash
from turnlog.domain.games.game import AnyGame
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.actions import SentAction
from turnlog.domain.match.terms import Terms, TimeControl
from turnlog.domain.refusals import Malformed
from turnlog.services.runtime.times import milliseconds
from turnlog.services.schemas.fields import Entropy, Json, Reason, Seconds, Version, Wait

Hex = Annotated[str, Meta(max_length=256)]
Small = Annotated[int, Meta(ge=0, le=100)]
Face = Annotated[int, Meta(ge=1, le=6)]
Card = Annotated[str, Meta(max_length=200)]
_RULING_FIELDS: dict[str, tuple[str, ...]] = {
    "to_version": ("rewind",),
    "as_of": ("pause",),
    "seat": ("forfeit", "add-time"),
    "seconds": ("add-time",),
    "places": ("set-result",),
}


class Clock(Struct, frozen=True, forbid_unknown_fields=True):
    move_seconds: Seconds = 0
    bank_seconds: Seconds = 0
    increment_seconds: Seconds = 0
    max_timeouts: Annotated[int, Meta(ge=1, le=1000)] = 3

    def control(self) -> TimeControl:
        return TimeControl(
            move_ms=milliseconds(self.move_seconds),
            bank_ms=milliseconds(self.bank_seconds),
            increment_ms=milliseconds(self.increment_seconds),
            max_timeouts=self.max_timeouts,
        )


class Fork(Struct, frozen=True, forbid_unknown_fields=True):
    match: Annotated[str, Meta(max_length=100, description="One that has ended.")]
    version: Annotated[Version, Meta(description="The last of a move, or the match's `start_version`.")]
    invite: Annotated[str, Meta(max_length=100)] | None = None


class NewScoresheet(Struct, frozen=True, forbid_unknown_fields=True):
    names: Annotated[list[Annotated[str, Meta(max_length=400)]], Meta(min_length=1, max_length=100)]
    chance: Annotated[
        Literal["typed", "fair"],
        Meta(description="You type the dice and cards in, or the server draws them."),
    ]


class GameAndStart(Struct, frozen=True, forbid_unknown_fields=True):
    """What is played, and from where. `from` implies the game, its options and its seats."""

    game: Annotated[str, Meta(max_length=100, examples=["bump-it-up", "shape-up"])] | None = None
    seats: Annotated[int, Meta(ge=1, le=100, examples=[3])] | None = None
    options: dict[str, Any] | None = None
    position: Annotated[Any, Meta(description="To start from, as `turnlog referee` takes it.")] = None
    fork: Fork | None = field(default=None, name="from")


class NewMatch(GameAndStart, frozen=True):
    scoresheet: NewScoresheet | None = None
    rated: bool = True
    private: bool = False
    listed: Annotated[
        bool, Meta(description="If false, the lobby leaves it out until it starts. Its id is the invitation.")
    ] = True
    spectator_delay_seconds: Seconds = 0
    clock: Clock | None = None
    absence_seconds: Wait = 1800
    join_seconds: Wait = 3600
    dispute_pause_seconds: Annotated[float, Meta(ge=0, le=24 * 3600)] = 0
    signed: Annotated[
        bool, Meta(description="Seats may join with a `key` and a `chain`, and sign their actions.")
    ] = False
    takebacks: Annotated[
        bool, Meta(description="A seat may ask to take its last move back. The match is unrated.")
    ] = False

    def terms(self, game: AnyGame, seats: int, options: dict[str, Any]) -> Terms:
        """Without the start and the scoresheet."""
        return Terms(
            game=game.id,
            rules_version=game.rules_version,
            seats=seats,
            options=options,
            rated=self.rated,
            private=self.private,
            spectator_delay_ms=milliseconds(self.spectator_delay_seconds),
            clock=self.clock.control() if self.clock else None,
            absence_ms=milliseconds(self.absence_seconds),
            join_ms=milliseconds(self.join_seconds),
            dispute_pause_ms=milliseconds(self.dispute_pause_seconds),
            signed=self.signed or UNSET,
            takebacks=self.takebacks or UNSET,
        )


class NewTableScoresheet(GameAndStart, frozen=True):
    """The game is by default the tournament's, if it is installed."""

    chance: Literal["typed", "fair"] = "typed"
    entrants: Annotated[
        list[Annotated[str, Meta(max_length=100)]] | None,
        Meta(description="In the order of play. By default as the table lists them."),
    ] = None


class ActionRequest(Struct, frozen=True, forbid_unknown_fields=True):
    action: Annotated[Json, Meta(description='One of the match\'s `legal`, or `{"type":"resign"}`.')]
    expected_version: Version | None = None
    link: Annotated[Hex, Meta(description="In a signed match, the next of the seat's chain.")] | None = None
    signature: Annotated[Hex, Meta(description="In a signed match, by the seat's key.")] | None = None
    seat: (
        Annotated[Small, Meta(description="In a scoresheet. By default the first that must act.")] | None
    ) = None
    dice: Annotated[list[Face], Meta(max_length=1000, description="Typed: the faces, in order.")] | None = (
        None
    )
    cards: Annotated[list[Card], Meta(max_length=1000, description="Typed: the ids, in order.")] | None = None
    receipt: Annotated[bool, Meta(description="Adds the server's signature on the new version's hash.")] = (
        False
    )

    def sent(self) -> SentAction:
        signed = _or_unset(self.link), _or_unset(self.signature)
        typed = tuple(self.dice or ()), tuple(self.cards or ())
        return SentAction(self.action, self.expected_version, *signed, self.seat, *typed)


class SeatRequest(Struct, frozen=True, forbid_unknown_fields=True):
    entropy: Entropy | None = None
    key: Annotated[Hex, Meta(description="In a signed match, the seat's Ed25519 public key.")] | None = None
    chain: (
        Annotated[Hex, Meta(description="In a signed match, the SHA-256 of the seat's first link.")] | None
    ) = None
    seat: Annotated[Small, Meta(description="In a match with a start, the seat to take.")] | None = None

    def command(self, player: str, bot: str | None, entrant: str | None) -> cmd.Join:
        entropy = entropy_hash(self.entropy) if self.entropy else None
        seat = UNSET if self.seat is None else self.seat
        return cmd.Join(player, entropy, bot, entrant, _or_unset(self.key), _or_unset(self.chain), seat)


def _or_unset(text: str | None) -> str | UnsetType:
    return UNSET if text is None else text


class Ruling(Struct, frozen=True, forbid_unknown_fields=True):
    type: cmd.RulingType
    reason: Reason
    dispute_id: Annotated[str, Meta(max_length=100)] | None = None
    dispute_ids: Annotated[list[Annotated[str, Meta(max_length=100)]], Meta(max_length=100)] | None = None
    """To settle several at once."""
    to_version: Version | None = None
    as_of: Annotated[datetime, Meta(tz=True)] | None = None
    seat: Small | None = None
    seconds: Seconds | None = None
    places: Annotated[list[Small], Meta(max_length=100)] | None = None

    @property
    def disputes(self) -> list[str]:
        named = [self.dispute_id, *(self.dispute_ids or ())]
        return [each for each in dict.fromkeys(named) if each is not None]

    def command(self, authority: cmd.Authority, approved: bool) -> cmd.Rule:
        """Its `reason_hash` is still empty, and it names no dispute yet."""
        for name, types in _RULING_FIELDS.items():
            if getattr(self, name) is not None and self.type not in types:
                raise Malformed(
                    f"`{name}` belongs to the ruling `{'` or `'.join(types)}`, not `{self.type}`."
                )
        return cmd.Rule(
            ruling=self.type,
            authority=authority,
            approved=approved,
            reason_hash="",
            to_version=self.to_version,
            as_of=None if self.as_of is None else milliseconds(self.as_of.timestamp()),
            seat=self.seat,
            ms=None if self.seconds is None else milliseconds(self.seconds),
            places=None if self.places is None else tuple(self.places),
        )
