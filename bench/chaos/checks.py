"""What must hold afterwards. Each check gives what it found wrong."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec

from bench.chaos.faults import Faults
from bench.chaos.load import ROUNDS, Load
from turnlog.domain.games.registry import games
from turnlog.domain.match.terms import SERVER
from turnlog.domain.record.verify import Evidence, verify
from turnlog.services.client import Json
from turnlog.services.records.audit import audit
from turnlog.services.wiring import Backend

CHECKS = {
    "acknowledged": "Each acknowledged command was logged exactly once",
    "shown": "Nothing shown to anyone is missing from the log, and no feed had a gap",
    "records": "Every record verifies, and the audit finds no fault",
    "results": "No result is counted twice",
    "projections": "The projections equal a rebuild",
    "time": "Each outage was recorded, to be given back, and no step of the clock showed",
}


class Checker:
    def __init__(self, backend: Backend, load: Load, faults: Faults) -> None:
        self._faults = faults
        self._backend, self._load, self._client = backend, load, load.client

    async def settle(self) -> None:
        """Wait until no job is left, since results and corrections are worked in afterwards."""
        while await self._backend.database.value("SELECT count(*) FROM duties") or any(  # noqa: ASYNC110
            page["recomputing"] for page in await self._leaderboards()
        ):
            await asyncio.sleep(0.2)

    async def _events(self) -> list[Json]:
        rows = await self._backend.database.fetch("SELECT payload, hash FROM events ORDER BY position")
        return [msgspec.json.decode(payload) | {"hash": digest.hex()} for payload, digest in rows]

    async def _missing(self, claims: set[tuple[str, int, str]]) -> list[str]:
        logged = {(event["stream"], event["version"], event["hash"]) for event in await self._events()}
        return [f"Version {version} of {stream} is not in the log." for stream, version, _ in claims - logged]

    async def acknowledged(self) -> list[str]:
        """Every command was sent until its answer was definite, so the counts must agree both ways."""
        logged: Counter[tuple[str, str]] = Counter()
        for event in await self._events():
            by = event.get("cause", {}).get("by", SERVER)
            by_tournament = event["type"] == "match-created" and event["data"]["terms"]["table"]
            if (
                event["stream"].startswith("m_")
                and by != SERVER
                and not by.startswith("bot_")
                and not by_tournament
            ):
                logged[event["stream"], by] += 1
        told = self._client.acknowledged
        return await self._missing(self._client.promised) + [
            f"{by} was told of {told[stream, by]} commands in {stream}, and the log has {logged[stream, by]}."
            for stream, by in told.keys() | logged.keys()
            if told[stream, by] != logged[stream, by]
        ]

    async def shown(self) -> list[str]:
        return self._client.wrong + await self._missing(self._client.shown)

    def _match_ids(self) -> list[str]:
        return sorted({stream for stream, _ in self._client.acknowledged})

    async def records(self) -> list[str]:
        keys = [key["key"] for key in (await self._client.call(None, "GET", "/v1/keys"))["keys"]]
        wrong = [str(finding) async for finding in audit(self._backend.database.url)]
        for kind, ids in (("matches", self._match_ids()), ("tournaments", self._load.tournaments)):
            for each in ids:
                record = await self._client.request(None, "GET", f"/v1/{kind}/{each}/record")
                if (verdict := verify(record.content, Evidence(keys)).verdict).outcome != "sound":
                    wrong.append(f"{each}: {verdict.summary}")
        return wrong

    async def results(self) -> list[str]:
        """Leaderboards and standings against a recount from the matches themselves."""
        expected: Counter[tuple[str, str, str]] = Counter()
        for match_id in self._match_ids():
            match = await self._client.get_match(match_id)
            if not match["rated"]:  # It ended before each seat had moved.
                continue
            for player, place in zip(
                match["players"], (match["result"] or {"places": []})["places"], strict=False
            ):
                expected[match["game"], player, "played"] += 1
                expected[match["game"], player, "wins"] += place == 1
        counted = Counter(
            {
                (page["game"], entry["player_id"], figure): entry[figure]
                for page in await self._leaderboards()
                for entry in page["entries"]
                for figure in ("played", "wins")
            }
        )
        wrong = [
            f"{key}: {counted[key]} for {expected[key]}."
            for key in expected | counted
            if counted[key] != expected[key]
        ]
        tables = Counter(
            (event["stream"], *map(event["data"].get, ("round", "table", "match_version")))
            for event in await self._events()
            if event["type"] == "table-result-recorded"
        )
        wrong += [f"{table} was recorded {count} times." for table, count in tables.items() if count > 1]
        for standings in await self._read(
            f"/v1/tournaments/{each}/standings" for each in self._load.tournaments
        ):
            # Seven entrants in pairs: each round gives a point at each of three tables, and one for the bye.
            if (total := sum(entry["points"] for entry in standings["entries"])) != 4 * ROUNDS:
                wrong.append(f"A tournament's points add up to {total}.")
        return wrong

    async def projections(self) -> list[str]:
        paths = [
            *_leaderboard_paths(),
            *(f"/v1/matches?status={status}&limit=1000" for status in ("open,running,paused", "finished")),
            *(
                f"/v1/players/{p.id}/{what}"
                for p in self._load.people
                for what in ("stats", "matches?limit=1000")
            ),
            *(f"/v1/tournaments/{each}/standings" for each in self._load.tournaments),
        ]
        live = await self._read(paths)
        await self._backend.projections.rebuild()
        rebuilt = await self._read(paths)
        return [
            f"{path} changed." for path, one, other in zip(paths, live, rebuilt, strict=True) if one != other
        ]

    async def time(self) -> list[str]:
        recorded = await self._backend.database.fetch("SELECT began, ended FROM outages")
        return self._faults.wrong_times + [
            f"No outage covers `{cause}` from {began} to {ended}."
            for cause, began, ended in self._faults.outages
            if not any(first <= began and ended <= last for first, last in recorded)
        ]

    async def _leaderboards(self) -> list[Any]:
        return await self._read(_leaderboard_paths())

    async def _read(self, paths: Iterable[str]) -> list[Any]:
        return [await self._client.call(None, "GET", path) for path in paths]


def _leaderboard_paths() -> list[str]:
    return [f"/v1/leaderboards/{game.id}?bots=true" for game in games()]
