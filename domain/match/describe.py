"""A match's events in plain words. Sentences are made on reading, so the log holds no names."""

from collections.abc import Sequence

from turnlog.domain.chain import Event
from turnlog.domain.games.game import AnyGame
from turnlog.domain.match import events as ev
from turnlog.domain.match.numbering import Numbering
from turnlog.domain.text import duration, ordinal

_FORFEITS = {
    "no-show": "did not come, and forfeits",
    "absence": "stayed away too long, and forfeits",
    "timeouts": "has run out of time too often, and forfeits",
    "ruling": "is forfeited by the ruling",
    "left": "has left, and forfeits",
}
_VOIDS = {
    "unfilled": "its seats were not filled in time",
    "called-off": "it was called off",
    "ruling": "by ruling",
}
_ARBITERS = {
    "admin": "The admin",
    "staff": "An arbiter of the tournament",
    "tournament": "The tournament's staff",
}
_RULINGS = {
    "uphold": "play stands",
    "rewind": "rewind",
    "pause": "pause",
    "resume": "resume",
    "add-time": "add time",
    "forfeit": "forfeit a seat",
    "set-result": "set the result",
    "void": "void the match",
    "call-time": "time is called",
}
_NEVER_VOIDED = (
    "dispute-",
    "ruling-",
    "seed-",
    "match-rewound",
    "seat-ready",
    "seat-key",
    "seat-chain",
    "seat-code",
    "seat-takeback",
)
_RULES = {
    "seat-ready": "Once every seat has committed to its chain, each gives its first link. Then play starts.",
    "seat-key": "A seat may replace its key, with the old key's signature or without. That ends its chain.",
    "seat-chain": "After a new seed, each seat with a key commits to a new chain, or goes on with none.",
    "seat-code": "A code from the admin signs in as the player, so the table is told of it.",
    "seat-takeback": "A seat may take its last move back if every other person accepts. Bots are not asked.",
    "match-": "A match starts when its seats are full, and ends by its game's rules or by a ruling.",
    "seat-": "A player has one seat. Resigning or forfeiting it takes the lowest place still open.",
    "seed-": "The server commits to a seed before any roll, and reveals it at every kind of ending.",
    "clock-": "A seat's clock runs while it must act. Timeouts play the default action, until one forfeits.",
    "dispute-": "A seated player may dispute any move, with one dispute open at a time.",
    "ruling-": "The admin, or the staff of the match's own tournament, may rule, giving a reason.",
}


def seat_name(seat: int) -> str:
    """The placeholder name of a player who has not come, or whose name was erased or left out."""
    return f"Seat {seat}"


def position_name(numbering: Numbering, version: int) -> str:
    """Where play stood at a version."""
    return f"the end of move {move}" if (move := numbering.count_at(version)) else "the start"


def subject_name(numbering: Numbering, version: int) -> str:
    """What a dispute of a version is about. Version 1 stands for the whole match."""
    if version <= 1:
        return "the match as a whole"
    if move := numbering.move_of(version):
        return f"move {move}"
    return f"what followed move {move}" if (move := numbering.count_at(version)) else "the start"


def describe(
    game: AnyGame, event: Event, names: Sequence[str], numbering: Numbering, *, typed: bool = False
) -> str:
    """With `typed`, the dice are a scorer's, and the seed decides nothing."""
    if event.type not in ev.ENGINE_EVENTS:
        return game.describe(event, names)
    match event:
        case ev.MatchCreated(_, terms) if terms.scoresheet:
            dice = "The dice and cards are the scorer's word" if typed else "The server rolls the dice"
            return f"A scoresheet of {game.name} opens for {terms.seats} players. {dice}."
        case ev.MatchCreated(_, terms) if terms.start:
            return f"A match of {game.name} opens for {terms.seats} players, from a given position."
        case ev.SeedRevealed() if typed:
            return "The scoresheet is closed."
        case ev.SeedCommitted(_, why) if typed:
            return f"The scoresheet was {why}."
        case ev.MatchCreated(_, terms):
            return f"A match of {game.name} opens for {terms.seats} players, and the server seals its dice."
        case ev.SeatTaken(seat, _, entropy_hash):
            return f"{names[seat]} sits down{', and helps to mix the dice' if entropy_hash else ''}."
        case ev.SeatReady(seat):
            return f"{names[seat]} is ready."
        case ev.KeyReplaced(seat, _, True):
            return f"{names[seat]} signs with a new key, which the old one vouches for."
        case ev.KeyReplaced(seat):
            return f"{names[seat]} goes on from another device. The old one did not vouch for it."
        case ev.ChainCommitted(seat):
            return f"{names[seat]} takes a new share in the dice."
        case ev.ChainLapsed(seat):
            return f"{names[seat]} did not answer in time, and goes on with no share in the dice."
        case ev.CodeIssued(seat):
            return f"The admin has issued a code that signs in as {names[seat]}."
        case ev.TakebackAsked(seat, to_version, awaited):
            move = numbering.count_at(to_version) + 1
            return f"{names[seat]} {'asks to take' if awaited else 'takes'} back move {move}."
        case ev.TakebackAccepted(seat):
            return f"{names[seat]} agrees to the takeback."
        case ev.TakebackDeclined(seat, withdrawn):
            return f"{names[seat]} {'no longer asks for' if withdrawn else 'declines'} the takeback."
        case ev.MatchStarted():
            return "The match starts."
        case ev.SeatResigned(seat):
            return f"{names[seat]} resigns."
        case ev.SeatForfeited(seat, why):
            return f"{names[seat]} {_FORFEITS[why]}."
        case ev.MatchFinished(places, by_ruling):
            order = sorted(range(len(places)), key=places.__getitem__)
            told = ", ".join(f"{names[seat]} {ordinal(places[seat])}" for seat in order)
            return f"{'The result is set' if by_ruling else 'The match is over'}: {told}."
        case ev.MatchVoided(why):
            return f"The match is void: {_VOIDS[why]}."
        case ev.MatchPaused(until):
            return "The match is paused." if until is None else "The match waits for an arbiter."
        case ev.MatchResumed():
            return "The match goes on."
        case ev.MatchRewound(to_version):
            return (
                f"Play goes back to {position_name(numbering, to_version)}, and the moves since are voided."
            )
        case ev.SeedRevealed():
            return "The server unseals its dice, so that anyone can check every roll."
        case ev.SeedCommitted(_, why):
            return f"The match was {why}, so the server seals new dice."
        case ev.EntropyAdded(seat):
            return f"{names[seat]} helps to mix the new dice."
        case ev.ClockExpired(seat, count):
            return f"{names[seat]} runs out of time, for the {ordinal(count)} time."
        case ev.ClockCredited(ms):
            return f"The server was down, and gives back {duration(ms)}."
        case ev.ClockExtended(seat, ms):
            return f"{names[seat]} is given {duration(ms)} more."
        case ev.DisputeRaised(_, seat, version):
            return f"{names[seat]} calls the arbiter about {subject_name(numbering, version)}."
        case ev.RulingMade(ruling, _, authority):
            return f"{_ARBITERS[authority]} rules: {_RULINGS[ruling]}."
    raise TypeError(f"{event.type} has no sentence.")


def rule_behind(game: AnyGame, event: Event) -> str:
    return next(
        (rule for prefix, rule in _RULES.items() if event.type.startswith(prefix)), None
    ) or game.rule(event)


def is_play(event_type: str) -> bool:
    """Whether a rewind across such an event voids it. Disputes, rulings, seeds, keys and takebacks stand."""
    return not event_type.startswith(_NEVER_VOIDED)
