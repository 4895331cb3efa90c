"""Restores a backup, and in the same transaction gives every unfinished match a new seed.

Players have seen the rolls that came after the backup. Were the seeds renewed only afterwards, a server
that is running could take a move under an old one first.
"""

from collections.abc import Sequence
from typing import NamedTuple

from turnlog.domain.chain import Entry, read_entry
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.deadlines import credit_before_new_seed
from turnlog.domain.match.decide import decide
from turnlog.domain.match.evolve import evolve, replay
from turnlog.domain.match.pending import Context
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import SERVER
from turnlog.infra.backup_file import Archive
from turnlog.infra.postgres.appends import Append
from turnlog.infra.postgres.backup.load import end_outage, load
from turnlog.infra.postgres.backup.restored_log import RestoredLog
from turnlog.infra.postgres.heartbeat import Outage
from turnlog.infra.postgres.migrate import changing_schema
from turnlog.infra.settings import Settings
from turnlog.services.commands.matches import new_seed
from turnlog.services.runtime.outbox import UNFINISHED, match_append

BATCH = 200


class Restored(NamedTuple):
    reseeded: int
    skipped: list[str]
    """Matches that could not be read. Their next command reseeds them."""
    other_installation: bool


async def restore(settings: Settings, archive: Archive, *, replace: bool) -> Restored:
    async with changing_schema(settings) as transaction:
        other_installation = await load(transaction, archive, replace=replace)
        log, reseeded, skipped, after = RestoredLog(transaction), 0, [], 0
        await end_outage(transaction)
        outages = await log.outages()
        while page := await log.labelled(UNFINISHED, after, BATCH):
            now = await log.now()
            found = {stream: await _reseeding(log, stream, now, outages) for stream, _ in page}
            skipped += [stream for stream, append in found.items() if append is None]
            if appends := [append for append in found.values() if append]:
                reseeded += await log.append(appends)
            after = page[-1][1]
        await end_outage(transaction)
    return Restored(reseeded, skipped, other_installation)


async def _reseeding(log: RestoredLog, stream: str, now: int, outages: Sequence[Outage]) -> Append | None:
    rows = await log.rows(stream)
    try:
        before = after = replay([read_entry(payload, digest) for payload, digest in rows])
    except Exception:  # One damaged match must not keep all the others from being restored.
        return None
    old, fresh = await log.seed(before.commitment), new_seed()
    if old is None or before.ended:
        return None
    no_past, entries = dict[int, Match]().__getitem__, list[Entry]()
    context = Context(SERVER, max(now, before.at, *(outage.ended for outage in outages[-1:])), old, no_past)
    while after.commitment != fresh.commitment:
        command = credit_before_new_seed(after, outages) or cmd.Reseed(fresh.commitment)
        for entry in decide(after, command, context):
            entries.append(entry)
            after = evolve(after, entry, no_past)
    append = match_append(before, entries, after)
    append.seeds.append(fresh)
    return append
