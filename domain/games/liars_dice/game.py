"""Liar's Dice as the engine takes it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.game import Action, Game, parse
from turnlog.domain.games.liars_dice import bot, rules, texts
from turnlog.domain.games.liars_dice import events as ev
from turnlog.domain.games.liars_dice.picture import picture
from turnlog.domain.games.liars_dice.state import Challenge, Hands, Raise, State
from turnlog.domain.refusals import Malformed


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    dice: Annotated[int, Meta(ge=1, le=6)] = 5
    wild_ones: bool = True
    max_rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None


def _seen_by(hands: Hands, seat: int | None) -> Hands:
    """An empty hand is no secret."""
    return tuple(hand if number == seat or hand == () else None for number, hand in enumerate(hands))


class LiarsDice(Game[State]):
    id = "liars-dice"
    name = "Liar's Dice"
    rules_version = 1
    min_seats = 2
    max_seats = 6
    actions = (Raise, Challenge)
    events = ev.EVENTS

    def options(self, given: Mapping[str, Any], seats: int) -> dict[str, Any]:
        return asdict(parse(given, Options))

    def is_standard(self, options: Mapping[str, Any]) -> bool:
        return replace(parse(options, Options), max_rounds=None) == Options()

    def initial(self, options: Mapping[str, Any], seats: int) -> State:
        given = parse(options, Options)
        counts = (given.dice,) * seats
        return State(
            hands=((),) * seats, counts=counts, wild_ones=given.wild_ones, last_round=given.max_rounds
        )

    def setup(self, state: State, chance: Chance) -> list[Event]:
        return [rules.roll(state, 0, chance)]

    def to_act(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal_actions(self, state: State, seat: int) -> Sequence[Action]:
        return rules.legal_actions(state)

    def default_action(self, state: State, seat: int) -> Action:
        return Challenge() if state.bid else Raise(1, state.faces[0])

    def decide(self, state: State, seat: int, action: Action, chance: Chance) -> list[Event]:
        if isinstance(action, Raise):
            return rules.raise_bid(state, seat, action)
        return rules.challenge(state, seat, chance)

    def withdraw(self, state: State, seat: int, chance: Chance) -> list[Event]:
        return rules.withdraw(state, seat, chance)

    def call_time(self, state: State) -> list[Event]:
        return [ev.TimeCalled(state.round)]

    def evolve(self, state: State, event: Event) -> State:
        return rules.evolve(state, event)

    def progress(self, state: State) -> tuple[int, ...]:
        return state.counts

    def withdrawn(self, state: State) -> Sequence[int]:
        return state.gone

    def knocked_out(self, state: State) -> Sequence[int]:
        return state.gone

    def state_seen_by(self, state: State, seat: int | None) -> State:
        """Nobody has the turn while the hands lie open."""
        return state if state.turn is None else replace(state, hands=_seen_by(state.hands, seat))

    def event_seen_by(self, event: Event, seat: int | None) -> Event:
        return (
            replace(event, hands=_seen_by(event.hands, seat)) if isinstance(event, ev.DiceRolled) else event
        )

    def imagine_state(self, seen: State, seat: int | None, chance: Chance) -> State:
        hands = tuple(
            tuple(sorted(chance.die() for _ in range(count))) if hand is None else hand
            for hand, count in zip(seen.hands, seen.counts, strict=True)
        )
        return replace(seen, hands=hands)

    def shows_hands(self, event: Event) -> bool:
        return isinstance(event, ev.BidChallenged) or (isinstance(event, ev.PlayerLeft) and bool(event.hands))

    def suggest_action(self, seen: State, seat: int, random: Random) -> Action:
        return bot.suggest(seen, seat, random)

    def evaluate(self, state: State, seat: int) -> float:
        """The lead in dice. A bid that stands costs its bidder a die if it is false."""
        lead, bid = super().evaluate(state, seat), state.bid
        if bid is None or bid.seat != seat:
            return lead
        return lead - 2 * (1 - bot.chance_holds(state, seat, bid.quantity, bid.face))

    def describe(self, event: Event, names: Sequence[str]) -> str:
        return texts.describe(event, names)

    def describe_action(self, action: Action, names: Sequence[str]) -> str:
        return (
            f"bid {texts.claim(action.quantity, action.face)}"
            if isinstance(action, Raise)
            else "challenge the bid"
        )

    picture = staticmethod(picture)

    def draw(self, state: State, names: Sequence[str]) -> str:
        return texts.draw(state, names)

    def from_position(self, position: Any, options: Mapping[str, Any]) -> State:
        """Takes `hands`, `bid` and `turn`, with no hand hidden. Rounds count afresh."""
        if not isinstance(position, dict):
            raise Malformed("A position is an object with `hands`, `bid` and `turn`.")
        read, given = parse({"counts": ()} | position, State), parse(options, Options)
        if None in read.hands:
            raise Malformed("A position to play from shows every hand.")
        hands = tuple(tuple(sorted(hand or ())) for hand in read.hands)
        counts = tuple(map(len, hands))
        if read.counts not in ((), counts):
            raise Malformed("`counts` must be the size of each hand.")
        gone = read.gone or tuple(seat for seat, count in enumerate(counts) if not count)
        wild_ones = read.wild_ones if "wild_ones" not in options else given.wild_ones
        state = State(
            hands=hands,
            counts=counts,
            bid=read.bid,
            turn=read.turn,
            round=1,
            wild_ones=wild_ones,
            last_round=given.max_rounds,
            gone=gone,
        )
        if faults := self.violations(state):
            raise Malformed(faults[0])
        return state

    def violations(self, state: State) -> list[str]:
        bid, playing = state.bid, state.playing
        invariants = {
            "Liar's Dice is for 2 to 6 players.": self.min_seats <= len(state.counts) <= self.max_seats,
            "A hand has up to 6 dice, each from 1 to 6.": all(
                len(hand or ()) <= 6 and all(1 <= die <= 6 for die in hand or ()) for hand in state.hands
            ),
            "Exactly the seats with no dice are out.": sorted((*state.gone, *playing))
            == [*range(len(state.counts))],
        }
        if state.places is None:
            invariants |= {
                "Two seats have dice, and one of them has the turn.": len(playing) > 1
                and state.turn in playing,
                "The bid is one that another seat with dice could make.": bid is None
                or (
                    bid.seat in playing
                    and bid.seat != state.turn
                    and bid.face in state.faces
                    and 1 <= bid.quantity <= sum(state.counts)
                ),
            }
        return [rule for rule, holds in invariants.items() if not holds]
