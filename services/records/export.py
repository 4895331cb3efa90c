"""Signed records and receipts, as far as the viewer may see the stream."""

from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from turnlog.domain.chain import Entry
from turnlog.domain.record.bundle import matches_in
from turnlog.domain.record.format import Text, text_hashes, write_record
from turnlog.domain.record.receipt import Receipt, issue_receipt
from turnlog.domain.refusals import Conflict, NotFound, TooLarge
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.keys import Keys
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread, paced
from turnlog.services.queries.matches import check_version
from turnlog.services.queries.tournaments import TournamentQueries
from turnlog.services.queries.visibility import Visibility, require_open
from turnlog.services.records.keys import KeyList
from turnlog.services.runtime.players import ERASED, Player, PlayerRepository
from turnlog.services.runtime.seat_names import SeatNames

MAX_BUNDLED_MATCHES = 2000


class RecordExporter:
    def __init__(
        self,
        visibility: Visibility,
        tournaments: TournamentQueries,
        players: PlayerRepository,
        seat_names: SeatNames,
        log: Log,
        keys: Keys,
        heartbeat: Heartbeat,
    ) -> None:
        self._visibility, self._tournaments, self._players = visibility, tournaments, players
        self._seat_names, self._log, self._keys, self._heartbeat = seat_names, log, keys, heartbeat

    async def match_record(self, match_id: str, viewer: Player | None, invite: str | None) -> bytes:
        match = (await self._visibility.match(match_id, viewer, invite)).match
        require_open(match, "record")
        table = match.terms.table
        ids = table.entrants if table and match.terms.scoresheet else match.players
        seats = zip(ids, await self._seat_names.of_match(match.players, table), strict=True)
        return await self._record(
            match.id, match.version, {each: name for each, name in seats if each and name}
        )

    async def match_receipt(
        self, match_id: str, viewer: Player | None, invite: str | None, version: int | None
    ) -> Receipt:
        match = (await self._visibility.match(match_id, viewer, invite)).match
        if version is not None:
            check_version(match, version)
        return await self._receipt(match.id, version or match.version)

    async def tournament_record(self, tournament_id: str) -> bytes:
        return await self._tournament_record(
            (await self._tournaments.load(tournament_id, as_evidence=True)).state
        )

    async def _tournament_record(self, state: Tournament) -> bytes:
        staff = await self._players.find(state.staff)
        return await self._record(state.id, state.version, {each.id: each.name for each in staff.values()})

    async def bundle(self, tournament_id: str, viewer: Player | None) -> AsyncIterator[bytes]:
        """A tournament's record, then its matches'. Those that have no record yet are left out."""
        state = (await self._tournaments.load(tournament_id, as_evidence=True)).state
        match_ids = await in_thread(matches_in, state, await self._log.read(state.id, 0, state.version))
        if len(match_ids) > MAX_BUNDLED_MATCHES:
            raise TooLarge(
                f"A bundle holds {MAX_BUNDLED_MATCHES:,} matches at most. Export their records one by one."
            )
        first = await self._tournament_record(state)

        async def records() -> AsyncIterator[bytes]:
            yield first
            for match_id in match_ids:
                with suppress(NotFound, Conflict):
                    yield await self.match_record(match_id, viewer, None)

        return records()

    async def tournament_receipt(self, tournament_id: str, version: int | None) -> Receipt:
        state = (await self._tournaments.load(tournament_id, version, as_evidence=True)).state
        return await self._receipt(state.id, state.version)

    async def public_keys(self) -> KeyList:
        return KeyList(await self._keys.public())

    async def _record(self, stream: str, through: int, players: Mapping[str, str]) -> bytes:
        """The record up to the end of a command, with these players' names and its own events' texts."""
        if not (entries := await self._log.read(stream, 0, through)):
            raise NotFound(f"There is no record of {stream[:40]}.")
        names = {key: name for key, name in sorted(players.items()) if name != ERASED}
        hashes = await in_thread(text_hashes, entries)
        kept = await self._log.texts(hashes)
        texts = [Text(kept[each].salt.hex(), kept[each].body) async for each in paced(hashes) if each in kept]
        key = await self._keys.current()
        return await in_thread(write_record, entries, names, texts, key, self._heartbeat.now())

    async def _receipt(self, stream: str, version: int) -> Receipt:
        if not (entries := await self._log.read(stream, version - 1, version)):
            raise NotFound(f"{stream[:40]} has no version {version}.")
        return await self.receipt_for(entries[0])

    async def receipt_for(self, entry: Entry) -> Receipt:
        """For an event that its reader has been shown."""
        return issue_receipt(entry, await self._keys.current(), self._heartbeat.now())
