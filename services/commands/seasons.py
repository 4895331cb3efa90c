"""Creating a season, changing its settings, organizers and tournaments, and taking any command to it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from turnlog.domain.chain import Event
from turnlog.domain.refusals import Refusal, TooLarge
from turnlog.domain.season import events as ev
from turnlog.domain.season.decide import create, decide, require_organizer
from turnlog.domain.season.outcomes import MAX_SIZE, size_of
from turnlog.domain.season.state import STREAM_PREFIX, Season, fold
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.appends import Append, Text, Write, salted_text
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.outbox import season_labels
from turnlog.services.runtime.players import PlayerRepository
from turnlog.services.runtime.quotas import SEASONS, Quotas
from turnlog.services.runtime.seasons import SeasonRepository
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.runtime.unit_of_work import Change, Committed, StreamWriter, UnitOfWork
from turnlog.services.schemas.fields import number_text
from turnlog.services.schemas.seasons import NewSeason, SeasonChanges


class Asked(NamedTuple):
    events: Sequence[Event]
    texts: Sequence[Text] = ()


Preparation = Callable[[Season], Awaitable[Asked]]
"""It may be called more than once."""


def _place_points(points: Sequence[float] | None) -> tuple[str, ...]:
    return tuple(number_text(round(each, 4)) for each in points or ())


class SeasonCommands:
    def __init__(
        self,
        writer: StreamWriter[Season],
        seasons: SeasonRepository,
        tournaments: TournamentRepository,
        players: PlayerRepository,
        log: Log,
        quotas: Quotas,
        now: Callable[[], int],
    ) -> None:
        self._writer, self._seasons, self._tournaments = writer, seasons, tournaments
        self._players, self._log, self._quotas, self._now = players, log, quotas, now

    async def create(self, by: str, new: NewSeason, key: IdempotencyKey | None = None) -> Season:
        async with self._quotas.locked(by):
            try:
                await self._quotas.check(SEASONS, by)
                season_id = new_id(STREAM_PREFIX.rstrip("_"))
                name = salted_text(season_id, season_id, clean_name(new.name))
                settings = ev.Settings(name.id, new.best, _place_points(new.place_points))
                entries = create(season_id, by, settings, self._now())
            except Refusal as refusal:
                return (await self._writer.refuse(refusal, key)).state
            state = fold(None, entries)
            append = Append([Write(season_id, entries)], texts=[name], labels=season_labels(None, state))
            return (await self._writer.create(Change(append, state), key)).state

    async def execute(
        self, season_id: str, by: str, prepare: Preparation, key: IdempotencyKey | None = None
    ) -> Committed[Season]:
        async with UnitOfWork(self._writer, season_id, key) as work:
            while True:
                state = await work.load()
                try:
                    self.require_organizer(state, by)
                    change = await self.decide(state, by, await prepare(state))
                except Refusal as refusal:
                    committed = await work.refuse(refusal)
                else:
                    committed = await work.commit(change)
                if committed:
                    return committed

    def require_organizer(self, state: Season, by: str) -> None:
        if state.deleted:
            raise self._seasons.missing(state.id)
        require_organizer(state, by)

    async def decide(self, state: Season, by: str, asked: Asked) -> Change[Season] | None:
        if not (entries := await in_thread(decide, state, by, asked.events, max(self._now(), state.at))):
            return None
        after = await in_thread(fold, state, entries)
        write = Write(state.id, entries, state.version, state.hash)
        return Change(Append([write], texts=[*asked.texts], labels=season_labels(state, after)), after)

    async def _send(self, season_id: str, by: str, event: Event) -> Season:
        async def prepare(_: Season) -> Asked:
            return Asked([event])

        return (await self.execute(season_id, by, prepare)).state

    async def change(self, season_id: str, by: str, changes: SeasonChanges) -> Season:
        replaced: list[str] = []

        async def prepare(state: Season) -> Asked:
            settings, texts, replaced[:] = state.settings, [], []
            if changes.best is not UNSET:
                settings = replace(settings, best=changes.best)
            if changes.place_points is not UNSET:
                settings = replace(settings, place_points=_place_points(changes.place_points))
            if changes.name is not UNSET and clean_name(changes.name) != await self._seasons.name(state):
                texts.append(salted_text(state.id, state.id, clean_name(changes.name)))
                replaced.append(settings.name_hash)
                settings = replace(settings, name_hash=texts[0].id)
            return Asked([ev.SettingsChanged(settings)], texts)

        state = (await self.execute(season_id, by, prepare)).state
        for name_hash in replaced:
            await self._log.drop_replaced_text(name_hash)
        return state

    async def delete(self, season_id: str, by: str) -> Season:
        """Its tournaments stay. The names go first, so that one who is cut short can ask again."""
        self.require_organizer(await self._seasons.head(season_id), by)
        await self._log.erase_texts_of(season_id)
        state = await self._send(season_id, by, ev.SeasonDeleted())
        await self._log.erase_texts_of(season_id)
        return state

    async def set_organizer(self, season_id: str, by: str, player_id: str, organizes: bool) -> Season:
        async def prepare(_: Season) -> Asked:
            if organizes:
                await self._players.get(player_id)
            return Asked([ev.OrganizerSet(player_id, organizes)])

        return (await self.execute(season_id, by, prepare)).state

    async def add_tournament(self, season_id: str, by: str, tournament_id: str) -> Season:
        """Anybody's, since anybody may read it."""

        async def prepare(state: Season) -> Asked:
            tournament, whole = (
                await self._tournaments.existing(tournament_id),
                await self._seasons.whole(state),
            )
            if tournament_id not in state.tournaments and whole.size + size_of(tournament) > MAX_SIZE:
                raise TooLarge(
                    f"A season holds {MAX_SIZE:,} entries and seats at most, and has no room for it."
                )
            gone = [ev.TournamentRemoved(id) for id in state.tournaments if id not in whole.tournaments]
            return Asked([*gone, ev.TournamentAdded(tournament_id, tournament.role_of(by) == "director")])

        return (await self.execute(season_id, by, prepare)).state

    async def remove_tournament(self, season_id: str, by: str, tournament_id: str) -> Season:
        return await self._send(season_id, by, ev.TournamentRemoved(tournament_id))
