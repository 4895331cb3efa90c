"""What a signed match knows of its seats' keys and chains. No rewind takes any of it back."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from turnlog.domain.chain import Event
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev


class SeatSigning(Struct, frozen=True, kw_only=True, gc=False):
    key: str | None = None
    vouched: bool = True
    """False once the key has been replaced without the old one's signature."""
    tip: str | None = None
    """The SHA-256 of the next link. None for a seat that has no chain."""
    link: str | None = None
    """The latest, which is mixed into every draw."""
    ready: bool = False
    """Whether it has given the first link of its chain."""
    chain_due: bool = False
    last_expected: int = 0
    """The `expected_version` of its last action. The next is above it, so none can be replayed."""

    @property
    def awaited(self) -> bool:
        return self.chain_due or (self.tip is not None and not self.ready)


class Signing(Struct, frozen=True, kw_only=True):
    seats: tuple[SeatSigning, ...]
    held: tuple[tuple[int, str], ...] = ()
    """Every key and chain that a seat has had."""
    last_mover: int | None = None
    """The seat that sent the last game action, unless there has been a rewind since."""
    seed_version: int = 0
    """Of the last new seed. Every earlier version is stale."""
    chains_version: int = 0
    """Of the last seat or chain that was added. A first link is given on no earlier version."""
    awaited: tuple[int, ...] = ()
    """The seats that have yet to give a chain or its first link. There is no play until they have."""

    @property
    def links(self) -> list[str | None]:
        return [seat.link for seat in self.seats]

    @property
    def chain_due(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.chain_due)

    def link_due(self, to_act: Sequence[int]) -> tuple[int, ...]:
        """The seats whose next game action carries a link. One link serves a seat's whole run of actions."""
        running = self.last_mover if all(seat == self.last_mover for seat in to_act) else None
        return tuple(number for number, seat in enumerate(self.seats) if seat.tip and number != running)

    def after_action(self, seat: int, command: cmd.Act | cmd.SeatAct) -> "Signing":
        own = self.seats[seat]
        if command.expected_version is not UNSET:
            own = replace(own, last_expected=command.expected_version)
        if command.link is not UNSET:
            own = replace(own, tip=command.link, link=command.link)
        return replace(
            self,
            seats=(*self.seats[:seat], own, *self.seats[seat + 1 :]),
            last_mover=seat if isinstance(command, cmd.Act) else self.last_mover,
        )

    def after_event(self, event: Event, version: int, out: Sequence[int]) -> "Signing":
        """`out` are the seats that have left."""
        match event:
            case ev.SeatTaken(seat):
                key, chain = event.key or None, event.chain or None
                signing = self._holding(seat, key, chain)._with_seat(seat, key=key, tip=chain)
                return replace(signing, chains_version=version)
            case ev.ChainCommitted(seat, chain):
                signing = self._holding(seat, chain)._with_seat(seat, tip=chain, chain_due=False)
                return replace(signing, chains_version=version)
            case ev.SeatReady(seat):
                return self._with_seat(seat, ready=True)
            case ev.KeyReplaced(seat, key, vouched):
                vouched = vouched and self.seats[seat].vouched
                return self._holding(seat, key)._with_seat(seat, key=key, vouched=vouched, tip=None)
            case ev.ChainLapsed(seat) | ev.SeatResigned(seat) | ev.SeatForfeited(seat) if (
                seat in self.awaited
            ):
                return self._with_seat(seat, tip=None, chain_due=False)
            case ev.MatchRewound():
                return replace(self, last_mover=None)
            case ev.SeedCommitted():
                signing = replace(self, seed_version=version)
                for seat, own in enumerate(self.seats):
                    due = own.key is not None and seat not in out
                    signing = signing._with_seat(seat, tip=None, ready=False, chain_due=due)
                return signing
        return self

    def _holding(self, seat: int, *values: str | None) -> "Signing":
        return replace(self, held=(*self.held, *((seat, value) for value in values if value)))

    def _with_seat(self, seat: int, **changes: Any) -> "Signing":
        seats = (*self.seats[:seat], replace(self.seats[seat], **changes), *self.seats[seat + 1 :])
        return replace(self, seats=seats, awaited=tuple(n for n, each in enumerate(seats) if each.awaited))
