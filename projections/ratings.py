"""Ratings and leaderboards, from the results in the order they came.

A corrected result takes over the first one's place in that order. So a correction or a strike changes every
rating after it, which only a rebuild can work out: it looks ahead to each match's latest result.
"""

import asyncio
import hashlib
import struct
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.bots import LEVELS
from turnlog.domain.chain import Envelope
from turnlog.domain.ratings import DAY_MS, MATCHES_A_DAY, Experience, Skill, rate
from turnlog.domain.results import (
    MODERATION_EVENTS,
    RESULT_EVENTS,
    ResultPublished,
    ResultsStruck,
    moderation_stream,
    result_stream,
)
from turnlog.infra.postgres.tail import Tail
from turnlog.infra.scheduling import paced
from turnlog.projections.generation import Listing
from turnlog.projections.projection import Batch, Projection

_MATCHES_PER_YIELD = 16
"""How many matches are rated before the process turns to its other work."""


class Rated(Struct, frozen=True, array_like=True):
    """A player at one game."""

    player: str
    bot: str | None
    skill: Skill = Skill()
    played: int = 0
    wins: int = 0
    experience: Experience = Experience()

    @property
    def order(self) -> str:
        """Text that sorts the best rating first, to the last bit, and equals by their ids."""
        (bits,) = struct.unpack(">Q", struct.pack(">d", self.skill.rating))
        return f"{bits if bits >> 63 else bits ^ (2**63 - 1):016x}.{self.player}"


class Outcome(Struct, frozen=True, array_like=True):
    """What a rated match did to ratings. `before` and `after` are by seat, and empty unless it counted."""

    match_id: str
    ended_at: int
    verdict: Literal["counted", "struck", "daily-limit"]
    players: tuple[str, ...]
    places: tuple[int, ...]
    before: tuple[Skill, ...] = ()
    after: tuple[Skill, ...] = ()


_encode = msgspec.msgpack.Encoder().encode
read_rated = msgspec.msgpack.Decoder(Rated).decode
read_outcome = msgspec.msgpack.Decoder(Outcome).decode


def rated_field(game: str, player: str) -> str:
    return f"rated:{game}:{player}"


def board(game: str, *, bots: bool, provisional: bool | None = None) -> str:
    """With `provisional`, only those who are, or only those who are not."""
    part = {None: "", True: "-provisional", False: "-established"}[provisional]
    return f"{'everyone' if bots else 'people'}{part}:{game}"


def _listings(game: str, rated: Rated) -> set[Listing]:
    field, order = rated_field(game, rated.player), rated.order
    return {
        Listing(board(game, bots=bots, provisional=provisional), order, field)
        for bots in ((True,) if rated.bot else (True, False))
        for provisional in (None, rated.experience.provisional)
    }


def series(game: str, player: str) -> str:
    return f"series:{game}:{player}"


class _Contest(Struct, frozen=True):
    """A rated match, with the places of its latest result and the time of its first."""

    match_id: str
    game: str
    ended_at: int
    players: tuple[str, ...]
    bots: tuple[str | None, ...]
    places: tuple[int, ...]

    @property
    def day_field(self) -> str:
        company = hashlib.blake2s(" ".join(sorted(self.players)).encode(), digest_size=12).hexdigest()
        return f"day:{self.game}:{self.ended_at // DAY_MS}:{company}"


def _contest(first: Envelope, latest: Envelope) -> _Contest | None:
    began = RESULT_EVENTS.read(first)
    result = began if latest.version == first.version else RESULT_EVENTS.read(latest)
    if not isinstance(began, ResultPublished) or not isinstance(result, ResultPublished):
        return None
    if not result.rated or result.places is None or len(result.players) < 2:
        return None
    players = tuple(filter(None, result.players))
    return _Contest(result.match_id, result.game, began.ended_at, players, result.bots, result.places)


async def _apply(batch: Batch) -> None:
    tail, as_of = Tail(batch.log.database), max(batch.horizon, batch.events[-1].position)
    firsts = [e for _, e in batch.events if e.type in RESULT_EVENTS and e.version == 1]
    latest = await tail.latest([first.stream for first in firsts], as_of)
    contests = [contest for first in firsts if (contest := _contest(first, latest[first.stream]))]
    conduct = await tail.latest({moderation_stream(p) for each in contests for p in each.players}, as_of)
    struck = {MODERATION_EVENTS.read(e).player for e in conduct.values() if e.type == ResultsStruck.type}
    await _count(batch, contests, struck)
    await _notice_corrections(batch)


async def _count(batch: Batch, contests: Sequence[_Contest], struck: set[str]) -> None:
    days = {contest.day_field for contest in contests}
    seats = {rated_field(each.game, player): each.game for each in contests for player in each.players}
    stored = await batch.load([*days, *seats])
    counts = {day: int(stored.get(day, 0)) for day in days}
    before = {field: read_rated(stored[field]) for field in seats if field in stored}
    # A player who becomes experienced vouches for their earlier opponents.
    met = {
        rated_field(seats[f], each): seats[f] for f, rated in before.items() for each in rated.experience.met
    }
    before |= {field: read_rated(value) for field, value in (await batch.load(met.keys() - seats)).items()}
    after, games = dict(before), seats | met
    for number, contest in enumerate(contests, 1):
        about = contest.match_id, contest.ended_at
        if not struck.isdisjoint(contest.players):
            outcome = Outcome(*about, "struck", contest.players, contest.places)
        elif counts[day := contest.day_field] >= MATCHES_A_DAY:
            outcome = Outcome(*about, "daily-limit", contest.players, contest.places)
        else:
            counts[day] += 1
            batch.put(day, b"%d" % counts[day])
            outcome = _play(batch, contest, after)
        batch.put(contest.match_id, _encode(outcome))
        if not number % _MATCHES_PER_YIELD:
            await asyncio.sleep(0)
    async for field, rated in paced(after.items()):
        if rated != (earlier := before.get(field)):
            batch.put(field, _encode(rated))
            old, new = _listings(games[field], earlier) if earlier else set(), _listings(games[field], rated)
            for listing in old - new:
                batch.delist(listing)
            for listing in new - old:
                batch.enlist(listing)


def _play(batch: Batch, contest: _Contest, ratings: dict[str, Rated]) -> Outcome:
    game, players, places = contest.game, contest.players, contest.places
    seated = [
        ratings.get(rated_field(game, player)) or Rated(player, bot)
        for player, bot in zip(players, contest.bots, strict=True)
    ]
    before = tuple(rated.skill for rated in seated)
    after = rate(before, places)
    vouchings = []
    for rated, skill, place in zip(seated, after, places, strict=True):
        player, played = rated.player, rated.played + 1
        opponents = {each.player: each.bot in LEVELS for each in seated if each is not rated}
        experience, vouched = rated.experience.after_match(opponents, played)
        vouchings += [(player, each) for each in vouched if rated.bot not in LEVELS]
        ratings[rated_field(game, player)] = Rated(
            player, rated.bot, skill, played, rated.wins + (place == 1), experience
        )
        batch.enlist(Listing(series(game, player), f"{played:08x}.{contest.match_id}", contest.match_id))
    for voucher, player in vouchings:
        rated = ratings[field := rated_field(game, player)]
        ratings[field] = replace(rated, experience=rated.experience.vouched_for_by(voucher))
    return Outcome(contest.match_id, contest.ended_at, "counted", players, places, before, after)


async def _notice_corrections(batch: Batch) -> None:
    """Those that this generation did not look ahead to, unless the match is unrated before and after."""
    late = [event for event in batch.events if event.position > batch.horizon]
    corrections = {
        position: RESULT_EVENTS.read(envelope)
        for position, envelope in late
        if envelope.type in RESULT_EVENTS and envelope.version > 1
    }
    outcomes = await batch.load(result.match_id for result in corrections.values())
    for position, envelope in late:
        result = corrections.get(position)
        rated = isinstance(result, ResultPublished) and result.rated
        if envelope.type in MODERATION_EVENTS or rated or (result and result.match_id in outcomes):
            batch.outdated = position


RATINGS = Projection(
    name="ratings",
    version=2,
    streams=(result_stream(""), moderation_stream("")),
    types=(*RESULT_EVENTS.names, *MODERATION_EVENTS.names),
    apply=_apply,
)
