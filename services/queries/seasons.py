"""Reading a season. Its table is counted from its tournaments as they stand, so corrections reach it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import asdict

from turnlog.domain.match.terms import ADMIN
from turnlog.domain.season.members import could_be_one, likely_duplicates, likeness
from turnlog.domain.season.outcomes import outcome_of
from turnlog.domain.season.table import season_table
from turnlog.domain.tournament.signups import name_key
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tournaments import LAST_POSITION, newest
from turnlog.infra.scheduling import in_thread, paced
from turnlog.services.queries.views import seasons as views
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.outbox import EVERY_SEASON, organizer_label
from turnlog.services.runtime.players import THE_ADMIN, PlayerRepository
from turnlog.services.runtime.seasons import SeasonRepository
from turnlog.services.runtime.seasons import WholeSeason as WholeSeason
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.seasons import next_settings
from turnlog.services.schemas.tournament_settings import SettingsRequest

_COUNTED_IN_A_THREAD = 2000
"""A larger season is rated in another process."""
_MERGE_CHOICES = 200

T = TypeVar("T")


class Roster(NamedTuple):
    """A season's roster, for one of its tournaments."""

    season: views.SeasonSummary
    members: list[tuple[views.MemberView, views.MemberEntry | None]]


class SeasonQueries:
    def __init__(
        self,
        seasons: SeasonRepository,
        tournaments: TournamentRepository,
        players: PlayerRepository,
        calculator: Calculator,
        log: Log,
    ) -> None:
        self._seasons, self._tournaments, self._players = seasons, tournaments, players
        self._calculator, self._log = calculator, log

    async def load(self, season_id: str) -> WholeSeason:
        return await self._seasons.whole(await self._seasons.existing(season_id))

    async def season(self, whole: WholeSeason, viewer: str | None) -> views.SeasonView:
        players = await self._players.find(whole.state.organizers) | {ADMIN: THE_ADMIN}
        return await in_thread(views.season_view, whole, players, viewer)

    async def listed(self, viewer: str, before: int, limit: int) -> views.SeasonList:
        """Newest first: those that the viewer organizes, or for the admin all."""
        label = EVERY_SEASON if viewer == ADMIN else organizer_label(viewer)
        found = await newest(self._log.database, label, before or LAST_POSITION, limit + 1)
        summaries = [
            views.SeasonSummary(id, await self._seasons.name(await self._seasons.head(id)))
            async for id, _ in paced(found[:limit])
        ]
        return views.SeasonList(summaries, str(found[limit - 1][1]) if len(found) > limit else None)

    async def of_tournament(self, tournament_id: str) -> list[views.SeasonSummary]:
        own = await self._seasons.own_seasons(tournament_id)
        return [views.SeasonSummary(state.id, await self._seasons.name(state)) for state in own]

    async def roster_for(self, tournament_id: str, viewer: str | None) -> Roster | None:
        """Of the first of its seasons that the viewer organizes."""
        own = await self._seasons.own_seasons(tournament_id)
        if (state := next((each for each in own if each.is_organizer(viewer)), None)) is None:
            return None
        whole = await self._seasons.whole(state)
        marked = await in_thread(_marked, await self.members(whole), tournament_id)
        return Roster(views.SeasonSummary(state.id, whole.name), marked)

    async def next_settings(self, whole: WholeSeason) -> SettingsRequest | None:
        return await next_settings(whole, self._tournaments) if whole.tournaments else None

    async def _once(self, whole: WholeSeason, work: Callable[[WholeSeason], T]) -> T:
        key = work, whole.edition
        return await self._calculator.once(key, _rows(whole), lambda: in_thread(work, whole))

    async def standings(self, whole: WholeSeason) -> list[views.SeasonStanding]:
        key = season_table, whole.edition
        return await self._calculator.once(key, _rows(whole), lambda: self._count(whole))

    async def _count(self, whole: WholeSeason) -> list[views.SeasonStanding]:
        outcomes = {
            id: await self._calculator.cached(outcome_of, state)
            for id, state in whole.tournaments.items()
            if id not in whole.too_large
        }
        member_of = await in_thread(
            lambda: {e: member.id for e, member in whole.membership.by_entrant.items()}
        )
        run = in_thread if whole.size <= _COUNTED_IN_A_THREAD else self._calculator.in_process
        lines = await run(season_table, whole.state.settings, outcomes, member_of)
        return await in_thread(views.standing_views, lines, whole.membership.members)

    async def standings_page(self, whole: WholeSeason, start: int, limit: int) -> views.SeasonStandings:
        rows = await self.standings(whole)
        page = _within_size(rows[start : start + limit], lambda row: len(row.results))
        end = start + len(page)
        return views.SeasonStandings(page, str(end) if end < len(rows) else None, len(rows))

    async def spreadsheet(self, whole: WholeSeason, separator: str) -> bytes:
        return await in_thread(views.standings_csv, whole, await self.standings(whole), separator)

    async def members(self, whole: WholeSeason) -> list[views.MemberView]:
        """In alphabetical order."""
        return await self._once(whole, views.member_views)

    async def members_page(self, whole: WholeSeason, start: int, limit: int) -> views.MemberList:
        rows = await self.members(whole)
        page = _within_size(rows[start : start + limit], lambda row: len(row.entries))
        end = start + len(page)
        return views.MemberList(page, str(end) if end < len(rows) else None)

    async def member(self, whole: WholeSeason, member_id: str) -> views.MemberPage:
        member = whole.membership.find(whole.state, member_id)
        standing = next((row for row in await self.standings(whole) if row.member_id == member.id), None)
        return views.MemberPage(**asdict(views.member_view(whole, member)), standing=standing)

    async def own_members(self, whole: WholeSeason, viewer: str | None) -> list[str]:
        return [each.id for each in await in_thread(whole.membership.of_player, viewer)] if viewer else []

    async def duplicates(self, whole: WholeSeason) -> list[tuple[views.MergedMember, ...]]:
        """Likely ones, each with the member whom they would be merged into."""
        return await self._once(whole, _duplicates)

    async def merge_choices(self, whole: WholeSeason, member_id: str) -> list[views.MergedMember]:
        return await in_thread(_merge_choices, whole, member_id)


def _rows(whole: WholeSeason) -> int:
    return len(whole.membership.members) + len(whole.membership.by_entrant)


def _within_size(rows: Sequence[T], weight: Callable[[T], int], most: int = 10_000) -> list[T]:
    """A page ends early where its rows are long, since encoding it cannot be interrupted."""
    kept = []
    for row in rows:
        kept.append(row)
        if (most := most - weight(row)) <= 0:
            break
    return kept


def _marked(
    members: Sequence[views.MemberView], tournament_id: str
) -> list[tuple[views.MemberView, views.MemberEntry | None]]:
    entries = ((m, next((e for e in m.entries if e.tournament_id == tournament_id), None)) for m in members)
    return [(member, entry) for member, entry in entries if member.on_roster or (entry and not member.erased)]


def _duplicates(whole: WholeSeason) -> list[tuple[views.MergedMember, ...]]:
    pairs = likely_duplicates(whole.membership.members.values())
    return [tuple(views.MergedMember(each.id, each.name) for each in pair) for pair in pairs]


def _merge_choices(whole: WholeSeason, member_id: str) -> list[views.MergedMember]:
    """The likest names first."""
    own = whole.membership.find(whole.state, member_id)
    others = [
        each for each in whole.membership.members.values() if each.spellings and could_be_one(own, each)
    ]
    others.sort(key=lambda each: -likeness(name_key(own.name), name_key(each.name)))
    return [views.MergedMember(each.id, each.name) for each in others[:_MERGE_CHOICES]]
