"""A season, its table and its members as callers get them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from turnlog.domain.season.members import Member
from turnlog.domain.season.outcomes import date_of
from turnlog.domain.season.table import Line, Score
from turnlog.domain.tournament.spreadsheet import write_csv
from turnlog.domain.tournament.standings import number
from turnlog.domain.tournament.state import EntrantStatus, Status
from turnlog.services.runtime.collation import alphabetical
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.seasons import WholeSeason
from turnlog.services.runtime.times import moment


class SeasonSummary(Struct, frozen=True):
    id: str
    name: str


class SeasonList(Struct, frozen=True):
    seasons: list[SeasonSummary]
    next: str | None


class SeasonTournament(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    date: Annotated[datetime, Meta(description="Its `starts_at`, or else when its first round began.")]
    status: Status
    current_round: int
    entrants: int
    own: Annotated[bool, Meta(description="One of its directors added it.")]
    too_large: Annotated[bool, Meta(description="It has outgrown the season, and does not count.")]
    you_direct: bool


class Organizer(Struct, frozen=True):
    player_id: str
    name: str


class SeasonView(SeasonSummary, frozen=True, kw_only=True):
    best: int | None
    place_points: list[int | float] | None
    organizers: list[Organizer]
    you_organize: bool
    members: Annotated[int, Meta(description="On the roster.")]
    tournaments: Annotated[list[SeasonTournament], Meta(description="Earliest first.")]


class SeasonResult(Struct, frozen=True, kw_only=True):
    tournament_id: str
    place: int
    points: int | float
    counts: Annotated[bool, Meta(description="Whether it is among the member's best.")]
    disqualified: bool
    rating: Annotated[float | None, Meta(description="After it, if they played a rated table there.")]


class SeasonStanding(Struct, frozen=True, kw_only=True):
    rank: int
    member_id: str
    name: str
    points: int | float
    events: Annotated[int, Meta(description="The tournaments that they played, counted or not.")]
    mu: float
    sigma: float
    rating: float
    tables: Annotated[int, Meta(description="The real tables that the rating is from.")]
    wins: Annotated[int, Meta(description="At those tables, shared or not.")]
    results: list[SeasonResult]


class SeasonStandings(Struct, frozen=True):
    entries: list[SeasonStanding]
    next: str | None
    total: int


class MemberEntry(Struct, frozen=True):
    tournament_id: str
    entrant_id: Annotated[str | None, Meta(description="Null once the member's name is erased.")]
    name: str | None
    status: EntrantStatus


class MergedMember(Struct, frozen=True):
    id: str
    name: str


class MemberView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    on_roster: bool
    erased: bool
    player_ids: list[str]
    entries: list[MemberEntry]
    merged: Annotated[list[MergedMember], Meta(description="Those who were merged into this member.")]


class MemberPage(MemberView, frozen=True, kw_only=True):
    standing: Annotated[SeasonStanding | None, Meta(description="Null until they have played.")]
    advice: str | None = None


class MemberList(Struct, frozen=True):
    members: list[MemberView]
    next: str | None


def season_view(whole: WholeSeason, players: Mapping[str, Player], viewer: str | None) -> SeasonView:
    state = whole.state
    return SeasonView(
        state.id,
        whole.name,
        best=state.settings.best,
        place_points=[number(Fraction(each)) for each in state.settings.place_points] or None,
        organizers=[Organizer(id, players[id].name) for id in state.organizers],
        you_organize=state.is_organizer(viewer),
        members=sum(member.on_roster for member in whole.membership.members.values()),
        tournaments=[
            SeasonTournament(
                id=each.id,
                name=whole.titles[each.id],
                date=moment(date_of(each)),
                status=each.status,
                current_round=len(each.played),
                entrants=sum(not entrant.removed for entrant in each.entrants.values()),
                own=state.tournaments[each.id],
                too_large=each.id in whole.too_large,
                you_direct=each.role_of(viewer) == "director",
            )
            for each in whole.tournaments.values()
        ],
    )


def _result(score: Score) -> SeasonResult:
    return SeasonResult(
        tournament_id=score.tournament,
        place=score.place,
        points=number(score.points),
        counts=score.counts,
        disqualified=score.disqualified,
        rating=score.skill.rating if score.skill else None,
    )


def standing_views(lines: Sequence[Line], members: Mapping[str, Member]) -> list[SeasonStanding]:
    return [
        SeasonStanding(
            rank=line.rank,
            member_id=line.member,
            name=members[line.member].name,
            points=number(line.points),
            events=len(line.scores),
            mu=line.skill.mu,
            sigma=line.skill.sigma,
            rating=line.skill.rating,
            tables=line.tables,
            wins=line.wins,
            results=[_result(score) for score in line.scores],
        )
        for line in lines
    ]


def member_view(whole: WholeSeason, member: Member) -> MemberView:
    """Nothing in an erased member's leads to a name that a tournament may still have."""
    known, links = not member.erased, whole.state.links
    first_names = {links.get(each.entrant): each.name for each in reversed(member.entries.values())}
    return MemberView(
        id=member.id,
        name=member.name,
        on_roster=member.on_roster,
        erased=not member.spellings,
        player_ids=member.players if known else [],
        entries=[
            MemberEntry(
                each.tournament,
                each.entrant if known else None,
                each.name if known else None,
                whole.tournaments[each.tournament].entrants[each.entrant].status,
            )
            for each in member.entries.values()
        ],
        merged=[
            MergedMember(id, called)
            for id, name in member.merged.items()
            if known and (called := name or first_names.get(id))
        ],
    )


def member_views(whole: WholeSeason) -> list[MemberView]:
    views = (member_view(whole, member) for member in whole.membership.members.values())
    return sorted(views, key=lambda view: (view.erased, alphabetical(view.name)))


def standings_csv(whole: WholeSeason, rows: Sequence[SeasonStanding], separator: str) -> bytes:
    header = ["rank", "name", "points", "events", "rating", "mu", "sigma", *whole.titles.values()]
    lines = (
        [
            row.rank,
            row.name,
            row.points,
            row.events,
            row.rating,
            row.mu,
            row.sigma,
            *map(won.get, whole.titles),
        ]
        for row in rows
        for won in [{each.tournament_id: each.points for each in row.results}]
    )
    return write_csv(header, lines, separator)
