"""Fills a log quickly with valid matches: decided by the domain, and appended in bulk with no HTTP."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

import msgspec

from bench.checks import Failed
from bench.load import ROUNDS_A_MATCH, in_parallel
from turnlog.domain.chain import Entry
from turnlog.domain.chance import entropy_hash
from turnlog.domain.games.registry import find_game
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.decide import create, decide
from turnlog.domain.match.evolve import evolve, replay
from turnlog.domain.match.pending import Context
from turnlog.domain.match.state import Match
from turnlog.infra.postgres.appends import Append
from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.migrate import migrate
from turnlog.infra.postgres.writer import Writer
from turnlog.infra.settings import Settings
from turnlog.services.commands.matches import new_seed
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.outbox import match_append
from turnlog.services.schemas.matches import NewMatch
from turnlog.services.wiring import connected

_PROCESSES = 2
_MATCHES_A_COMMIT = 50


class Plan(NamedTuple):
    game: str
    seats: int
    moves: int | None = None
    """Leaves it running after so many. With None it ends, and the next server publishes its result."""


class Filled(NamedTuple):
    tokens: dict[str, str]
    """By player."""
    matches: list[str]


async def fill(settings: Settings, players: int, plans: Sequence[Plan]) -> Filled:
    await migrate(settings)
    url = settings.database_url or ""
    async with connected(settings) as backend:
        made = await in_parallel([partial(backend.commands.players.register, "Bench")] * players)
    tokens = {player.id: token for player, token in made}
    with ProcessPoolExecutor(_PROCESSES, multiprocessing.get_context("spawn")) as pool:
        shares = [
            pool.submit(_fill_share, url, list(tokens), plans[share::_PROCESSES], share)
            for share in range(_PROCESSES)
        ]
        return Filled(tokens, [match for share in shares for match in await asyncio.wrap_future(share)])


def _fill_share(url: str, players: Sequence[str], plans: Sequence[Plan], seed: int) -> list[str]:
    async def write() -> list[str]:
        random, matches = Random(seed), []
        async with Database(url) as database:
            writer = Writer(database)
            for start in range(0, len(plans), _MATCHES_A_COMMIT):
                appends = [played(plan, players, random) for plan in plans[start : start + _MATCHES_A_COMMIT]]
                if set(await asyncio.gather(*map(writer.append, appends))) != {"appended"}:
                    raise Failed("The log refused a match.")
                matches += [append.writes[0].stream for append in appends]
        return matches

    return asyncio.run(write())


def played(plan: Plan, players: Sequence[str], random: Random) -> Append:
    """A match of random moves, as one append."""
    game, seed, now = find_game(plan.game), new_seed(), time.time_ns() // 1_000_000
    seated = random.sample(players, plan.seats)
    terms = NewMatch().terms(game, plan.seats, {"max_rounds": ROUNDS_A_MATCH})
    entries: list[Entry] = create(new_id("m"), terms, seed.commitment, seated[0], now)
    match, recall = replay(entries), dict[int, Match]().__getitem__

    def commands() -> Iterator[tuple[str, cmd.Command]]:
        for player in seated:
            yield player, cmd.Join(player, entropy_hash(str(random.random())))
        moves = 0
        while match.to_act and moves != plan.moves:
            seat, moves = match.to_act[0], moves + 1
            action = msgspec.to_builtins(random.choice(game.legal_actions(match.play, seat)))
            yield seated[seat], cmd.Act(action, match.version)

    for by, command in commands():
        for entry in decide(match, command, Context(by, now, seed.seed, recall)):
            entries.append(entry)
            match = evolve(match, entry, recall)
    if plan.moves and match.ended:
        return played(plan, players, random)
    append = match_append(None, entries, match)
    append.seeds.append(seed)
    return append
