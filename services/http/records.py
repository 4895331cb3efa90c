"""Signed records and receipts, the keys that sign them, and checking a record that is uploaded."""

from typing import Annotated

from litestar import MediaType, Response, Router, get, post
from litestar.openapi import ResponseSpec
from litestar.openapi.spec import OpenAPIMediaType, OpenAPIType, Operation, RequestBody, Schema
from litestar.params import Parameter

from turnlog.domain.record.receipt import Receipt
from turnlog.domain.record.signing import read_key
from turnlog.services.http.matches import Invite
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.requests import HttpRequest
from turnlog.services.records.checker import MAX_BYTES, Report
from turnlog.services.records.keys import KeyList
from turnlog.services.runtime.limits import HEAVY

JSON_LINES = "application/x-ndjson"
BYTES = "application/octet-stream"


class _TakesRecord(Operation):
    """Litestar describes only the bodies that it decodes itself."""

    def __init__(self, **fields: object) -> None:
        super().__init__(**fields)  # type: ignore[arg-type]
        text = OpenAPIMediaType(Schema(type=OpenAPIType.STRING))
        self.request_body = RequestBody({JSON_LINES: text, "text/plain": text})


def record_download(request: HttpRequest, stream: str, record: bytes) -> Response[bytes]:
    headers = {"Content-Disposition": f'attachment; filename="{stream}.jsonl"', "Cache-Control": "no-store"}
    return Response(
        record, media_type=BYTES if request.header(b"accept") == BYTES else JSON_LINES, headers=headers
    )


@get("/matches/{match_id:str}/record", media_type=JSON_LINES)
async def export_match_record(request: HttpRequest, match_id: str, invite: Invite = None) -> Response[bytes]:
    """The match's signed record, as JSON Lines, as far as you may see it. `turnlog verify` checks it."""
    request.services.limits.spend(HEAVY, request.address)
    record = await request.services.exporter.match_record(match_id, await request.viewer(), invite)
    return record_download(request, match_id, record)


@get("/matches/{match_id:str}/receipt")
async def issue_match_receipt(
    request: HttpRequest, match_id: str, version: VersionParameter = None, invite: Invite = None
) -> Receipt:
    """The server's signature on a version's hash, by default the latest's.

    Keep it: `turnlog verify --receipt` shows whether a later record still holds what you were told.
    """
    return await request.services.exporter.match_receipt(match_id, await request.viewer(), invite, version)


@get("/keys")
async def list_keys(request: HttpRequest) -> KeyList:
    """The public keys that have signed this server's records and receipts, the current one first."""
    return await request.services.exporter.public_keys()


@post(
    "/records/check",
    status_code=200,
    request_max_body_size=MAX_BYTES,
    operation_class=_TakesRecord,
    responses={200: ResponseSpec(Report, description="The verdict.", generate_examples=False)},
)
async def check_record(
    request: HttpRequest,
    key: Annotated[list[str] | None, Parameter(max_items=100, description="A public key to pin.")] = None,
) -> Response[bytes]:
    """Verify the record in the body, from this server or any other, and get what replays it.

    Nothing is kept. To trust no server at all, run `turnlog verify` yourself.
    """
    services, pinned = request.services, [read_key(given) for given in key or ()]
    services.limits.spend(HEAVY, request.address)
    return Response(await services.checker.check(await request.body(), pinned), media_type=MediaType.JSON)


ROUTES = Router(
    "/v1",
    tags=["Records"],
    route_handlers=[export_match_record, issue_match_receipt, list_keys, check_record],
)
