"""A tournament command while it is being decided, and the checks that many commands share."""

import hashlib
from collections.abc import Iterable, Sequence

from turnlog.domain.chain import Event
from turnlog.domain.match.terms import SERVER
from turnlog.domain.refusals import Conflict, Forbidden
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.evolve import apply_event, copy_state
from turnlog.domain.tournament.state import Round, Table, Tournament

_TABLES_NAMED = 12


class PendingCommand:
    """A command's sender, its time and its events so far."""

    def __init__(self, before: Tournament, by: str, now: int) -> None:
        self.by = by
        self.now = now
        self.events: list[Event] = []
        self._before = self._state = before
        self._applied = 0

    @property
    def state(self) -> Tournament:
        """The tournament after the events so far. Most commands never look again, and so copy nothing."""
        for event in self.events[self._applied :]:
            if self._state is self._before:
                self._state = copy_state(self._before)
            apply_event(self._state, event, self.by, self.now)
        self._applied = len(self.events)
        return self._state

    def add(self, *events: Event) -> None:
        self.events.extend(events)

    def order(
        self,
        ruling: ev.Ruling,
        tables: Iterable[Table],
        reason_hash: str | None = None,
        *,
        seat: int | None = None,
        as_of: int | None = None,
    ) -> None:
        """Order a ruling on each of these tables' matches. Real tables have none, and give no event."""
        if matches := tuple(table.match_id for table in tables if table.match_id):
            self.add(
                ev.OrderGiven(ruling=ruling, matches=matches, seat=seat, as_of=as_of, reason_hash=reason_hash)
            )

    def forfeit_departed(self, tables: Iterable[Table]) -> None:
        """Order forfeits for entrants who have left. A restarted or rewound match lacks their drop."""
        for table in tables:
            for seat, entrant in enumerate(table.entrants):
                if self.state.entrants[entrant].out:
                    self.order("forfeit", [table], seat=seat)

    def new_matches(self, numbers: Iterable[int]) -> tuple[str, ...]:
        """Ids for these tables' matches, if play is online. They follow from the chain, so none repeats."""
        before = self._before
        if not before.settings.matches:
            return ()
        return tuple(f"m_{hashlib.sha256(before.hash + b'%d' % n).hexdigest()[:16]}" for n in numbers)

    def require_director(self, to: str, *, or_server: bool = False) -> None:
        if self.state.role_of(self.by) != "director" and not (or_server and self.by == SERVER):
            raise Forbidden(f"Only a director of this tournament can {to}.")

    def require_staff(self, to: str, *, or_server: bool = False) -> None:
        if self.state.role_of(self.by) is None and not (or_server and self.by == SERVER):
            raise Forbidden(f"Only the staff of this tournament can {to}.")

    def require_server(self) -> None:
        if self.by != SERVER:
            raise Forbidden("Only the server sends that command.")

    def require_unfinished(self) -> None:
        if self.state.finished:
            raise Conflict("The tournament is finished. A director can reopen it.")


def name_tables(tables: Sequence[tuple[Round, Table]]) -> str:
    """Such as "table 3 of round 2, table 7 of round 2"."""
    named = ", ".join(
        f"table {table.number} of round {round.number}" for round, table in tables[:_TABLES_NAMED]
    )
    return named + (f" and {len(tables) - _TABLES_NAMED} more" if len(tables) > _TABLES_NAMED else "")
