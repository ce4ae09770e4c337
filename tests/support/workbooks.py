"""Workbooks made in memory: whole, or with their XML tampered with."""

import io
import zipfile
from datetime import date

import openpyxl

DAY = date(2024, 1, 5)
GAMES = [["Date", "Ann", "Bo", "Cy"], [DAY, 3, -1, -2]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def parts():
    with zipfile.ZipFile(io.BytesIO(workbook(Games=GAMES))) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}


def packed(contents):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return saved.getvalue()


PARTS = parts()


def edited(old, new):
    assert old in PARTS[SHEET]
    return packed(PARTS | {SHEET: PARTS[SHEET].replace(old, new)})


def with_row(xml):
    return edited(b"</sheetData>", xml + b"</sheetData>")
