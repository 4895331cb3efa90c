"""Restores a backup, and in the same transaction gives every unfinished match a new seed.

Players have seen the rolls that came after the backup. Were the seeds renewed only afterwards, a server
that is running could take a move under an old one first.
"""

from typing import NamedTuple

from turnlog.domain.chain import read_entry
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.decide import decide
from turnlog.domain.match.evolve import evolve, replay
from turnlog.domain.match.pending import Context
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import SERVER
from turnlog.infra.postgres import log
from turnlog.infra.postgres.appends import Append, arguments
from turnlog.infra.postgres.backup import catalogue
from turnlog.infra.postgres.backup.archive import Archive
from turnlog.infra.postgres.backup.load import end_outage, load
from turnlog.infra.postgres.database import OwnConnection
from turnlog.infra.postgres.migrate import changing_schema
from turnlog.infra.settings import Settings
from turnlog.services.matches.bookkeeping import UNFINISHED, append_for
from turnlog.services.matches.engine import new_seed

BATCH = 200


class Restored(NamedTuple):
    reseeded: int
    skipped: list[str]
    """Matches that could not be read, as when a game is not installed. Their next command reseeds them."""
    other_installation: bool


async def restore(settings: Settings, archive: Archive, *, replace: bool) -> Restored:
    async with changing_schema(settings) as transaction:
        other_installation = await load(transaction, archive, replace=replace)
        reseeded, skipped, after = 0, [], 0
        while page := await transaction.fetch(log.SQL["labelled"], UNFINISHED, after, BATCH):
            now = (await transaction.fetch(catalogue.SQL["head"]))[0]["now"]
            found = {stream: await _reseeding(transaction, stream, now) for stream, _ in page}
            skipped += [stream for stream, append in found.items() if append is None]
            if appends := [append for append in found.values() if append]:
                reseeded += (await transaction.fetchval(log.SQL["append"], *arguments(appends))).count("a")
            after = page[-1][1]
        await end_outage(transaction)
    return Restored(reseeded, skipped, other_installation)


async def _reseeding(transaction: OwnConnection, stream: str, now: int) -> Append | None:
    rows = await transaction.fetch(log.SQL["read"], stream, 0, log.LAST_VERSION)
    try:
        before = after = replay([read_entry(payload, digest) for payload, digest in rows])
    except Exception:  # One damaged match must not keep all the others from being restored.
        return None
    old, fresh = await transaction.fetchval(log.SQL["seed"], before.commitment), new_seed()
    if old is None or before.ended:
        return None
    no_past = dict[int, Match]().__getitem__
    entries = decide(before, cmd.Reseed(fresh.commitment), Context(SERVER, max(now, before.at), old, no_past))
    for entry in entries:
        after = evolve(after, entry, no_past)
    append = append_for(before, entries, after)
    append.seeds.append(fresh)
    return append
