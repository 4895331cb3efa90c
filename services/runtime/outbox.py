"""The transactional outbox: the jobs and labels that are written together with a stream's events.

The kinds of job and the labels are stored, so their values never change.
"""

from collections.abc import Sequence

from turnlog.domain.bots import LEVELS
from turnlog.domain.chain import Entry
from turnlog.domain.match.bot_seats import bot_due, bot_to_act, has_bots, has_player_waiting, is_bots_only
from turnlog.domain.match.delay import Delay
from turnlog.domain.match.events import ENGINE_EVENTS
from turnlog.domain.match.rated import ended_too_soon
from turnlog.domain.match.state import Match
from turnlog.domain.season.state import Season
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.appends import Append, Job, Label, Write
from turnlog.infra.postgres.webhooks import ANNOUNCE
from turnlog.services.runtime.quotas import (
    BOT_MATCHES,
    BOT_TOURNAMENTS,
    BOTS_ONLY_MATCHES,
    MATCHES,
    SEASONS,
    TOURNAMENTS,
)

CLOCK = "clock"
"""The deadline of a match with a clock. After an outage these all fall due, to be given their time back."""
ABSENCE = "absence"
BOT = "bot"
BOTS_ONLY = "bots-only"
"""A bot's move that no player is waiting for. It has processes of its own."""
PUBLISH = "publish"
TOURNAMENT_RESULT = "tournament-result"
"""On a result's stream, whenever something is published about a tournament's match."""
OPEN_TABLES = "open-tables"
"""On `t_…@FIRST-LAST`: the versions of a command that names more matches than one commit should open."""
ADVANCE = "tournament"
"""Passing a tournament's orders on to its matches, and running on automatically."""

UNFINISHED = "unfinished"
DISPUTED = "disputed"
UNLISTED = "unlisted"
"""On an unfinished match whose open seats the lobby does not offer. Its address is the invitation."""
ENDED_TOO_SOON = "ended-too-soon"
"""On a match that rating rule 2 has made unrated, from before its result is published."""

EVERY_TOURNAMENT = "tournaments"
"""On those that are listed."""
DELETED = "deleted"
"""On a deleted tournament of rules version 1, which has no event for that."""
EVERY_SEASON = "seasons"


def seat_label(player_id: str) -> str:
    """On the unfinished matches that a player sits in, or keeps the scoresheet of."""
    return f"seat:{player_id}"


def scorer_label(player_id: str) -> str:
    """On every scoresheet that a player has kept."""
    return f"scorer:{player_id}"


def rematch_label(rematch_id: str) -> str:
    """On the match that this is the rematch of."""
    return f"rematch:{rematch_id}"


def disputed_label(tournament_id: str) -> str:
    return f"{DISPUTED}:{tournament_id}"


def member_label(player_id: str) -> str:
    """On the tournaments that a player runs or plays in."""
    return f"tournament-member:{player_id}"


def organizer_label(player_id: str) -> str:
    """On the seasons that a player organizes."""
    return f"season-organizer:{player_id}"


def season_label(tournament_id: str) -> str:
    """On the seasons that count a tournament."""
    return f"season-of:{tournament_id}"


def own_season_label(tournament_id: str) -> str:
    """On those of them to which one of its directors added it."""
    return f"own-season-of:{tournament_id}"


def season_labels(before: Season | None, after: Season) -> list[Label]:
    def held(state: Season | None) -> set[str]:
        if state is None or state.deleted:
            return set()
        return {
            EVERY_SEASON,
            SEASONS.label(state.owner),
            *map(organizer_label, state.organizers),
            *map(season_label, state.tournaments),
            *(own_season_label(id) for id, own in state.tournaments.items() if own),
        }

    old, new = held(before), held(after)
    return [Label(label, after.id, label in new) for label in sorted(old ^ new)]


def is_listed(state: Tournament) -> bool:
    return not state.settings.unlisted and not state.deleted


def _quota_labels(state: Tournament) -> set[str]:
    counts = {TOURNAMENTS: True, BOT_TOURNAMENTS: state.has_bots}
    over = state.finished or state.deleted
    return {quota.label(state.director) for quota, holds in counts.items() if holds and not over}


def tournament_append(
    before: Tournament, command: cmd.Command, entries: Sequence[Entry], after: Tournament
) -> Append:
    append = Append([Write(after.id, entries, before.version, before.hash)])
    append.jobs.append(Job(after.id, ANNOUNCE, after.at))
    if after.orders or after.settings.auto or after.deleted:
        append.jobs.append(Job(after.id, ADVANCE, after.at))
    if isinstance(command, cmd.AddEntrants | cmd.Finish | cmd.Reopen | cmd.Delete):
        had, has = _quota_labels(before), _quota_labels(after)
        append.labels += [Label(label, after.id, label in has) for label in sorted(had ^ has)]
    if is_listed(before) != is_listed(after):
        append.labels.append(Label(EVERY_TOURNAMENT, after.id, is_listed(after)))
    if isinstance(
        command, cmd.SignUp | cmd.Claim | cmd.SetRole | cmd.MoveEntrants | cmd.MergeEntrant | cmd.Delete
    ):
        old, new = (set() if each.deleted else {*each.staff, *each.by_player} for each in (before, after))
        append.labels += [Label(member_label(player), after.id, player in new) for player in old ^ new]
    return append


def match_append(before: Match | None, entries: Sequence[Entry], after: Match) -> Append:
    write = Write(after.id, entries, before.version, before.hash) if before else Write(after.id, entries)
    append = Append([write])
    if before is None and after.scorer:
        append.labels.append(Label(scorer_label(after.scorer), after.id, True))
    was, deadline = before.deadline if before else None, after.deadline
    # A deadline that moves later needs no write: its job falls due early, and is put off then.
    if (was is not None) if deadline is None else (was is None or deadline < was):
        append.jobs.append(Job(after.id, CLOCK if after.terms.clock else ABSENCE, deadline))
    if any(after.bots) and bot_to_act(after) is not None:
        append.jobs.append(Job(after.id, BOT if has_player_waiting(after) else BOTS_ONLY, bot_due(after)))
    if any(entry.envelope.type in ENGINE_EVENTS for entry in entries):
        if after.ended or (before and before.ended):
            due = Delay(after.terms.spectator_delay_ms).shown_from(after.at)
            append.jobs.append(Job(after.id, PUBLISH, due))
        old, new = _labels(before) if before else set(), _labels(after)
        append.labels += [Label(label, after.id, label in new) for label in sorted(old ^ new)]
        if after.rated and ended_too_soon(after) and not (before and ended_too_soon(before)):
            append.labels.append(Label(ENDED_TOO_SOON, after.id))
        if after.ended and not after.terms.table:
            append.labels.append(Label(UNLISTED, after.id, False))
    return append


def _labels(match: Match) -> set[str]:
    labels = set()
    if not match.ended:
        seated = zip(match.players, match.bots, strict=True)
        labels = {UNFINISHED, *(seat_label(player) for player, bot in seated if player and bot not in LEVELS)}
        if match.scorer:
            labels.add(seat_label(match.scorer))
        if match.scorer or not match.terms.table:
            counts = {MATCHES: True, BOT_MATCHES: has_bots(match), BOTS_ONLY_MATCHES: is_bots_only(match)}
            labels |= {quota.label(match.created_by) for quota, holds in counts.items() if holds}
    if match.disputes:
        labels.add(DISPUTED)
        if table := match.terms.table:
            labels.add(disputed_label(table.tournament_id))
    return labels
