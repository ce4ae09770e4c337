"""XLSX. Calamine builds each worksheet whole in memory, so a workbook is measured first."""

import io
import re
import zipfile
from datetime import date
from functools import lru_cache
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from scorekeeper.errors import Malformed, Refused, TooLarge
from scorekeeper.files.spreadsheets.grid import (
    MAX_CELL,
    MAX_LINES,
    Grid,
    Line,
    column_letters,
    too_many_rows,
)

MAX_UNPACKED = 128 * 1024 * 1024
MAX_PARTS = 2_000
MAX_CELLS = 10_000_000
MAX_SHARED_TEXT = 500_000_000

_ERROR_CELL = re.compile(rb"""t=["']e["'](?<=\st=...)""")
_UNCALCULATED = re.compile(rb'(<c r="\w+"(?: s="\d+")?)><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


def read_workbook(data: bytes) -> list[Grid]:
    try:
        return _grids(_repack(data))
    except (Refused, KeyboardInterrupt, SystemExit):
        raise
    # Damage surfaces as a dozen kinds of error, and a panic in calamine is not an Exception.
    except BaseException as error:
        raise Malformed(
            "This workbook is damaged; open it in a spreadsheet program and save it again."
        ) from error


def _too_large() -> TooLarge:
    return TooLarge("This workbook unpacks to more than an import can hold; save it as CSV.")


def _repack(data: bytes) -> io.BytesIO:
    """A copy made of measured parts only, so that the sizes an archive claims are not trusted."""
    copy, survey = io.BytesIO(), _Survey()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        if sum(part.file_size for part in source.infolist()) > MAX_UNPACKED:
            raise _too_large()
        parts = {p.filename: p for p in source.infolist() if p.filename.endswith((".xml", ".rels"))}
        if len(parts) > MAX_PARTS:
            raise _too_large()
        if not any(name.lower().endswith("workbook.xml") for name in parts):
            raise Malformed("This file is not an XLSX workbook; save it as XLSX or CSV.")
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("Other methods unpack without a bound")
            with source.open(part) as packed:
                xml = _show_errors(packed.read(part.file_size))
            survey.measure(xml)
            target.writestr(name, xml)
    copy.seek(0)
    return copy


def _show_errors(xml: bytes) -> bytes:
    """Calamine gives #REF! and a formula without a value as blanks, which would mean absent."""
    xml = _ERROR_CELL.sub(b't="str"', xml)
    return _UNCALCULATED.sub(rb'\1 t="str"><v>=\2</v></c>', xml) if b"<f>" in xml else xml


class _Survey:
    """Follows the cells of a workbook, and refuses it as soon as they reach too far."""

    def __init__(self) -> None:
        self.cells = self.shared_cells = self.longest_text = 0

    def measure(self, xml: bytes) -> None:
        self.row = self.column = self.height = self.width = 0
        self.in_cell = False
        self.text_start: int | None = None
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._element
        self.parser.StartDoctypeDeclHandler = self._doctype
        self.parser.Parse(xml, True)
        self._end_text(len(xml))
        self.cells += self.height * self.width
        # Each cell gets its own copy of a text that the file holds once.
        if self.shared_cells * self.longest_text > MAX_SHARED_TEXT:
            raise _too_large()

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        if ":" in tag:
            tag = tag.partition(":")[2]
        if tag == "c":
            self.in_cell = True
            self.shared_cells += attributes.get("t") == "s"
            if "r" in attributes:
                letters = attributes["r"].rstrip("0123456789")
                self.column = _column_number(letters)
                self.row = max(self.row, int(attributes["r"][len(letters) :]))
            else:
                self.column += 1
        elif tag in ("v", "is"):
            # Only a value counts: formatting often runs to the far corner of an ordinary sheet.
            if self.in_cell and (self.row > self.height or self.column > self.width):
                self._grow()
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "si":
            self._end_text(self.parser.CurrentByteIndex)
            self.text_start = self.parser.CurrentByteIndex
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
            raise _too_large()

    def _grow(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.height > MAX_LINES or self.cells + self.height * self.width > MAX_CELLS:
            raise TooLarge(
                f"This workbook reaches cell {column_letters(self.width - 1)}{self.height}, "
                "further than an import can; clear any stray cells or split the file."
            )

    def _end_text(self, position: int) -> None:
        if self.text_start is not None:
            self.longest_text = max(self.longest_text, position - self.text_start)

    def _doctype(self, *_: object) -> None:
        raise ValueError("A workbook declares no entities")


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError("Not a column")
    return sum((int(letter, 36) - 9) * 26**i for i, letter in enumerate(reversed(letters)))


def _grids(archive: io.BytesIO) -> list[Grid]:
    book = CalamineWorkbook.from_filelike(archive)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    text = lru_cache(maxsize=None, typed=True)(_text)
    grids, line_count, cell_count = [], 0, 0
    for sheet in sheets:
        rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        lines = [
            Line(number, cells)
            for number, row in enumerate(rows, 1)
            if (cells := {i: t for i, v in enumerate(row) if v != "" and (t := text(v))})
        ]
        line_count += len(lines)
        cell_count += sum(map(len, rows))
        if line_count > MAX_LINES:
            raise too_many_rows()
        if cell_count > MAX_CELLS:
            raise _too_large()
        name = sheet.name if len(sheets) > 1 else ""
        grids.append(Grid(lines, name, hidden=sheet.visible != SheetVisibleEnum.Visible))
    return grids


def _text(value: object) -> str:
    if isinstance(value, float):
        # Rounding drops the dust that formulas leave.
        return f"{round(value, 9):.15g}"
    if isinstance(value, date):
        return value.isoformat()[:10]
    return str(value).strip()[:MAX_CELL]
