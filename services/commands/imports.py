"""Entering the people on a sign-up list, and reading one for a season's roster."""

from msgspec.structs import replace

from turnlog.domain.season.decide import require_organizer
from turnlog.domain.tournament.roles import require_director
from turnlog.domain.tournament.signups import Choices, SignUpList, read_list
from turnlog.domain.tournament.signups.reading import NO_COLUMN, PassedOver
from turnlog.domain.tournament.state import Entrant, Tournament
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread
from turnlog.services.commands.entrants import EntrantCommands
from turnlog.services.commands.members import MemberCommands
from turnlog.services.runtime.caps import SIGN_UP_LIST, OverCap, capped
from turnlog.services.runtime.idempotency import IdempotencyKey, earlier_request
from turnlog.services.runtime.process_pool import ProcessPool
from turnlog.services.runtime.seasons import SeasonRepository
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.entrants import NewEntrant


class ImportCommands:
    def __init__(
        self,
        entrants: EntrantCommands,
        members: MemberCommands,
        tournaments: TournamentRepository,
        seasons: SeasonRepository,
        pool: ProcessPool,
        log: Log,
    ) -> None:
        self._entrants, self._members, self._pool, self._log = entrants, members, pool, log
        self._tournaments, self._seasons = tournaments, seasons

    async def read(self, tournament_id: str, by: str, data: bytes, choices: Choices) -> SignUpList:
        state = await self._tournaments.existing(tournament_id)
        require_director(state, by, "add entrants")
        if state.rules_version < 2 and not choices.apart_column:
            choices = replace(choices, apart_column=NO_COLUMN)  # Those rules have no labels.
        return await self._read(data, choices)

    async def read_roster(
        self,
        season_id: str,
        by: str,
        data: bytes,
        choices: Choices,
        skip_entered: bool,
        key: IdempotencyKey | None,
    ) -> SignUpList:
        state = await self._seasons.existing(season_id)
        require_organizer(state, by)
        found = await self._read(data, replace(choices, seed_column=NO_COLUMN, apart_column=NO_COLUMN))
        if skip_entered:
            if repeated := await earlier_request(self._log, key):
                state = await self._seasons.at(season_id, repeated.first_version - 1)
            _pass_over(found, await self._members.on_roster(state, [person.name for person in found.people]))
        return found

    async def _read(self, data: bytes, choices: Choices) -> SignUpList:
        try:
            return await self._pool.run(capped, SIGN_UP_LIST, read_list, data, choices)
        except OverCap as over:
            raise OverCap(f"{over.detail} Copy just the list to a new file, or paste it.") from None

    async def preview(self, tournament_id: str, found: SignUpList, skip_entered: bool) -> None:
        """Brings `found` to what `enter` would make of it, or refuses a name as `enter` would."""
        state = await self._tournaments.head(tournament_id)
        if skip_entered:
            await self._pass_over_entered(state, found)
        else:
            names = await self._tournaments.names(state)
            await in_thread(names.refuse_duplicates, [person.name for person in found.people])
        if (cap := state.settings.max_entrants) is not None:
            free = max(0, cap - sum(not (each.out or each.waiting) for each in state.entrants.values()))
            if (beyond := len(found.people) - free) > 0:
                found.warnings.append(
                    f"There are {cap} places, so the last {beyond} would go on the waiting list."
                )

    async def enter(
        self, tournament_id: str, by: str, found: SignUpList, skip_entered: bool, key: IdempotencyKey | None
    ) -> tuple[Tournament, list[Entrant]]:
        state = await self._tournaments.head(tournament_id)
        if skip_entered:
            # A repeated request must not pass over those whom it entered itself.
            if repeated := await earlier_request(self._log, key):
                state = await self._tournaments.at(tournament_id, repeated.first_version - 1)
            await self._pass_over_entered(state, found)
        if not found.people:
            return state, []
        people = [NewEntrant(person.name, seed=person.seed, apart=person.apart) for person in found.people]
        return await self._entrants.add(tournament_id, by, people, key)

    async def _pass_over_entered(self, state: Tournament, found: SignUpList) -> None:
        names = await self._tournaments.names(state)
        _pass_over(found, set(await in_thread(names.taken, [person.name for person in found.people])))


def _pass_over(found: SignUpList, taken: set[str]) -> None:
    if not taken:
        return
    known = [person for person in found.people if person.name in taken]
    found.people = [person for person in found.people if person.name not in taken]
    found.passed_over += (PassedOver(person.line, person.name, "entered already") for person in known)
    found.passed_over.sort(key=lambda each: each.line)
    more = f" and {len(known) - 5} more" if len(known) > 5 else ""
    found.warnings.append(
        f"Entered already: {', '.join(person.name for person in known[:5])}{more}. "
        "Somebody else of the same name needs an initial."
    )
