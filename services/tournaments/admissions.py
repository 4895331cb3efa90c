"""Getting people into a tournament: by a director's hand, from a list, or by a code."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from turnlog.domain.refusals import Conflict, Forbidden, Malformed, NotFound
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.decide import decide
from turnlog.domain.tournament.signups import read_signups
from turnlog.domain.tournament.state import Entrant, Tournament
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.appends import Text, salted_text
from turnlog.services.idempotency import Key, earlier
from turnlog.services.ids import new_id
from turnlog.services.limits import NEW_PLAYERS, WRONG_CODES, RateLimits
from turnlog.services.players import Player, Players
from turnlog.services.streams import Done
from turnlog.services.tournaments.codes import label_of
from turnlog.services.tournaments.desk import Desk, Request
from turnlog.services.tournaments.names import read_names

_SMALL_LIST_BYTES = 8192


class Invitation(NamedTuple):
    """What a code opens."""

    state: Tournament
    entrant: Entrant | None
    """None for the tournament's join code."""


class Joined(NamedTuple):
    state: Tournament
    entrant: Entrant
    player: Player
    token: str | None
    """For somebody who had no account."""


def _entry(
    state: Tournament, name: str, seed: int | None, owner: str | None = None
) -> tuple[cmd.EntrantDetails, Text]:
    """Until a player claims it, a name is its entrant's own, so that erasing a director erases no list."""
    entrant_id = new_id("e")
    text = salted_text(state.id, owner or entrant_id, clean_name(name))
    return cmd.EntrantDetails(entrant_id, text.id, seed), text


def _added(done: Done[Tournament]) -> tuple[Tournament, list[Entrant]]:
    event = ev.TOURNAMENT_EVENTS.read(done.entries[0].envelope)
    assert isinstance(event, ev.EntrantsAdded)
    return done.state, [done.state.entrants[entry.id] for entry in event.entries]


def _needs_director(state: Tournament, by: str, to: str) -> None:
    """The aggregate checks this too. Here it comes before reading a file or comparing names."""
    if state.role_of(by) != "director":
        raise Forbidden(f"Only a director of this tournament can {to}.")


class Admissions:
    def __init__(self, desk: Desk, players: Players, limits: RateLimits) -> None:
        self._desk, self._players, self._limits = desk, players, limits

    async def add(
        self, tournament_id: str, by: str, people: Sequence[tuple[str, int | None]], key: Key | None = None
    ) -> tuple[Tournament, list[Entrant]]:
        """All of the people, each a name and a seed, or none of them."""

        async def plan(state: Tournament) -> Request:
            _needs_director(state, by, "add entrants")
            entries, texts = zip(*(_entry(state, name, seed) for name, seed in people), strict=True)
            (await read_names(self._desk.log, state)).refuse_duplicates(text.body for text in texts)
            return Request(cmd.AddEntrants(entries), texts)

        return _added(await self._desk.send(tournament_id, by, plan, key))

    async def import_list(
        self, tournament_id: str, by: str, data: bytes, column: str | None = None, key: Key | None = None
    ) -> tuple[Tournament, list[Entrant]]:
        state = await self._desk.streams.head(tournament_id)
        _needs_director(state, by, "add entrants")
        names = await self._desk.offload(len(data) > _SMALL_LIST_BYTES, read_signups, data, column)
        return await self.add(tournament_id, by, [(name, None) for name in names], key)

    async def edit(
        self,
        tournament_id: str,
        by: str,
        entrant_id: str,
        name: str | UnsetType,
        seed: int | UnsetType | None,
    ) -> Tournament:
        replaced: list[str] = []

        async def plan(state: Tournament) -> Request:
            _needs_director(state, by, "change an entrant's name or seed")
            entrant, names = state.entrant(entrant_id), await read_names(self._desk.log, state)
            entry = cmd.EntrantDetails(entrant.id, entrant.name_hash, entrant.seed if seed is UNSET else seed)
            if name is UNSET or clean_name(name) == names[entrant.id]:
                return Request(cmd.EditEntrant(entry))
            text = salted_text(state.id, entrant.player or entrant.id, clean_name(name))
            names.refuse_duplicates([text.body], but=entrant.id)
            replaced.append(entrant.name_hash)
            return Request(cmd.EditEntrant(replace(entry, name_hash=text.id)), [text])

        state = (await self._desk.send(tournament_id, by, plan)).state
        for name_hash in replaced:
            await self._desk.log.erase_text(name_hash)
        return state

    async def erase_name(self, tournament_id: str, by: str, entrant_id: str) -> Tournament:
        """For somebody who never had an account. Erasing a player erases their entrants' names too."""
        state = await self._desk.streams.head(tournament_id)
        if state.by_player.get(by) != entrant_id:
            _needs_director(state, by, "erase another entrant's name")
        entrant = state.entrants.get(entrant_id) or state.entrant(entrant_id)
        await self._desk.log.erase_text(entrant.name_hash)
        return state

    async def look_up(self, code: str, address: str, tournament_id: str | None = None) -> Invitation:
        desk = self._desk
        found = (
            [tournament_id] if tournament_id else [id for id, _ in await desk.log.labelled(label_of(code))]
        )
        states = [await desk.streams.head(each) for each in found]
        # Nothing is awaited from here on, so guesses that are sent all at once are counted one by one.
        self._limits.spend(WRONG_CODES, address, 0)
        for state in states:
            entrant = desk.codes.entrant_with(state, code)
            if entrant or desk.codes.opens(state, code):
                return Invitation(state, entrant)
        self._limits.spend(WRONG_CODES, address)
        raise NotFound("That code is wrong, or has been replaced. Ask the staff for yours.")

    async def join(
        self,
        code: str,
        address: str,
        player: Player | None,
        name: str | None = None,
        key: Key | None = None,
        tournament_id: str | None = None,
    ) -> Joined:
        """With a join code, enter; with an entrant's, become that entrant. Without a player, make one."""
        desk, token = self._desk, None
        receipt = await earlier(desk.log, key)
        if receipt and player:
            state = await desk.streams.at(receipt.subject, receipt.last_version)
            return Joined(state, state.entrants[state.by_player[player.id]], player, None)
        state, entrant = await self.look_up(code, address, tournament_id)
        if player is None:
            if entrant:
                name = name or (await read_names(desk.log, state, [entrant.id]))[entrant.id]
            elif name is None:
                raise Malformed("Give your `name`, or send a player's token.")
            if receipt is None:
                # Tried first, so that a refusal leaves no account behind.
                nobody = Player(new_id("p"), name)
                decide(
                    state, nobody.id, (await self._request(state, entrant, nobody, name)).command, desk.now()
                )
                self._limits.spend(NEW_PLAYERS, address)
            # The key goes to the step that issues a secret. The next does nothing when it is repeated.
            (player, token), key = await self._players.register(name, key=key), None
        comer = player

        async def plan(present: Tournament) -> Request:
            return await self._request(present, entrant, comer, name or comer.name)

        state = (await desk.send(state.id, player.id, plan, key)).state
        if player.id not in state.by_player:
            raise Conflict("Somebody else has become that entrant since.")
        return Joined(state, state.entrants[state.by_player[player.id]], player, token)

    async def _request(
        self, state: Tournament, entrant: Entrant | None, player: Player, name: str
    ) -> Request:
        if entrant:
            texts = await self._desk.log.texts([state.entrants[entrant.id].name_hash])
            theirs = [replace(text, owner=player.id) for text in texts.values()]
            return Request(cmd.Claim(entrant.id, entrant.code_issue), theirs)
        entry, text = _entry(state, name, None, player.id)
        if player.id not in state.by_player and (await read_names(self._desk.log, state)).taken([text.body]):
            raise Conflict(
                f"{text.body} is entered already. If that is you, ask the staff for your own code; "
                "if not, add an initial to your name."
            )
        return Request(cmd.SignUp(entry), [text])
