"""A tournament played through its aggregate, with no stores. The player of entrant e1 is p1."""

from msgspec import UNSET

from turnlog.domain.match.terms import SERVER, TimeControl
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.decide import create, decide
from turnlog.domain.tournament.evolve import fold
from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.settings import MatchSettings, Settings, Stage

DIRECTOR = "director"
ONLINE = MatchSettings(rules_version=1, options={}, clock=TimeControl(move_ms=30_000), join_ms=60_000)


class Day:
    def __init__(self, players=8, size=2, format="swiss", *, rounds=None, later=(), seed="seed", **settings):
        stream = settings.pop("stream", "t")
        rules_version = settings.pop("rules_version", 1)
        stages = (
            Stage(
                format=format,
                table_size=size,
                rounds=rounds,
                advance=settings.pop("advance", 1),
                groups=settings.pop("groups", UNSET),
                third_place=settings.pop("third_place", UNSET),
            ),
            *later,
        )
        chosen = Settings(name_hash="name", game="bump-it-up", stages=stages, **settings)
        self.now = 1_000_000
        self.entries = create(stream, DIRECTOR, cmd.Create(chosen, seed, rules_version), self.now)
        self.state = fold(None, self.entries)
        if players:
            self.enter(players)

    def send(self, command, by=DIRECTOR):
        """The types of the events that followed."""
        entries = decide(self.state, by, command, self.now)
        self.entries += entries
        self.state = fold(self.state, entries)
        return [entry.envelope.type for entry in entries]

    def enter(self, count=1):
        first = len(self.state.entrants) + 1
        ids = [f"e{number}" for number in range(first, first + count)]
        self.send(cmd.AddEntrants(tuple(cmd.EntrantDetails(each, f"name of {each}") for each in ids)))
        return ids

    def label(self, entrant, *labels, fixed_table=None):
        apart = tuple(cmd.ApartLabel(number, f"label {number}") for number in labels)
        was = self.state.entrants[entrant]
        details = cmd.EntrantDetails(entrant, was.name_hash, was.seed, apart or UNSET, fixed_table or UNSET)
        self.send(cmd.EditEntrant(details))

    def claim(self, entrant, player=None):
        player = player or f"p{entrant[1:]}"
        self.send(cmd.Claim(entrant, self.state.entrants[entrant].code_issue), player)
        return player

    def move(self, step, *entrants, by=DIRECTOR):
        return self.send(cmd.MoveEntrants(step, entrants), by)

    def draft(self):
        self.send(cmd.Draft(len(self.state.played) + 1))
        return self.state.draft

    def publish(self):
        self.send(cmd.Publish(self.draft().number))
        return self.round

    @property
    def round(self):
        return self.state.rounds[-1]

    def tables(self, number=None):
        round = self.state.round(number) if number else self.round
        return [table.entrants for table in round.tables.values()]

    def result(self, round, table, order, by=DIRECTOR, **more):
        places = {entrant: place for place, entrant in enumerate(order, 1)}
        return self.send(cmd.RecordResult(round, table, places, **more), by)

    def score(self, but=()):
        """The earlier entrant always does better."""
        round = self.state.played[-1]
        for table in round.tables.values():
            if table.number not in but and not table.done:
                self.result(round.number, table.number, sorted(table.entrants, key=lambda e: int(e[1:])))

    def play(self, rounds=1):
        for _ in range(rounds):
            self.publish()
            self.score()

    def match_ends(self, table, places, version=10, outcome="finished", forfeited=(), match_id=None):
        round = self.state.played[-1]
        news = cmd.TakeMatchResult(
            round=round.number,
            table=table,
            match_id=match_id or round.table(table).match_id,
            match_version=version,
            match_hash="hash",
            outcome=outcome,
            places=places,
            forfeited=forfeited,
        )
        return self.send(news, SERVER)

    def order(self):
        return [rank.entrant for rank in ranking(self.state)]

    def points(self):
        return {rank.entrant: rank.points for rank in ranking(self.state)}

    def statuses(self):
        return [entrant.status for entrant in self.state.entrants.values()]
