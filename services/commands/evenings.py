"""A season's next tournament: opening it like the last, and ticking members off the roster for it."""

from msgspec import UNSET
from msgspec.structs import asdict, replace

from turnlog.domain.refusals import Conflict, NotFound
from turnlog.domain.season import events as ev
from turnlog.domain.season.decide import require_room
from turnlog.domain.season.members import Member
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.roles import require_director
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.appends import salted_text
from turnlog.infra.scheduling import in_thread
from turnlog.services.commands.labels import LabelNumbers
from turnlog.services.commands.members import settled
from turnlog.services.commands.seasons import Asked, SeasonCommands
from turnlog.services.commands.tournaments import TournamentCommands, WithTexts
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.seasons import SeasonRepository, WholeSeason
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.seasons import next_settings
from turnlog.services.schemas.tournament_settings import Changes, NewTournament, with_changes


class EveningCommands:
    def __init__(
        self,
        season_commands: SeasonCommands,
        tournament_commands: TournamentCommands,
        seasons: SeasonRepository,
        tournaments: TournamentRepository,
    ) -> None:
        self._season_commands, self._tournament_commands = season_commands, tournament_commands
        self._seasons, self._tournaments = seasons, tournaments

    async def open(self, season_id: str, by: str, changes: Changes, key: IdempotencyKey | None) -> Tournament:
        """Every organizer directs it. Each step can be repeated, so a repeated request completes the rest."""
        state = await self._seasons.head(season_id)
        self._season_commands.require_organizer(state, by)
        require_room(state)
        whole = await self._seasons.whole(state)
        if whole.tournaments:
            new = NewTournament(
                **asdict(with_changes(await next_settings(whole, self._tournaments), changes))
            )
        else:
            given = {name: value for name, value in asdict(changes).items() if value is not UNSET}
            new = replace(NewTournament(name=whole.next_title, play="table"), **given)
        made = await self._tournament_commands.create(by, new, key)
        await self._season_commands.add_tournament(season_id, by, made.id)
        for organizer in set(state.organizers) - {by, *made.staff}:
            made = (
                await self._tournament_commands.execute(made.id, by, cmd.SetRole(organizer, "director"))
            ).state
        return made

    async def _look_up(
        self, season_id: str, by: str, tournament_id: str, member_id: str
    ) -> tuple[WholeSeason, Member]:
        state = await self._seasons.head(season_id)
        self._season_commands.require_organizer(state, by)
        whole = await self._seasons.whole(state)
        if tournament_id not in whole.tournaments or tournament_id in whole.too_large:
            raise NotFound(f"This season counts no tournament {tournament_id[:40]!r}.")
        require_director(whole.tournaments[tournament_id], by, "tick members off for it")
        return whole, whole.membership.find(state, member_id)

    async def tick(self, season_id: str, by: str, tournament_id: str, member_id: str) -> None:
        """Enter a member and check them in. The entry and its link to the member are one commit."""

        async def enter(tournament: Tournament) -> WithTexts | cmd.Command:
            whole, member = await self._look_up(season_id, by, tournament_id, member_id)
            if entry := member.entries.get(tournament_id):
                return cmd.MoveEntrants("undrop", (entry.entrant,))
            if not member.spellings:
                raise Conflict("That member's name was erased. Give them a name first.")
            names, entrant_id = await self._tournaments.names(tournament), new_id("e")
            await in_thread(names.refuse_duplicates, [member.name])
            name, labels = (
                salted_text(tournament_id, entrant_id, member.name),
                await in_thread(LabelNumbers, tournament, names),
            )
            apart, fixed_table = (
                await self._seating_last_time(whole, member) if tournament.rules_version > 1 else ([], None)
            )
            details = cmd.EntrantDetails(
                entrant_id, name.id, None, labels.labels(apart, entrant_id) or UNSET, fixed_table or UNSET
            )
            asked = Asked([*settled(whole.state, member), ev.EntrantsLinked(member.id, (entrant_id,))])
            link = await self._season_commands.decide(whole.state, by, asked)
            return WithTexts(cmd.AddEntrants((details,)), [name, *labels.texts], link and link.append)

        await self._look_up(season_id, by, tournament_id, member_id)
        if (await self._tournament_commands.execute_and_wait(tournament_id, by, enter)).settings.check_in:
            await self._move(season_id, by, tournament_id, member_id, "check-in")

    async def _seating_last_time(self, whole: WholeSeason, member: Member) -> tuple[list[str], int | None]:
        """Their keep-apart labels and fixed table, which seldom change from one evening to the next."""
        if (entry := next(reversed(member.entries.values()), None)) is None:
            return [], None
        tournament = whole.tournaments[entry.tournament]
        entrant, names = (
            tournament.entrants[entry.entrant],
            await self._tournaments.names(tournament, [entry.entrant]),
        )
        return [text for label in entrant.apart if (text := names.text(label.name_hash))], entrant.fixed_table

    async def untick(self, season_id: str, by: str, tournament_id: str, member_id: str) -> None:
        await self._move(season_id, by, tournament_id, member_id, "remove")

    async def _move(
        self, season_id: str, by: str, tournament_id: str, member_id: str, step: cmd.Step
    ) -> None:
        _, member = await self._look_up(season_id, by, tournament_id, member_id)
        if entry := member.entries.get(tournament_id):
            await self._tournament_commands.execute(
                tournament_id, by, cmd.MoveEntrants(step, (entry.entrant,))
            )
