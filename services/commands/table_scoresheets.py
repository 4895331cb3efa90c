"""Opening a scoresheet for a real table of a tournament."""

from msgspec.structs import replace

from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Scoresheet, Table, Terms
from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament.commands import OpenScoresheet
from turnlog.domain.tournament.scoresheets import game_to_score, table_to_score
from turnlog.domain.tournament.state import Tournament
from turnlog.services.commands.matches import MatchCommands
from turnlog.services.commands.starts import starting_point
from turnlog.services.commands.tournaments import TournamentCommands, WithTexts
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.quotas import MATCHES
from turnlog.services.schemas.matches import NewTableScoresheet


class TableScoresheetCommands:
    def __init__(
        self, tournaments: TournamentCommands, commands: MatchCommands, matches: MatchRepository
    ) -> None:
        self._tournaments, self._commands, self._matches = tournaments, commands, matches

    async def open(
        self,
        tournament_id: str,
        round: int,
        number: int,
        by: str,
        new: NewTableScoresheet,
        played: Match | None,
        key: IdempotencyKey | None,
    ) -> Match:
        """The match and the tournament's event about it are one append."""

        async def prepare(state: Tournament) -> WithTexts:
            table = table_to_score(state, by, round, number)
            if (kept := table.current_scoresheet) and not (await self._matches.head(kept.match_id)).ended:
                raise Conflict(
                    f"Table {number} has a scoresheet. Its scorer can call it off, or an arbiter void it."
                )
            await self._commands.quotas.check(MATCHES, by)
            entrants, usual = tuple(new.entrants or table.entrants), game_to_score(state)
            asked = new if new.game or new.fork or usual is None else replace(new, game=usual.id)
            game, seats, options, start = await starting_point(self._matches, asked, len(entrants), played)
            terms = Terms(
                game=game.id,
                rules_version=game.rules_version,
                seats=seats,
                options=options,
                rated=False,
                table=Table(state.id, round, number, entrants),
                start=start,
                scoresheet=Scoresheet(new.chance, ()),
            )
            creation = await self._commands.creation(terms, by, match_id := new_id("m"))
            return WithTexts(OpenScoresheet(round, number, match_id, entrants), also=creation.append)

        state = (await self._tournaments.execute(tournament_id, by, prepare, key)).state
        opened = state.round(round).table(number).scoresheet
        assert opened
        return await self._matches.head(opened.match_id)
