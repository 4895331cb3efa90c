"""Reading sign-up lists in tests, and saving rows as workbooks."""

import io

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.signups import Choices, read_list


def read(data, **choices):
    found = read_list(data.encode() if isinstance(data, str) else data, Choices(**choices))
    if found.problem:
        assert not found.people
        raise Malformed(found.problem)
    return found


def read_signups(data, column=None, **choices):
    return [person.name for person in read(data, column=column, **choices).people]


def xlsx(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ods(**sheets):
    book, file = OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for row in rows:
            table.addElement(cells := TableRow())
            for value in row or [None]:
                number = isinstance(value, int | float)
                kind = {"valuetype": "float", "value": value} if number else {"valuetype": "string"}
                cells.addElement(cell := TableCell(**kind if value is not None else {}))
                if value is not None:
                    cell.addElement(P(text=str(value)))
    book.write(file)
    return file.getvalue()
