"""Goofspiel as the engine takes it."""

from collections.abc import Mapping, Sequence
from math import prod
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.game import Action, Game, parse
from turnlog.domain.games.goofspiel import bot, rules
from turnlog.domain.games.goofspiel import events as ev
from turnlog.domain.games.goofspiel.picture import picture
from turnlog.domain.games.goofspiel.state import Bid, State
from turnlog.domain.refusals import Malformed


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    cards: Annotated[int, Meta(ge=2, le=13)] = 13
    prizes: Literal["random", "descending"] = "random"
    max_rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None


class Goofspiel(Game[State]):
    id = "goofspiel"
    name = "Goofspiel"
    rules_version = 1
    min_seats = 2
    max_seats = 4
    actions = (Bid,)
    events = ev.EVENTS

    def options(self, given: Mapping[str, Any], seats: int) -> dict[str, Any]:
        return asdict(parse(given, Options))

    def is_standard(self, options: Mapping[str, Any]) -> bool:
        return replace(parse(options, Options), max_rounds=None) == Options()

    def initial(self, options: Mapping[str, Any], seats: int) -> State:
        given = parse(options, Options)
        cards = tuple(range(1, given.cards + 1))
        return State(
            hands=(cards,) * seats,
            bids=(None,) * seats,
            scores=(0,) * seats,
            prizes=cards,
            descending=given.prizes == "descending",
            last_round=given.max_rounds,
        )

    def setup(self, state: State, chance: Chance) -> list[Event]:
        return [rules.turn_prize(state, chance)]

    def to_act(self, state: State) -> tuple[int, ...]:
        return state.to_bid

    def legal_actions(self, state: State, seat: int) -> Sequence[Action]:
        """The lowest card first, which makes it a clock's default."""
        return [Bid(card) for card in state.hands[seat]]

    def decide(self, state: State, seat: int, action: Action, chance: Chance) -> list[Event]:
        assert isinstance(action, Bid)
        return rules.bid(state, seat, action.card, chance)

    def withdraw(self, state: State, seat: int, chance: Chance) -> list[Event]:
        return rules.withdraw(state, seat, chance)

    def call_time(self, state: State) -> list[Event]:
        return [ev.TimeCalled(state.round)]

    def evolve(self, state: State, event: Event) -> State:
        return rules.evolve(state, event)

    def progress(self, state: State) -> tuple[int, ...]:
        return state.scores

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def state_seen_by(self, state: State, seat: int | None) -> State:
        bids = tuple(
            card if card is None or number == seat else True for number, card in enumerate(state.bids)
        )
        return replace(state, bids=bids)

    def event_seen_by(self, event: Event, seat: int | None) -> Event:
        return replace(event, card=True) if isinstance(event, ev.BidMade) and event.seat != seat else event

    def imagine_state(self, seen: State, seat: int | None, chance: Chance) -> State:
        bids = tuple(
            hand[chance.below(len(hand))] if card is True else card
            for card, hand in zip(seen.bids, seen.hands, strict=True)
        )
        return replace(seen, bids=bids)

    def shows_hands(self, event: Event) -> bool:
        return isinstance(event, ev.BidsShown)

    def suggest_action(self, seen: State, seat: int, random: Random) -> Action:
        return bot.suggest(seen, seat, random)

    def evaluate(self, state: State, seat: int) -> float:
        """The lead, counting a card in hand as half of its number and an open bid by its odds."""

        def worth(each: int) -> float:
            card, rivals = state.bids[each] or 0, [other for other in state.playing if other != each]
            odds = (
                prod(sum(c < card for c in state.hands[other]) / len(state.hands[other]) for other in rivals)
                if card
                else 0
            )
            return state.scores[each] + odds * (state.prize or 0) + (sum(state.hands[each]) - card) / 2

        return worth(seat) - max((worth(other) for other in state.playing if other != seat), default=0)

    def describe(self, event: Event, names: Sequence[str]) -> str:
        match event:
            case ev.PrizeTurned(round, prize):
                return f"Round {round}: the prize is {prize}."
            case ev.BidMade(seat, card):
                return f"{names[seat]} bids{'' if card is True else f' {card}'} in secret."
            case ev.BidsShown(prize, bids, winner):
                shown = ", ".join(f"{names[seat]} {card}" for seat, card in enumerate(bids) if card)
                taker = "the highest is shared, so nobody" if winner is None else names[winner]
                return f"The bids are {shown}: {taker} takes the {prize}."
            case ev.PlayerLeft(seat):
                return f"{names[seat]} leaves."
            case ev.TimeCalled(last_round):
                return f"Round {last_round} is the last."
            case ev.GameEnded(places):
                first = [name for name, place in zip(names, places, strict=False) if place == 1]
                return f"{' and '.join(first)} {'wins' if len(first) == 1 else 'share the win'}."
        return super().describe(event, names)

    def describe_action(self, action: Action, names: Sequence[str]) -> str:
        assert isinstance(action, Bid)
        return f"bid the {action.card}"

    picture = staticmethod(picture)

    def draw(self, state: State, names: Sequence[str]) -> str:
        lines = [f"Prize {state.prize or '-'}, then {' '.join(map(str, state.prizes)) or 'none'}"]
        for seat, (hand, card) in enumerate(zip(state.hands, state.bids, strict=True)):
            bid = (
                "left"
                if seat in state.out
                else "no bid"
                if card is None
                else f"bids {'?' if card is True else card}"
            )
            lines.append(
                f"{names[seat]}: {state.scores[seat]} points, {bid}, holds {' '.join(map(str, hand))}"
            )
        return "\n".join(lines)

    def from_position(self, position: Any, options: Mapping[str, Any]) -> State:
        """Takes `prize`, the `prizes` to come, `hands`, `bids` and `scores`, with no bid hidden."""
        read, given = parse(position, State), parse(options, Options)
        if any(isinstance(card, bool) for card in read.bids):
            raise Malformed("A position to play from shows every bid.")
        state = replace(
            read,
            hands=tuple(tuple(sorted(hand)) for hand in read.hands),
            prizes=tuple(sorted(read.prizes)),
            descending=given.prizes == "descending" if "prizes" in options else read.descending,
            round=1,
            last_round=given.max_rounds,
            previous=None,
            places=None,
        )
        if faults := self.violations(state):
            raise Malformed(faults[0])
        return state

    def violations(self, state: State) -> list[str]:
        seats = len(state.hands)
        if not (self.min_seats <= seats <= self.max_seats and len(state.bids) == len(state.scores) == seats):
            return ["Goofspiel is for 2 to 4 players, each with a hand, a bid and a score."]
        piles = (*state.hands, (*state.prizes, *([] if state.prize is None else [state.prize])))
        invariants = {
            "Cards are from 1 to 13, and none is in one pile twice.": all(
                len(set(pile)) == len(pile) and all(1 <= card <= 13 for card in pile) for pile in piles
            ),
            "A score is from 0 to 91.": all(0 <= score <= 91 for score in state.scores),
            "Only a seat can have left, and only once.": len(state.out) + len(state.playing) == seats,
            "A bid is a card in the hand of a seat that is playing.": all(
                card is None or (card in state.hands[seat] and seat not in state.out)
                for seat, card in enumerate(state.bids)
            ),
        }
        if state.places is None:
            invariants |= {
                "Two seats are playing, and one has yet to bid for the prize.": len(state.playing) > 1
                and bool(state.to_bid),
                "Each hand has a card for every prize.": all(
                    len(state.hands[seat]) >= len(piles[-1]) for seat in state.playing
                ),
            }
        return [rule for rule, holds in invariants.items() if not holds]
