"""What each bid in Goofspiel brings about, and how its events change the state."""

from msgspec.structs import replace

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.goofspiel import events as ev
from turnlog.domain.games.goofspiel.state import Round, SecretBid, State
from turnlog.domain.refusals import IllegalAction


def turn_prize(state: State, chance: Chance) -> ev.PrizeTurned:
    forced = state.descending or len(state.prizes) == 1
    prize = state.prizes[-1] if forced else int(chance.card([str(each) for each in state.prizes]))
    return ev.PrizeTurned(state.round + 1, prize)


def bid(state: State, seat: int, card: int, chance: Chance) -> list[Event]:
    if card not in state.hands[seat]:
        raise IllegalAction("That card is not in your hand.")
    event = ev.BidMade(seat, card)
    return [event, *_if_all_have_bid(evolve(state, event), chance)]


def withdraw(state: State, seat: int, chance: Chance) -> list[Event]:
    event = ev.PlayerLeft(seat)
    after = evolve(state, event)
    return [event, _end(after)] if len(after.playing) == 1 else [event, *_if_all_have_bid(after, chance)]


def _if_all_have_bid(state: State, chance: Chance) -> list[Event]:
    if state.to_bid or state.prize is None:
        return []
    highest = max(card or 0 for card in state.bids)
    winner = state.bids.index(highest) if state.bids.count(highest) == 1 else None
    scores = tuple(score + state.prize * (seat == winner) for seat, score in enumerate(state.scores))
    shown = ev.BidsShown(state.prize, state.bids, winner, scores)
    after = evolve(state, shown)
    return [
        shown,
        turn_prize(after, chance) if after.prizes and after.round != after.last_round else _end(after),
    ]


def _end(state: State) -> ev.GameEnded:
    places = [1 + sum(state.scores[rival] > score for rival in state.playing) for score in state.scores]
    for earlier, seat in enumerate(state.out):
        places[seat] = len(places) - earlier
    return ev.GameEnded(tuple(places))


def evolve(state: State, event: Event) -> State:
    match event:
        case ev.PrizeTurned(round, prize):
            return replace(state, round=round, prize=prize, prizes=_without(state.prizes, prize))
        case ev.BidMade(seat, card):
            return replace(state, bids=_with_bid(state, seat, card))
        case ev.BidsShown(prize, bids, winner, scores):
            hands = tuple(map(_without, state.hands, bids))
            nobody, played = (None,) * len(bids), Round(prize, bids, winner)
            return replace(state, prize=None, hands=hands, bids=nobody, scores=scores, previous=played)
        case ev.PlayerLeft(seat):
            return replace(state, out=(*state.out, seat), bids=_with_bid(state, seat, None))
        case ev.TimeCalled(last_round):
            return replace(state, last_round=last_round)
        case ev.GameEnded(places):
            return replace(state, places=places)
    raise TypeError(f"Goofspiel has no event {event.type}.")


def _without(cards: tuple[int, ...], card: int | None) -> tuple[int, ...]:
    return tuple(each for each in cards if each != card)


def _with_bid(state: State, seat: int, card: SecretBid) -> tuple[SecretBid, ...]:
    return (*state.bids[:seat], card, *state.bids[seat + 1 :])
