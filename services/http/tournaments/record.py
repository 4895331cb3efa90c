"""A tournament's signed record, and receipts for it."""

from litestar import Response, get
from litestar.response import Stream

from turnlog.domain.record.receipt import Receipt
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.records import JSON_LINES, record_download
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import TOURNAMENT
from turnlog.services.runtime.limits import HEAVY

BUNDLE_COST = 25
"""It counts as this many records against the caller's rate."""


@get(f"{TOURNAMENT}/record", media_type=JSON_LINES)
async def export_tournament_record(request: HttpRequest, tournament_id: str) -> Response[bytes]:
    """The tournament's signed record, as JSON Lines. `turnlog verify` draws every seating again from it."""
    request.services.limits.spend(HEAVY, request.address)
    return record_download(
        request, tournament_id, await request.services.exporter.tournament_record(tournament_id)
    )


@get(f"{TOURNAMENT}/bundle", media_type=JSON_LINES)
async def export_bundle(request: HttpRequest, tournament_id: str) -> Stream:
    """The tournament's record and those of its matches, in one file. `turnlog verify` checks each result."""
    request.services.limits.spend(HEAVY, request.address, cost=BUNDLE_COST)
    records = await request.services.exporter.bundle(tournament_id, await request.viewer())
    saved_as = f'attachment; filename="{tournament_id}-bundle.jsonl"'
    return Stream(
        records, media_type=JSON_LINES, headers={"Content-Disposition": saved_as, "Cache-Control": "no-store"}
    )


@get(f"{TOURNAMENT}/receipt")
async def issue_tournament_receipt(
    request: HttpRequest, tournament_id: str, version: VersionParameter = None
) -> Receipt:
    """The server's signature on a version's hash, by default the latest's."""
    return await request.services.exporter.tournament_receipt(tournament_id, version)


HANDLERS = (export_tournament_record, export_bundle, issue_tournament_receipt)
