"""Entering everyone on a sign-up list, and previewing that."""

from typing import Annotated, Any

from litestar import post
from litestar.di import Provide
from litestar.openapi.spec import OpenAPIMediaType, OpenAPIType, Operation, RequestBody, Schema
from litestar.params import Dependency, Parameter
from msgspec import Meta, Struct

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.signups import MAX_BYTES, Choices, SignUpList
from turnlog.domain.tournament.signups.encoding import ENCODINGS
from turnlog.domain.tournament.signups.reading import ListedPerson, ListLayout, PassedOver
from turnlog.domain.tournament.signups.sheet import MAX_LINES
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import TOURNAMENT, after, unbanned_sender_of
from turnlog.services.queries.views.tournaments import EntrantList

_WORKBOOKS = (
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.oasis.opendocument.spreadsheet",
)
_DETAIL = "By default it is found by its heading. `none` reads none."


class Imported(EntrantList, frozen=True, kw_only=True):
    warnings: list[str]
    passed_over: list[PassedOver]
    added: int


class ImportPreview(Struct, frozen=True):
    entrants: Annotated[list[ListedPerson], Meta(description="Who would be entered.")]
    warnings: list[str]
    passed_over: list[PassedOver]
    layout: ListLayout
    encodings: Annotated[dict[str, str], Meta(description="The usual values of `encoding`, with labels.")]
    problem: Annotated[str | None, Meta(description="With `explain`, why the list would be refused.")]


class TakesList(Operation):
    def __init__(self, **fields: Any) -> None:
        super().__init__(**fields)
        file = OpenAPIMediaType(Schema(type=OpenAPIType.STRING))
        self.request_body = RequestBody(dict.fromkeys(("text/csv", *_WORKBOOKS), file), required=True)


def _text(description: str) -> Any:
    return Parameter(max_length=200, description=description)


def _choices(
    column: Annotated[str | None, _text("The names: a heading, number or letter. `2+1` joins two.")] = None,
    heading_row: Annotated[int | None, Parameter(ge=0, le=11 * MAX_LINES, description="0 for none.")] = None,
    encoding: Annotated[str | None, _text("Such as `utf-8`, `windows-1254` or `shift_jis`.")] = None,
    sheet: Annotated[str | None, _text("Of a workbook, by name or number.")] = None,
    seed_column: Annotated[str | None, _text(f"The seeds. {_DETAIL}")] = None,
    status_column: Annotated[str | None, _text(f"Whether each is coming. {_DETAIL}")] = None,
    apart_column: Annotated[str | None, _text(f"Labels to keep apart. {_DETAIL}")] = None,
    with_waiting: Annotated[bool, Parameter(description="Enter the list's waiting list too, last.")] = False,
) -> Choices:
    return Choices(
        column=column,
        heading_row=heading_row,
        encoding=encoding,
        sheet=sheet,
        seed_column=seed_column,
        status_column=status_column,
        apart_column=apart_column,
        with_waiting=with_waiting,
    )


CHOICES = {"choices": Provide(_choices, sync_to_thread=False)}
ListChoices = Annotated[Choices, Dependency(skip_validation=True)]
Preview = Annotated[bool, Parameter(description="Add nobody, and say how the list is read.")]
Explain = Annotated[bool, Parameter(description="In a preview, give a fault as `problem`.")]


def preview_of(found: SignUpList) -> ImportPreview:
    return ImportPreview(
        found.people, found.warnings, found.passed_over, found.layout, ENCODINGS, found.problem
    )


@post(
    f"{TOURNAMENT}/entrants/import",
    status_code=200,
    request_max_body_size=MAX_BYTES,
    operation_class=TakesList,
    dependencies=CHOICES,
)
async def import_entrants(
    request: HttpRequest,
    tournament_id: str,
    choices: ListChoices,
    preview: Preview = False,
    explain: Explain = False,
    skip_entered: Annotated[bool, Parameter(description="Pass over names that are entered already.")] = False,
) -> Imported | ImportPreview:
    """Enter everyone on a list, or nobody. The body is a workbook, a sheet as text, or one name a line."""
    by, key = await unbanned_sender_of(request)
    imports = request.commands.imports
    found = await imports.read(tournament_id, by, await request.body(), choices)
    if found.problem and not (preview and explain):
        raise Malformed(found.problem)
    if preview:
        await imports.preview(tournament_id, found, skip_entered)
        return preview_of(found)
    state, added = await imports.enter(tournament_id, by, found, skip_entered, key)
    views = await request.queries.tournaments.entrants(await after(request, state), added, by)
    return Imported(views, warnings=found.warnings, passed_over=found.passed_over, added=len(views))


HANDLERS = (import_entrants,)
