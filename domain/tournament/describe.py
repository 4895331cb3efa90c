"""A tournament's events in plain words. Sentences are made on reading, so the log holds no names."""

from collections.abc import Callable, Sequence

from turnlog.domain.chain import Event
from turnlog.domain.text import counted, ordinal
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.commands import Step
from turnlog.domain.tournament.standings.wording import points_text

_NAMED = 5
_STEPS: dict[Step, str] = {
    "check-in": "Checked in",
    "check-out": "No longer checked in",
    "drop": "Dropped out",
    "undrop": "Back in after dropping out",
    "disqualify": "Disqualified",
    "reinstate": "No longer disqualified",
    "admit": "Admitted from the waiting list",
    "waitlist": "On the waiting list",
    "remove": "Taken off the list",
}
_ORDERS: dict[ev.Ruling, str] = {
    "pause": "pause",
    "resume": "go on",
    "call-time": "end with the current round of turns",
    "forfeit": "forfeit the seat of an entrant who has left",
    "unforfeit": "give back a forfeited seat, if that has only just happened",
    "void": "end with no result",
}
_SOURCES: dict[ev.Source, str] = {
    "staff": "entered by the staff",
    "players": "confirmed at the table",
    "match": "from its match",
    "walkover": "by walkover",
}


def entrant_name(number: int) -> str:
    """The placeholder name of an entrant whose name was erased or left out."""
    return f"Entrant {number}"


def describe(event: Event, name: Callable[[str], str]) -> str:
    """`name` gives the name of an entrant or of a player, from the id."""
    match event:
        case ev.TournamentCreated(settings=settings):
            first = settings.stages[0]
            return f"A tournament of {settings.game} opens: {first.format}, at tables of {first.table_size}."
        case ev.SettingsChanged():
            return "The settings are changed."
        case ev.RoleSet(player, role):
            return f"{name(player)} {f'joins the staff as {role}' if role else 'leaves the staff'}."
        case ev.ApprovalSet(approved):
            return f"The admin {'approves' if approved else 'no longer approves'} the tournament."
        case ev.JoinCodeReissued():
            return "The tournament has a new join code."
        case ev.TournamentPaused():
            return "The tournament is paused."
        case ev.TournamentResumed():
            return "The tournament goes on."
        case ev.TournamentFinished():
            return "The tournament is finished."
        case ev.TournamentReopened():
            return "The tournament is reopened."
        case ev.EntrantsAdded(entries):
            return f"Entered: {_some([entry.id for entry in entries], name)}."
        case ev.EntrantsMoved(step, entrants):
            return f"{_STEPS[step]}: {_some(entrants, name)}."
        case ev.EntrantClaimed(entrant):
            return f"{name(entrant)} signs in."
        case ev.EntrantCodeReissued(entrant):
            return f"{name(entrant)} is given a new code."
        case ev.EntrantEdited(entry):
            return f"The entry of {name(entry.id)} is changed."
        case ev.CutMade(stage):
            return f"A cut ends stage {stage}."
        case ev.TournamentDeleted():
            return "The tournament is deleted."
        case ev.ByeSet(entrant, number, None):
            return f"{name(entrant)} no longer has a bye in round {number}."
        case ev.ByeSet(entrant, number, str(points)):
            return f"{name(entrant)} has a bye in round {number}, for {points_text(float(points))}."
        case ev.PointsAdjusted(entrant, _, points):
            kind = "a penalty" if points.startswith("-") else "a bonus"
            return f"{name(entrant)} gets {kind} of {points_text(abs(float(points)))}."
        case ev.AdjustmentRemoved(entrant):
            return f"A penalty or bonus of {name(entrant)} is taken back."
        case ev.AnnulmentSet(entrant, annulled_in):
            return f"The games of {name(entrant)} {'are annulled' if annulled_in else 'count again'}."
        case ev.EntrantMerged(entrant, into):
            return f"{name(entrant)} is a duplicate, and is merged into {name(into)}."
        case ev.OrderGiven(ruling=ruling, matches=matches):
            return f"{counted(len(matches), 'match', 'matches')} must {_ORDERS[ruling]}."
        case ev.OrdersClosed():
            return "The orders have reached their matches."
    return _describe_round(event, name)


def _describe_round(event: Event, name: Callable[[str], str]) -> str:
    match event:
        case ev.RoundDrafted(number, _, tables, byes):
            rest = f", and a bye for {_some(byes, name)}" if byes else ""
            return f"Round {number} is drafted, with {counted(len(tables), 'table')}{rest}."
        case ev.SeatsSwapped(number, (one, other)):
            return f"{name(one)} and {name(other)} swap seats in round {number}."
        case ev.RoundPublished(number):
            return f"Round {number} is published."
        case ev.RoundUnpublished(number):
            return f"Round {number} is a draft again."
        case ev.RoundsDiscarded(number):
            return f"Round {number} and any after it are discarded."
        case ev.TablesReseated(number, _, tables):
            return f"Round {number} is reseated, at {counted(len(tables), 'table')}."
        case ev.TablesRestarted(number, restarted):
            tables_named = _some([str(table) for table in restarted], "table {}".format)
            return f"Play starts again in round {number}, at {tables_named}."
        case ev.ClockSet(number, ends_at):
            return f"The clock of round {number} is {'taken away' if ends_at is None else 'set'}."
        case ev.TimeCalled(number, called):
            return f"Time is called in round {number}, at {counted(len(called), 'table')}."
        case ev.ResultReported(number, table, result, reporter):
            return f"{name(reporter)} reports {_places(result)} at table {table} of round {number}."
        case ev.ScoresheetOpened(number, table, _, _, scorer):
            return f"{name(scorer)} keeps a scoresheet for table {table} of round {number}."
        case ev.ScoresheetReported(number, table, result):
            said = f"reports {_places(result)}" if result else "takes its report back"
            return f"The scoresheet of table {table} in round {number} {said}."
        case ev.ResultRecorded(round=number, table=table, result=result):
            kind = "A corrected" if event.corrects else "A provisional" if result.provisional else "The"
            source = _SOURCES[event.source]
            return f"{kind} result of table {table} in round {number}, {source}: {_places(result)}."
        case ev.ResultCleared(round=number, table=table):
            return f"The result of table {table} in round {number} is taken back."
    raise ValueError(f"`{event.type}` is not an event of a tournament.")


def _places(result: ev.Result) -> str:
    forfeits = f", with {counted(len(result.forfeits), 'forfeit')}" if result.forfeits else ""
    scores = f", scoring {', '.join(each or 'nothing' for each in result.scores)}" if result.scores else ""
    games = f", {'–'.join(map(str, result.games))} in games" if result.games else ""
    drawn = f" with {result.drawn_games} drawn" if result.drawn_games else ""
    return f"{', '.join(map(ordinal, result.places))} by seat{games}{drawn}{scores}{forfeits}"


def _some(entrants: Sequence[str], name: Callable[[str], str]) -> str:
    more = f" and {len(entrants) - _NAMED} more" if len(entrants) > _NAMED else ""
    return ", ".join(map(name, entrants[:_NAMED])) + more
