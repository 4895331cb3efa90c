"""The one place where a process's parts are made and joined."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import NamedTuple

from turnlog.domain.refusals import Malformed, Unavailable
from turnlog.infra.analyses import AnalysisStore
from turnlog.infra.background import BackgroundTask, running
from turnlog.infra.postgres.accounts import AccountStore
from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.jobs import JobQueue
from turnlog.infra.postgres.keys import Keys
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.moderation import ModerationStore
from turnlog.infra.postgres.players import PlayerStore
from turnlog.infra.postgres.signals import APPENDED, PLAYERS, Signals
from turnlog.infra.postgres.tail import Tail
from turnlog.infra.postgres.webhooks import ANNOUNCE, DELIVER, RETRY, Endpoints
from turnlog.infra.postgres.writer import Writer
from turnlog.infra.redis import RedisStore
from turnlog.infra.relay import Relay
from turnlog.infra.settings import Settings
from turnlog.infra.webhooks.sender import WebhookSender
from turnlog.projections.catalogue import PROJECTIONS
from turnlog.projections.history import HISTORY
from turnlog.projections.lobby import LOBBY
from turnlog.projections.projector import Projector
from turnlog.projections.ratings import RATINGS
from turnlog.services.commands.account_changes import AccountWriter
from turnlog.services.commands.admission import AdmissionCommands
from turnlog.services.commands.arbitration import ArbitrationCommands
from turnlog.services.commands.entrants import EntrantCommands
from turnlog.services.commands.evenings import EveningCommands
from turnlog.services.commands.imports import ImportCommands
from turnlog.services.commands.matches import MatchCommands
from turnlog.services.commands.members import MemberCommands
from turnlog.services.commands.moderation import ModerationCommands
from turnlog.services.commands.players import PlayerCommands
from turnlog.services.commands.recovery import RecoveryCommands
from turnlog.services.commands.reports import ReportCommands
from turnlog.services.commands.results import ResultCommands
from turnlog.services.commands.rounds import RoundCommands
from turnlog.services.commands.seasons import SeasonCommands
from turnlog.services.commands.seats import SeatCommands
from turnlog.services.commands.strikes import StrikeCommands
from turnlog.services.commands.table_scoresheets import TableScoresheetCommands
from turnlog.services.commands.tables import TableOpener
from turnlog.services.commands.talk import TalkCommands
from turnlog.services.commands.tournament_settings import SettingsCommands
from turnlog.services.commands.tournaments import TournamentCommands
from turnlog.services.commands.webhooks import WebhookCommands
from turnlog.services.feeds.hub import Hub
from turnlog.services.feeds.matches import MatchFeeds
from turnlog.services.feeds.rights import RightsChecker
from turnlog.services.feeds.seats import SeatFeeds
from turnlog.services.feeds.talk import TalkFeeds
from turnlog.services.feeds.tournaments import TournamentFeeds
from turnlog.services.queries.accounts import AccountQueries
from turnlog.services.queries.analyses import AnalysisQueries
from turnlog.services.queries.dossiers import DossierQueries
from turnlog.services.queries.health import HealthQueries
from turnlog.services.queries.history import HistoryQueries
from turnlog.services.queries.leaderboards import LeaderboardQueries
from turnlog.services.queries.lobby import LobbyQueries
from turnlog.services.queries.match_renderer import MatchRenderer
from turnlog.services.queries.matches import MatchQueries
from turnlog.services.queries.moderation import ModerationQueries
from turnlog.services.queries.personal_data import PersonalData
from turnlog.services.queries.seasons import SeasonQueries
from turnlog.services.queries.standings import StandingsQueries
from turnlog.services.queries.strikes import StrikeQueries
from turnlog.services.queries.talk import TalkQueries
from turnlog.services.queries.tournaments import TournamentQueries
from turnlog.services.queries.visibility import Visibility
from turnlog.services.queries.webhooks import WebhookQueries
from turnlog.services.reactors.match_rulings import MatchRulings
from turnlog.services.reactors.matches import MatchReactors
from turnlog.services.reactors.tournaments import TournamentReactors
from turnlog.services.reactors.webhooks import WebhookReactors
from turnlog.services.records.checker import RecordChecker
from turnlog.services.records.export import RecordExporter
from turnlog.services.runtime import outbox
from turnlog.services.runtime.analyst import Analyst
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.invitations import Invitations
from turnlog.services.runtime.jobs import JobRunner
from turnlog.services.runtime.limits import MAX_FEEDS_PER_ADDRESS, RateLimits
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.players import PlayerRepository
from turnlog.services.runtime.process_pool import ProcessPool
from turnlog.services.runtime.quotas import Quotas
from turnlog.services.runtime.rooms import RoomRepository
from turnlog.services.runtime.seasons import SeasonRepository
from turnlog.services.runtime.seat_names import SeatNames
from turnlog.services.runtime.statuses import StatusRepository
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.runtime.unit_of_work import StreamWriter

SWEEP_SECONDS = 300


class Commands(NamedTuple):
    players: PlayerCommands
    recovery: RecoveryCommands
    admission: AdmissionCommands
    reports: ReportCommands
    moderation: ModerationCommands
    strikes: StrikeCommands
    matches: MatchCommands
    seats: SeatCommands
    arbitration: ArbitrationCommands
    talk: TalkCommands
    tournaments: TournamentCommands
    settings: SettingsCommands
    entrants: EntrantCommands
    imports: ImportCommands
    seasons: SeasonCommands
    members: MemberCommands
    evenings: EveningCommands
    rounds: RoundCommands
    results: ResultCommands
    scoresheets: TableScoresheetCommands
    webhooks: WebhookCommands


class Queries(NamedTuple):
    players: PlayerRepository
    statuses: StatusRepository
    accounts: AccountQueries
    personal_data: PersonalData
    moderation: ModerationQueries
    strikes: StrikeQueries
    matches: MatchQueries
    analyses: AnalysisQueries
    dossiers: DossierQueries
    talk: TalkQueries
    lobby: LobbyQueries
    leaderboards: LeaderboardQueries
    history: HistoryQueries
    tournaments: TournamentQueries
    standings: StandingsQueries
    seasons: SeasonQueries
    invitations: Invitations
    webhooks: WebhookQueries
    health: HealthQueries


class Feeds(NamedTuple):
    hub: Hub
    matches: MatchFeeds
    talk: TalkFeeds
    tournaments: TournamentFeeds


class Services(NamedTuple):
    """All that routes and pages can reach. No store is among it."""

    settings: Settings
    limits: RateLimits
    pool: ProcessPool
    commands: Commands
    queries: Queries
    feeds: Feeds
    exporter: RecordExporter
    checker: RecordChecker


class Backend:
    """One process's stores, caches and services. Nothing in it runs by itself until `serving`."""

    def __init__(
        self, settings: Settings, log: Log, writing: Database, redis: RedisStore, log_id: str, secret: bytes
    ) -> None:
        self.settings, self.log, self.database, self.redis = settings, log, log.database, redis
        self.log_id, self._secret = log_id, secret
        self.writer = Writer(writing)
        self.heartbeat = Heartbeat(writing, self.writer, self.database)
        self.projections = Projector(PROJECTIONS, log, redis, log_id)
        self._signals, self._relay = Signals(writing.url), Relay(redis, log_id)
        self._endpoints = Endpoints(self.database)
        self._sender = WebhookSender(allow_private=settings.webhooks_private == "allow")
        self._pool = ProcessPool(2)
        """For users' files. Bots and tournaments have their own, so that neither waits for the other."""
        self._bot_pool = ProcessPool(max(1, min(4, (os.cpu_count() or 2) - 1)))
        self._bots_only_pool = ProcessPool(max(1, self._bot_pool.size // 2))

        self._limits, self._codes = RateLimits(on=settings.rate_limits == "on"), Codes(secret)
        self._calculator = Calculator()
        self._analyst = Analyst(log, AnalysisStore(redis, log_id), self._limits, settings.analysis_seconds)
        self._players = PlayerRepository(PlayerStore(self.database), settings.admin_token)
        self._statuses = StatusRepository(PlayerStore(self.database), self.heartbeat.now)
        self.matches, self.tournaments = MatchRepository(log, self._codes), TournamentRepository(log)
        self._rooms = RoomRepository(log)
        self._seasons = SeasonRepository(log, self.tournaments)
        self._invitations = Invitations(log, self.tournaments, self._codes, self._limits)
        self._visibility = Visibility(self.matches, self.tournaments, log, self._codes, self.heartbeat.now)
        self._seat_names = SeatNames(self._players, self.tournaments, log)
        self._renderer = MatchRenderer(log, self._seat_names, self._codes)

        self.commands, self.queries = self._make_commands(), self._make_queries()
        self.feeds, self._jobs = self._make_feeds(), self._make_job_runner()
        keys = Keys(self.database)
        exporter = RecordExporter(
            self._visibility,
            self.queries.tournaments,
            self._players,
            self._seat_names,
            log,
            keys,
            self.heartbeat,
        )
        checker = RecordChecker(keys, self._pool)
        self.services = Services(
            settings, self._limits, self._pool, self.commands, self.queries, self.feeds, exporter, checker
        )
        self._subscribe()

    def _make_commands(self) -> Commands:
        log, writer, heartbeat, calculator = self.log, self.writer, self.heartbeat, self._calculator
        matches = MatchCommands(self.matches, log, writer, heartbeat, Quotas(log, on=self._limits.on))
        accounts = AccountWriter(PlayerStore(self.database), log, self._forget_player)
        admission = AdmissionCommands(accounts, self._statuses, self.settings, heartbeat.now)
        seasons = SeasonCommands(
            StreamWriter(self._seasons, log, writer),
            self._seasons,
            self.tournaments,
            self._players,
            log,
            matches.quotas,
            heartbeat.now,
        )
        members = MemberCommands(seasons, self._seasons, log)
        players = PlayerCommands(accounts, self._players, admission, log, matches, members)
        arbitration = ArbitrationCommands(matches, self.matches, self.tournaments)
        self._tables = TableOpener(matches, self.tournaments, log)
        streams = StreamWriter(self.tournaments, log, writer)
        tournaments = TournamentCommands(
            streams, self.tournaments, self._tables, calculator, self._codes, matches.quotas, heartbeat.now
        )
        entrants = EntrantCommands(
            tournaments, self.tournaments, self._seasons, players, self._invitations, log, self._limits
        )
        talk = TalkCommands(
            StreamWriter(self._rooms, log, writer),
            self._rooms,
            self.tournaments,
            log,
            self._limits,
            heartbeat.now,
        )
        settings = SettingsCommands(tournaments, self.tournaments, self._players, log)
        return Commands(
            players,
            RecoveryCommands(
                accounts, AccountStore(self.database), self._players, self._secret, heartbeat.now
            ),
            admission,
            ReportCommands(accounts, self._players, self._rooms, self.tournaments, self._seasons, log),
            ModerationCommands(
                accounts,
                self._players,
                self._statuses,
                self.tournaments,
                settings,
                entrants,
                seasons,
                talk,
                log,
                heartbeat.now,
            ),
            StrikeCommands(log, writer, self._players, heartbeat),
            matches,
            SeatCommands(matches, self.matches, self.tournaments, self._codes),
            arbitration,
            talk,
            tournaments,
            settings,
            entrants,
            ImportCommands(entrants, members, self.tournaments, self._seasons, self._pool, log),
            seasons,
            members,
            EveningCommands(seasons, tournaments, self._seasons, self.tournaments),
            RoundCommands(tournaments, self.tournaments, self.matches),
            ResultCommands(tournaments, self.tournaments, self.matches, arbitration, calculator),
            TableScoresheetCommands(tournaments, matches, self.matches),
            WebhookCommands(self.tournaments, self._endpoints, self._sender, log, heartbeat.now),
        )

    def _make_queries(self) -> Queries:
        log, now, players, codes = self.log, self.heartbeat.now, self._players, self._codes
        matches, tournaments = self.matches, self.tournaments
        reader, shared = self.projections.reader, (players, Tail(self.database), self.heartbeat)
        talk = TalkQueries(
            self._rooms, matches, tournaments, self._visibility, players, self._seat_names, log, now
        )
        leaderboards = LeaderboardQueries(reader(RATINGS), *shared)
        history = HistoryQueries(reader(HISTORY), leaderboards, log, self._seat_names, *shared)
        stores = AccountStore(self.database), ModerationStore(self.database)
        accounts, strikes = AccountQueries(*stores, self._statuses), StrikeQueries(log, players)
        seasons = SeasonQueries(self._seasons, tournaments, players, self._calculator, log)
        return Queries(
            players,
            self._statuses,
            accounts,
            PersonalData(accounts, history, leaderboards, strikes, *stores, tournaments, seasons, log),
            ModerationQueries(stores[1], players, tournaments, self._seasons, log),
            strikes,
            MatchQueries(matches, tournaments, self._visibility, self._renderer, log, codes, now),
            AnalysisQueries(self._visibility, self._renderer, self._analyst),
            DossierQueries(matches, tournaments, self._renderer, talk, log, now),
            talk,
            LobbyQueries(reader(LOBBY), self._seat_names, *shared[1:], log),
            leaderboards,
            history,
            TournamentQueries(tournaments, matches, players, self._calculator, log, codes, now),
            StandingsQueries(tournaments, self._calculator),
            seasons,
            self._invitations,
            WebhookQueries(tournaments, self._endpoints),
            HealthQueries(log, self.heartbeat, self.projections),
        )

    def _make_feeds(self) -> Feeds:
        log, now, most = self.log, self.heartbeat.now, self.settings.max_feeds
        rights = RightsChecker(self._players, self.tournaments)
        hub = Hub(log, self._relay, rights, now, most, MAX_FEEDS_PER_ADDRESS if self._limits.on else most)
        seats = SeatFeeds(self.tournaments, self.matches, self._renderer, hub, log)
        matches = MatchFeeds(self.matches, self._visibility, self._renderer, seats, hub, log)
        return Feeds(
            hub,
            matches,
            TalkFeeds(self.queries.talk, self._rooms, self.matches, hub),
            TournamentFeeds(
                self.tournaments, self.queries.tournaments, matches, self._calculator, hub, log, now
            ),
        )

    def _make_job_runner(self) -> JobRunner:
        log, heartbeat, commands = self.log, self.heartbeat, self.commands
        matches = MatchReactors(
            commands.matches,
            self.matches,
            self._visibility,
            log,
            self.writer,
            heartbeat,
            self._bot_pool,
            self._bots_only_pool,
        )
        rulings = MatchRulings(commands.tournaments, commands.arbitration, self.matches, log)
        tournaments = TournamentReactors(
            commands.tournaments, self.tournaments, rulings, self._calculator, log
        )
        park_seconds = self.settings.webhooks_park_seconds
        webhooks = WebhookReactors(
            self._endpoints, self.queries.tournaments, self._sender, heartbeat.now, park_seconds
        )
        runner = JobRunner(JobQueue(self.database), heartbeat)
        runner.handle(outbox.CLOCK, matches.judge_deadline, at_once=128)
        runner.handle(outbox.ABSENCE, matches.judge_deadline)
        runner.handle(outbox.BOT, matches.move_for_bot, at_once=512)  # More than one player's quota.
        runner.handle(outbox.BOTS_ONLY, matches.move_for_bot, at_once=64)
        runner.handle(outbox.PUBLISH, matches.publish_result)
        runner.handle(outbox.TOURNAMENT_RESULT, tournaments.take_result)
        runner.handle(outbox.OPEN_TABLES, self._tables.open_tables, at_once=4)
        runner.handle(outbox.ADVANCE, tournaments.advance)
        runner.handle(ANNOUNCE, webhooks.announce)
        runner.handle(DELIVER, webhooks.deliver, at_once=256)
        runner.handle(RETRY, webhooks.retry, at_once=64)
        return runner

    def _forget_player(self, player_id: str | None = None) -> None:
        self._players.forget(player_id)
        self._statuses.forget(player_id)

    def _subscribe(self) -> None:
        self.writer.on_commit.append(self.feeds.hub.committed)
        self.feeds.hub.on_drain.append(self.heartbeat.stop)
        self.heartbeat.on_restore += [
            self.matches.forget,
            self.tournaments.forget,
            self._seasons.forget,
            self._rooms.forget,
            self._forget_player,
            self.commands.matches.forget_seeds,
            self.feeds.hub.close_all,
        ]
        self._signals.listen(PLAYERS, self._forget_player)
        self._signals.listen(PLAYERS, self.feeds.hub.rights.changed)
        self._signals.listen(APPENDED, self.projections.wake)
        self._signals.listen(APPENDED, lambda due: self._jobs.expect(int(due)) if due else None)

    @property
    def tasks(self) -> dict[str, BackgroundTask]:
        hub = self.feeds.hub
        return {
            "heartbeat": self.heartbeat.run,
            "signals": self._signals.run,
            "jobs": self._jobs.run,
            "analysis": self._analyst.run,
            "projections": self.projections.run,
            "projection lag": self.projections.measure,
            "relay out": self._relay.send,
            "relay in": lambda: self._relay.listen(hub.relayed),
            "feed poll": hub.poll,
            "feed rights": hub.rights.run,
            "feed heartbeat": hub.keep_alive,
            "tokens in use": self._players.note_tokens_in_use,
            "idempotency keys": self._expire_idempotency_keys,
        }

    async def _expire_idempotency_keys(self) -> None:
        await self.log.expire_idempotency_records()
        await asyncio.sleep(SWEEP_SECONDS)

    async def close(self) -> None:
        await self._jobs.stop()
        await self.writer.idle()
        self._sender.close()
        self._pool.close()
        self._calculator.close()
        self._analyst.close()
        self._bot_pool.close()
        self._bots_only_pool.close()


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Backend]:
    """A backend on a migrated database, with nothing running in the background."""
    if not settings.database_url or not settings.redis_url:
        raise Malformed("TURNLOG_DATABASE_URL and TURNLOG_REDIS_URL are not both set.")
    async with AsyncExitStack() as stack:
        log = Log(await stack.enter_async_context(Database(settings.database_url)))
        # Appends and the heartbeat have connections of their own, so that no crowd of readers delays them.
        writing = await stack.enter_async_context(Database(settings.database_url, size=2))
        redis = await stack.enter_async_context(RedisStore(settings.redis_url))
        backend = Backend(settings, log, writing, redis, (await log.identity()).log_id, await log.secret())
        stack.push_async_callback(backend.close)
        yield backend


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Backend]:
    async with connected(settings) as backend:
        with suppress(Unavailable):  # A server may start during an outage, and says so at /readyz.
            await backend.heartbeat.beat()
        async with running(backend.tasks):
            yield backend
