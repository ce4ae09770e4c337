"""Workbooks made in memory: whole, or with their XML tampered with."""

import io
import struct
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


def packed(contents, level=1):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, level)
    return saved.getvalue()


PARTS = parts()


def edited(old, new):
    assert old in PARTS[SHEET]
    return packed(PARTS | {SHEET: PARTS[SHEET].replace(old, new)})


def with_row(xml):
    return edited(b"</sheetData>", xml + b"</sheetData>")


def ods_cell(value, times=1):
    kinds = {int: 'float" office:value', date: 'date" office:date-value'}
    kind = kinds.get(type(value), 'string" office:string-value')
    repeated = f'table:number-columns-repeated="{times}"'
    return f'<table:table-cell {repeated} office:value-type="{kind}="{value}"></table:table-cell>'


def ods(more_rows="", level=1):
    """Make an ODS file of `GAMES`, followed by these rows of XML."""
    rows = (f"<table:table-row>{''.join(map(ods_cell, row))}</table:table-row>" for row in GAMES)
    table = f'<table:table table:name="Games">{"".join(rows)}{more_rows}</table:table>'
    contents = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
    }
    return packed(contents, level)


def xls(more_cells=(), sheets=1):
    """Make an XLS file of `GAMES` and more (row, column, value) cells; each text is held once."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    cells = [(r, c, value) for r, row in enumerate(GAMES) for c, value in enumerate(row)]
    cells = [(r, c, str(v) if v is DAY else v) for r, c, v in [*cells, *more_cells]]
    texts = list(dict.fromkeys(value for _, _, value in cells if isinstance(value, str)))
    start, end = record(0x809, struct.pack("<HH12x", 0x600, 5)), record(0x0A)
    shared = b"".join(struct.pack("<HB", len(text), 0) + text.encode() for text in texts)
    shared = record(0xFC, struct.pack("<II", len(texts), len(texts)) + shared)
    sheet = struct.pack("<IHBB", len(start + shared + end) + 15 * sheets, 0, 3, 0)
    names = b"".join(record(0x85, sheet + b"%03d" % n) for n in range(sheets))
    values = b"".join(
        record(0xFD, struct.pack("<HHHI", r, c, 0, texts.index(value)))
        if isinstance(value, str)
        else record(0x203, struct.pack("<HHHd", r, c, 0, value))
        for r, c, value in cells
    )
    return _compound_file(start + names + shared + end + start + values + end)


def _compound_file(stream):
    """Wrap a workbook's stream in the container that XLS uses, in sectors of 512 bytes."""
    last, free = 0xFFFFFFFE, 0xFFFFFFFF
    sectors = max(8, len(stream) // 512 + 1)
    tables = sectors // 126 + 1
    chain = [*range(1, sectors), last, last, *[0xFFFFFFFD] * tables]

    def entry(name, kind, child, *place):
        name = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3I36xIQ", name, len(name), kind, 1, free, free, child, *place)

    def numbers(values, count):
        return struct.pack(f"<{count}I", *values, *[free] * (count - len(values)))

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<16x5H6x", 62, 3, 0xFFFE, 9, 6)
    header += numbers([0, tables, sectors, 0, 4096, last, 0, last, 0], 9)
    header += numbers(range(sectors + 1, sectors + 1 + tables), 109)
    folder = entry("Root Entry", 5, 1, last, 0) + entry("Workbook", 2, free, 0, sectors * 512)
    body = stream.ljust(sectors * 512, b"\0") + folder.ljust(512, b"\0")
    return header + body + numbers(chain, tables * 128)
