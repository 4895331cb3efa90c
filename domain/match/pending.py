"""A match command while it is being decided, and the steps that several commands share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec import Struct, UnsetType

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance, FairChance, chance_key, event_salt
from turnlog.domain.match import events as ev
from turnlog.domain.match.evolve import Recall
from turnlog.domain.match.state import Match
from turnlog.domain.match.typed_chance import ChanceNeeded, Step, with_typed_chance
from turnlog.domain.refusals import Conflict, Malformed


class Context(Struct, frozen=True):
    """All that a decision may depend on besides the match and the command."""

    by: str
    now: int
    seed: bytes | None
    """The seed behind the match's commitment. A verifier lacks it until the reveal, and gives `chance`."""
    recall: Recall
    chance: Chance | None = None
    earlier_seeds: Sequence[bytes] = ()
    """Those behind the match's `earlier_commitments`."""
    salt: Callable[[int], str] | None = None
    """Stands in for the seed's salts, as `chance` does for its draws."""


class PendingCommand(Chance):
    """A command being decided, with its events so far. It is also the game's `Chance`, to log each draw."""

    def __init__(self, match: Match, context: Context) -> None:
        self.match = match
        self.context = context
        self.events: list[Event] = []
        self.draws: list[tuple[int, int]] = []
        self.play = match.play
        self.entropy = list(match.entropy)
        self.signing = match.signing
        self._chance = context.chance
        self._typed: tuple[Sequence[int], Sequence[str]] | None = None

    def type_in(self, dice: Sequence[int] | UnsetType, cards: Sequence[str] | UnsetType) -> None:
        """Take the dice and cards that a scorer's command gives."""
        if (dice or cards) and not self.match.terms.typed_chance:
            raise Malformed("The server rolls for this scoresheet, so it takes no `dice` or `cards`.")
        self._typed = dice or (), cards or ()

    def play_step(self, step: Step) -> None:
        """Add the events of one of the game's decisions, made with the match's kind of chance."""
        if not self.match.terms.typed_chance:
            return self.add_game_events(step(self))
        try:
            return self.add_game_events(with_typed_chance(step, *(self._typed or ())))
        except ChanceNeeded:
            if self._typed:
                raise
            raise Conflict("That takes a roll or a draw at the table, so the scorer must enter it.") from None

    def below(self, bound: int) -> int:
        if self._chance is None:
            links = self.signing.links if self.signing else None
            key = chance_key(self._seed(), self.match.id, self.entropy, links)
            self._chance = FairChance(key, self.match.counter)
        outcome = self._chance.below(bound)
        self.draws.append((bound, outcome))
        return outcome

    def salt(self, version: int) -> str:
        return (
            self.context.salt(version)
            if self.context.salt
            else event_salt(self._seed(), self.match.id, version)
        )

    def _seed(self) -> bytes:
        if self.context.seed is None:
            raise LookupError("This command needs the match's seed.")
        return self.context.seed

    def add(self, *events: Event) -> None:
        for event in events:
            self.events.append(event)
            if self.signing:
                version = self.match.version + len(self.events)
                self.signing = self.signing.after_event(event, version, self.match.out)

    def add_game_events(self, events: Iterable[Event]) -> None:
        """Add a game's events, and the match's end if they bring it."""
        game = self.match.game
        for event in events:
            self.events.append(event)
            self.play = game.evolve(self.play, event)
        if (places := game.places(self.play)) is not None:
            self.end(ev.MatchFinished(places))

    def end(self, ending: ev.MatchFinished | ev.MatchVoided) -> None:
        self.add(ending)
        self.reveal()

    def reveal(self) -> None:
        if not self.match.revealed:
            if len(self.context.earlier_seeds) != len(self.match.earlier_commitments):
                raise LookupError("This command needs the match's earlier seeds.")
            self.add(*(ev.SeedRevealed(seed.hex()) for seed in (*self.context.earlier_seeds, self._seed())))

    def start(self, without: Iterable[int]) -> None:
        self.add(ev.MatchStarted())
        game = self.match.game
        if not self.match.terms.start:
            self.add_game_events(game.setup(self.play, self))
        gone = game.withdrawn(self.play) if self.match.terms.start else ()
        for seat in without:
            if seat not in gone:
                self.withdraw(seat)

    def withdraw(self, seat: int) -> None:
        if self.match.game.places(self.play) is None:
            self.play_step(lambda chance: self.match.game.withdraw(self.play, seat, chance))

    def resign(self, seat: int, leaving: ev.SeatForfeited | None = None) -> None:
        """A seat leaves of its own accord. That calls off a casual match that has not started."""
        match = self.match
        if match.ended:
            raise Conflict(f"The match is {match.status}.")
        if seat in match.out:
            raise Conflict("You have left this match already.")
        if match.start_version or match.terms.table:
            self.leave(leaving or ev.SeatResigned(seat))
        else:
            self.add(leaving or ev.SeatResigned(seat))
            self.void("called-off")

    def leave(self, leaving: ev.SeatResigned | ev.SeatForfeited) -> None:
        """A seat resigns or forfeits. Before the start, the others play without it once all are there."""
        match = self.match
        self.add(leaving)
        if match.start_version:
            self.withdraw(leaving.seat)
        elif match.status == "open":
            self.start_if_ready(match.players, (*match.out, leaving.seat))

    def start_if_ready(self, players: tuple[str | None, ...], out: tuple[int, ...]) -> None:
        if len(out) == len(players):
            self.void("unfilled")
        elif all(player or seat in out for seat, player in enumerate(players)):
            # With nobody to play against, the set-up decides nothing, so a last seat need not get ready.
            awaited = self.signing and self.signing.awaited and len(players) - len(out) > 1
            if not awaited:
                self.start(without=out)

    def void(self, why: Literal["unfilled", "called-off", "ruling"]) -> None:
        self.end(ev.MatchVoided(why))
