"""A tournament's signed record, and receipts for it."""

from litestar import Response, get

from turnlog.domain.record.receipt import Receipt
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.records import JSON_LINES, record_download
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import TOURNAMENT
from turnlog.services.runtime.limits import HEAVY


@get(f"{TOURNAMENT}/record", media_type=JSON_LINES)
async def export_tournament_record(request: HttpRequest, tournament_id: str) -> Response[bytes]:
    """The tournament's signed record, as JSON Lines. `turnlog verify` draws every seating again from it."""
    request.services.limits.spend(HEAVY, request.address)
    return record_download(
        request, tournament_id, await request.services.exporter.tournament_record(tournament_id)
    )


@get(f"{TOURNAMENT}/receipt")
async def issue_tournament_receipt(
    request: HttpRequest, tournament_id: str, version: VersionParameter = None
) -> Receipt:
    """The server's signature on a version's hash, by default the latest's."""
    return await request.services.exporter.tournament_receipt(tournament_id, version)


HANDLERS = (export_tournament_record, issue_tournament_receipt)
