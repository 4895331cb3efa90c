"""All that an arbiter needs to settle a disputed turn, and the queue of disputes that wait for one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from turnlog.domain.chain import Entry
from turnlog.domain.chance import block, chance_key, commitment_to
from turnlog.domain.games.game import AnyGame
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.commands import read_command
from turnlog.domain.match.describe import rule_behind, subject_name
from turnlog.domain.match.evolve import read_event
from turnlog.domain.match.numbering import Numbering
from turnlog.domain.match.rewinds import rewind_obstacle
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Forbidden, NotFound
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.refusals import Refusals
from turnlog.services.queries.match_renderer import MatchRenderer
from turnlog.services.queries.matches import check_version, version_of_move
from turnlog.services.queries.talk import TalkQueries
from turnlog.services.queries.views.dossiers import (
    Derivation,
    DisputeQueue,
    DisputeView,
    Dossier,
    DrawView,
    RefusedView,
    Sent,
    Signed,
    Step,
)
from turnlog.services.queries.views.matches import EventView
from turnlog.services.queries.visibility import is_staff, viewpoint_of
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.outbox import DISPUTED, disputed_label
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.times import moment
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.fields import Json

AROUND_MS = 120_000
"""A refused command is in the dossier if it met the disputed position, or came within this time of it."""

EVENTS_AROUND = 40


class DossierPage(NamedTuple):
    """What a dossier's page shows."""

    dossier: Dossier
    arbiter: bool
    nearby: list[EventView]
    calls_and_rulings: list[EventView]
    game: AnyGame
    numbering: Numbering
    now: int


class DossierQueries:
    """Queries for a match's arbiters and players, who see it with no delay."""

    def __init__(
        self,
        matches: MatchRepository,
        tournaments: TournamentRepository,
        renderer: MatchRenderer,
        talk: TalkQueries,
        log: Log,
        now: Callable[[], int],
    ) -> None:
        self._matches, self._tournaments, self._renderer = matches, tournaments, renderer
        self._refusals, self._talk, self._log, self._now = Refusals(log.database), talk, log, now

    async def queue(self, player: Player, tournament_id: str | None, after: int, limit: int) -> DisputeQueue:
        """The open disputes of up to `limit` matches, longest waiting first."""
        if not player.is_admin and not (
            tournament_id and is_staff(await self._tournaments.head(tournament_id), player.id)
        ):
            raise Forbidden(
                "The whole queue is the admin's. A tournament's staff give their `tournament_id`."
            )
        label = disputed_label(tournament_id) if tournament_id else DISPUTED
        found = await self._log.labelled(label, after, limit + 1)
        waiting = []
        for match_id, _ in found[:limit]:
            match = await self._matches.head(match_id)
            for dispute in match.disputes:
                raised = await self._log.read(match_id, dispute.raised_in - 1, dispute.raised_in)
                waiting += await self._disputes(match, raised)
        return DisputeQueue(waiting, str(found[limit - 1][1]) if len(found) > limit else None)

    async def page(self, match_id: str, player: Player, version: int | None, move: int | None) -> DossierPage:
        """On a move or a version. With neither, on the oldest open dispute, or else on the last move."""
        head, arbiter = await self._admitted(match_id, player)
        numbering = head.numbering
        if move is not None:
            version = version_of_move(head, move)
        elif version is None:
            version = head.disputes[0].version if head.disputes else version_of_move(head, numbering.count)
        check_version(head, version)
        dossier = await self._compile(head, version, None if arbiter else player.id)
        first, last = dossier.steps[0].event.version, dossier.after.version
        since = numbering.command_start(max(1, first - EVENTS_AROUND))
        nearby = await self._log.read(head.id, since - 1, min(head.version, last + EVENTS_AROUND))
        calls = await self._of_types(head, ev.DisputeRaised.type, ev.RulingMade.type)
        return DossierPage(
            dossier,
            arbiter,
            await self._renderer.events(head, nearby, viewpoint_of(head, player.id)),
            await self._renderer.events(head, calls),
            head.game,
            numbering,
            self._now(),
        )

    async def of_dispute(self, match_id: str, dispute_id: str, player: Player) -> Dossier:
        head, arbiter = await self._admitted(match_id, player)
        for dispute in await self._disputes(head, await self._matches.rare_events(head)):
            if dispute.id == dispute_id:
                return await self._compile(head, dispute.version, None if arbiter else player.id)
        raise NotFound(f"This match has no dispute {dispute_id[:40]}.")

    async def of_version(self, match_id: str, version: int, player: Player) -> Dossier:
        head, arbiter = await self._admitted(match_id, player)
        check_version(head, version)
        return await self._compile(head, version, None if arbiter else player.id)

    async def _admitted(self, match_id: str, player: Player) -> tuple[Match, bool]:
        """The match, and whether the reader may rule on it."""
        head = await self._matches.head(match_id)
        role = await self._tournaments.role_at(head, player.id)
        if player.id in head.players or role.reserved_seat(head) is not None:
            return head, False
        if not (player.is_admin or role.staff):
            if player.id == head.scorer:
                return head, False
            raise Forbidden("A dossier is for the match's players, its tournament's staff and the admin.")
        return head, True

    async def _of_types(self, head: Match, *types: str) -> list[Entry]:
        return [entry for entry in await self._matches.rare_events(head) if entry.envelope.type in types]

    async def _disputes(self, match: Match, entries: Sequence[Entry]) -> list[DisputeView]:
        raised = [entry for entry in entries if entry.envelope.type == ev.DisputeRaised.type]
        names, still_open = await self._renderer.names(match), {dispute.id for dispute in match.disputes}
        return [
            DisputeView(
                id=event.id,
                match_id=match.id,
                game=match.terms.game,
                table=match.terms.table,
                seat=event.seat,
                player_id=match.players[event.seat],
                name=names[event.seat],
                version=event.version,
                move=match.numbering.move_of(event.version),
                about=subject_name(match.numbering, event.version),
                reason=view.reason,
                raised_at=view.at,
                open=event.id in still_open,
            )
            for entry, view in zip(raised, await self._renderer.events(match, raised), strict=True)
            if isinstance(event := read_event(match.game, entry), ev.DisputeRaised)
        ]

    async def _compile(self, head: Match, version: int, only_player: str | None) -> Dossier:
        numbering = head.numbering
        first, last = numbering.command_start(version), numbering.command_end(version, head.version)
        command = await self._log.read(head.id, first - 1, last)
        before = await self._matches.at(head.id, first - 1) if first > 1 else None
        after = await self._matches.at(head.id, last)
        reveals = await self._of_types(head, ev.SeedRevealed.type)
        viewpoint = viewpoint_of(head, only_player)
        events, names = (
            await self._renderer.events(head, command, viewpoint),
            await self._renderer.names(head),
        )
        by = events[0].by or ""
        cause = command[0].envelope.cause
        seat = head.seat_for(by, read_command(cause.command)) if cause else None
        thought = (after.at - before.at) / 1000 if before else 0
        standing = not head.is_voided(first - 1) and not head.is_voided(first)
        rewindable = before and before.start_version and not before.ended and standing
        rewindable = rewindable and not rewind_obstacle(head, first - 1)
        # Where nothing is concealed, `legal` is what else the sender could have played.
        sender = viewpoint if viewpoint.conceals(head) else viewpoint._replace(player=by)
        return Dossier(
            version=version,
            move=numbering.move_of(version),
            disputes=[
                each
                for each in await self._disputes(head, await self._matches.rare_events(head))
                if first <= each.version <= last
            ],
            sent=Sent(
                by,
                seat,
                None if seat is None else names[seat],
                events[0].at,
                cast("Json", events[0].command),
                thought,
                _signed(after, seat, command[0]),
            ),
            before=await self._renderer.match(before, sender) if before else None,
            after=await self._renderer.match(after, viewpoint),
            steps=[
                Step(view, rule_behind(head.game, viewpoint.event(head, read_event(head.game, entry))))
                for view, entry in zip(events, command, strict=True)
            ],
            chance=_derivation(after, events[0].draws, reveals),
            refused=[
                RefusedView(each.player, head.seat_of(each.player), moment(each.at), *each[2:])
                for each in await self._refusals.of_match(head.id)
                if only_player == each.player or (only_player is None and not viewpoint.conceals(head))
                if first - 1 <= each.version <= last or abs(each.at - after.at) <= AROUND_MS
            ],
            talk=await self._talk.around(head, after.at),
            rewind_to=first - 1 if rewindable else None,
            rewind_voids=numbering.standing_after(first - 1, head.voided) if rewindable else 0,
            now=await self._renderer.match(head, viewpoint),
        )


def _signed(after: Match, seat: int | None, first: Entry) -> Signed | None:
    command = first.envelope.cause and cmd.read_command(first.envelope.cause.command)
    if seat is None or not isinstance(command, cmd.Act | cmd.SeatAct | cmd.Resign):
        return None
    if after.signing is None or after.signing.seats[seat].key is None:
        return "unsigned"
    return "signed" if after.signing.seats[seat].vouched else "unvouched"


def _derivation(after: Match, draws: Sequence[tuple[int, int]], revealed: Sequence[Entry]) -> Derivation:
    reveals = (read_event(after.game, entry) for entry in revealed)
    seeds = (bytes.fromhex(event.seed) for event in reveals if isinstance(event, ev.SeedRevealed))
    seed = next((seed for seed in seeds if commitment_to(seed) == after.commitment), None)
    key = (
        chance_key(seed, after.id, after.entropy, after.signing.links if after.signing else None)
        if seed
        else None
    )
    derived = [
        DrawView(counter, bound, outcome, block(key, counter).hex() if key else None)
        for counter, (bound, outcome) in enumerate(draws, after.counter - len(draws))
    ]
    return Derivation(
        after.commitment, after.entropy, seed.hex() if seed else None, key.hex() if key else None, derived
    )
